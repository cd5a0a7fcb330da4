// `--cmd`: any shell command. Its exit status is the result of one test.
import { RedgreenError } from "../../base/errors.ts";
import type { Exit } from "../../base/process.ts";
import { inShell, quoteForShell } from "../../base/shell.ts";
import { lastLines } from "../../base/words.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import type { Job, Request, Runner } from "../../engine/runner.ts";
import type { Failure } from "../../model/results.ts";
import { firstBuildError } from "./build_errors.ts";

export const exitStatusRunner: Runner = {
  name: "cmd",
  indivisible: true,
  detect: () => Promise.resolve({ project: "", confidence: 0 }),
  describe: (request) => Promise.resolve(inShell(userCommand(request))),

  async run(job) {
    const failure = failureOf(await runUserCommand(job));
    const name = job.options.cmd!;
    const file = job.targets[0]?.file ?? "";
    const status = failure ? "failed" : "passed";
    return { cases: [{ file, name, test: name, status, failure }], problems: [] };
  },
};

/** `--cmd` with `{files}` filled in and the arguments after `--` added. */
export function userCommand({ options, targets }: Request): string {
  // A leading dash would make a file an option.
  const files = targets.filter(({ file }) => file !== "")
    .map(({ file }) => file.startsWith("-") ? `./${file}` : file);
  const line = options.cmd!.replace(/(["']?)\{files\}\1/g, () => quoteForShell(files));
  return options.runnerArgs.length > 0 ? `${line} ${quoteForShell(options.runnerArgs)}` : line;
}

const COMMAND_NOT_FOUND = 127;

/** Runs `--cmd` at the top of the workspace. */
export async function runUserCommand(job: Job): Promise<Exit> {
  const exit = await job.launcher.exec({
    argv: inShell(userCommand(job)),
    cwd: job.workspace.root,
  });
  if (exit.code !== COMMAND_NOT_FOUND || !job.workspace.isHead) return exit;
  throw new RedgreenError(
    `Cannot run \`${job.options.cmd}\`: ${lastLines(exit.stderr, 1) || "command not found"}. ` +
      "Install it, or build it with --setup.",
  );
}

function failureOf(exit: Exit): Failure | undefined {
  if (exit.timedOut) return abnormalEnd(exit);
  if (exit.code === 0) return undefined;
  const said = lastLines(exit.stderr, 1) || lastLines(exit.stdout, 1);
  const output = `${exit.stdout.slice(-100_000)}\n${exit.stderr.slice(-100_000)}`;
  const summary = `exit status ${exit.code}${said && `: ${said.trim()}`}`;
  // Only the first line is shown. The rest may tell of a port or a file that another run held.
  const message = `${summary}\n${lastLines(output, 40)}`;
  return { kind: "exit", message, buildError: firstBuildError(output) };
}
