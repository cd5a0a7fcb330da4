// The entry point of the GitHub Action. Each step of action.yml names one of these.
import { Interrupted } from "../base/errors.ts";
import { messageFor } from "../cli/failure.ts";
import { annotate, variable } from "./github.ts";

const STEPS: Record<string, (signal: AbortSignal) => Promise<number>> = {
  prepare: async () => (await import("./prepare.ts")).prepare(),
  judge: async (signal) => (await import("./judge.ts")).judge(signal),
  comment: async () => (await import("./comment.ts")).comment(),
};

/** In a container job the checkout belongs to the host's user, and git would refuse it. */
function trust(folder: string): void {
  const index = Number(Deno.env.get("GIT_CONFIG_COUNT") ?? 0);
  Deno.env.set(`GIT_CONFIG_KEY_${index}`, "safe.directory");
  Deno.env.set(`GIT_CONFIG_VALUE_${index}`, folder);
  Deno.env.set("GIT_CONFIG_COUNT", String(index + 1));
}

// The runner cancels a job with SIGINT.
const cancel = new AbortController();
Deno.addSignalListener("SIGINT", () => cancel.abort(new Interrupted(130)));
try {
  trust(variable("GITHUB_WORKSPACE"));
  trust(`${variable("GITHUB_WORKSPACE")}/*`);
  Deno.exit(await STEPS[Deno.args[0]!]!(cancel.signal));
} catch (error) {
  if (error instanceof Interrupted) Deno.exit(error.exitCode);
  annotate({ level: "error", message: messageFor(error) });
  Deno.exit(2);
}
