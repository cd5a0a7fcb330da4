// Starts the programs of one run, within its limits, and keeps a record of them.
import { RedgreenError } from "../base/errors.ts";
import { type Command, type Exit, runProcess } from "../base/process.ts";
import { inShell } from "../base/shell.ts";
import { lastLines } from "../base/words.ts";
import { inheritedEnvironment } from "../git/git.ts";
import type { Context } from "./context.ts";
import type { Job, Launcher, Variables } from "./runner.ts";

export interface CommandLog {
  commands: { command: Command; exit: Exit }[];
  /** How long the tests took, without their build. */
  testMs: number;
}

export interface Limits {
  /** The time that the tests get. By default, all of `--timeout`. */
  limitMs?: number;
  /** Gives up on this run alone. */
  signal?: AbortSignal;
}

export function launcherFor(
  { options, progress, signal: ending }: Context,
  log: CommandLog,
  limits: Limits,
  temporaryEnv: Variables = {},
): Launcher {
  const timeoutMs = options.timeout * 1000;
  const limitMs = Math.min(limits.limitMs ?? timeoutMs, timeoutMs);
  const env: Variables = inheritedEnvironment();
  const signal = AbortSignal.any([ending, limits.signal ?? []].flat());
  const start = async (command: Command, env: Variables, timeoutMs: number): Promise<Exit> => {
    const onOutput = command.quiet ? undefined : (text: string): void => progress.output(text);
    const exit = await runProcess(command, { env, timeoutMs, signal, onOutput });
    log.commands.push({ command, exit });
    return exit;
  };
  return {
    env,
    limitMs,
    // A build's daemon may outlive the temporary folder.
    build: (command) => start(command, env, timeoutMs),
    async exec(command) {
      const exit = await start(command, { ...env, ...temporaryEnv }, limitMs);
      log.testMs += exit.durationMs;
      return exit;
    },
    print: (line) => progress.output(`${line}\n`),
  };
}

export class SetupFailed extends RedgreenError {}

export async function setUp(job: Job, setup: string, variant: string): Promise<void> {
  const exit = await job.launcher.build({ argv: inShell(setup), cwd: job.workspace.root });
  if (exit.code === 0) return;
  const how = exit.timedOut ? "ran out of time" : `exited with status ${exit.code}`;
  const remedy = job.workspace.isHead
    ? "It runs at the top of a fresh checkout: mend it, or bring ignored files with --copy."
    : "It must also work without the fix: if it needs files of the change, name them with --keep.";
  const said = lastLines(`${exit.stdout}\n${exit.stderr}`, 8);
  throw new SetupFailed(
    `Cannot set up the ${variant} run: \`${setup}\` ${how}. ${remedy}${said && `\n${said}`}`,
  );
}
