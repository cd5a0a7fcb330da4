// The entry point of the GitHub Action. Each step of action.yml names one of these.
import { Interrupted } from "../base/errors.ts";
import { messageFor } from "../cli/failure.ts";
import { annotate } from "./github.ts";
import { trustWorkspace } from "./trust.ts";

const STEPS: Record<string, (signal: AbortSignal) => Promise<number>> = {
  prepare: async () => (await import("./prepare.ts")).prepare(),
  judge: async (signal) => (await import("./judge.ts")).judge(signal),
  comment: async () => (await import("./comment.ts")).comment(),
};

// The runner cancels a job with SIGINT.
const cancel = new AbortController();
Deno.addSignalListener("SIGINT", () => cancel.abort(new Interrupted(130)));
try {
  trustWorkspace();
  Deno.exit(await STEPS[Deno.args[0]!]!(cancel.signal));
} catch (error) {
  if (error instanceof Interrupted) Deno.exit(error.exitCode);
  annotate({ level: "error", message: messageFor(error) });
  Deno.exit(2);
}
