/**
 * redgreen proves whether a change's tests catch its bug. Run this module as a command, or import
 * {@link check} and {@link mutate}.
 *
 * @module
 */
import { Interrupted, RedgreenError } from "./src/base/errors.ts";
import { print, printAside } from "./src/base/streams.ts";
import { printable } from "./src/base/words.ts";
import { type Arguments, readArguments } from "./src/cli/arguments.ts";
import { runCommandLine } from "./src/cli/cli.ts";

export { check, mutate } from "./src/api.ts";
export { RedgreenError } from "./src/base/errors.ts";
export type { Options, Settings } from "./src/model/options.ts";
export type { Progress } from "./src/base/progress.ts";
export type * from "./src/model/report.ts";
export type { Controls } from "./src/engine/context.ts";

const PERMISSIONS = ["run", "read", "write", "env"] as const;

function requirePermissions(): void {
  if (PERMISSIONS.every((name) => Deno.permissions.querySync({ name }).state === "granted")) return;
  const flags = PERMISSIONS.map((name) => `--allow-${name}`).join(" ");
  throw new RedgreenError(`Cannot run without these Deno permissions, unscoped: ${flags}`);
}

function stopOnSignals(): AbortSignal {
  const controller = new AbortController();
  const statuses = Deno.build.os === "windows"
    ? { SIGINT: 130, SIGBREAK: 130 }
    : { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };
  for (const [name, status] of Object.entries(statuses)) {
    Deno.addSignalListener(name as Deno.Signal, () => {
      if (controller.signal.aborted) Deno.exit(status);
      controller.abort(new Interrupted(status));
    });
  }
  return controller.signal;
}

async function main(args: Arguments): Promise<number> {
  const signal = stopOnSignals();
  try {
    requirePermissions();
    return await runCommandLine(args, signal);
  } catch (error) {
    // Ctrl-C also reaches git, whose failure is then no news.
    if (signal.reason instanceof Interrupted) {
      printAside("redgreen: interrupted.\n");
      return signal.reason.exitCode;
    }
    const { messageFor, errorDocument } = await import("./src/cli/failure.ts");
    const message = messageFor(error);
    printAside(`redgreen: ${message.split("\n").map(printable).join("\n  │ ")}\n`);
    print(errorDocument(error, message, args));
    return 2;
  }
}

if (import.meta.main) Deno.exit(await main(await readArguments(Deno.args)));
