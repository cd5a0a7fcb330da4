// Builds and runs the tests of one package at a time.
import { join } from "@std/path";
import { fileNameOf, pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import type { Job, Target } from "../../engine/runner.ts";
import type { CaseResult, Position, Results } from "../../model/results.ts";
import { remarksIn } from "./remarks.ts";
import { leftOut, resultsOf } from "./results.ts";
import { runPattern, select, type Selection } from "./selection.ts";
import { readable, TestLog } from "./test_log.ts";
import type { Toolchain } from "./toolchain.ts";

/** A package's test binary, and what to run of it. */
export interface Built {
  folder: string;
  binary: string;
  selection: Selection;
}

/** `results` holds what is known without running anything. */
export async function buildPackage(
  job: Job,
  toolchain: Toolchain,
  folder: string,
  targets: Target[],
): Promise<{ built?: Built; results: Results }> {
  const { selection, blocks, hidden } = await sortTargets(job, toolchain, folder, targets);
  const results: Results = { cases: hidden, problems: [] };
  if (selection.names.length === 0) return { results };
  const binary = toolchain.binaryOf(folder);
  const exit = await toolchain.compile(folder, binary);
  if (exit.code === 0) return { built: { folder, binary, selection }, results };
  if (exit.timedOut || exit.signal) return { results: { ...results, ended: abnormalEnd(exit) } };
  return { results: { ...results, problems: toolchain.problemsIn(exit, folder, blocks) } };
}

/** A file that is left out of the build must not get the result of a namesake in another. */
export async function sortTargets(
  job: Job,
  toolchain: Toolchain,
  folder: string,
  targets: Target[],
): Promise<{ selection: Selection; blocks: string[]; hidden: CaseResult[] }> {
  const { IgnoredGoFiles: ignored = [] } = await toolchain.describePackage(folder);
  const isHidden = ({ file }: Target): boolean =>
    ignored.includes(fileNameOf(file)) || /^[_.]/.test(fileNameOf(file));
  const message = "a build constraint leaves its file out; to set a tag, add `-- -tags=NAME`";
  const hidden = leftOut(await select(job, targets.filter(isHidden)), message);
  const shown = targets.filter((target) => !isHidden(target));
  return { selection: await select(job, shown), blocks: shown.map(({ file }) => file), hidden };
}

const MOST_SHOWN = 1024 * 1024;

export async function runBinary(
  job: Job,
  toolchain: Toolchain,
  { folder, binary, selection }: Built,
): Promise<Results> {
  const flags = ["-test.v=test2json", `-test.run=${runPattern(selection.names)}`];
  if (job.mode === "fail-fast") flags.push("-test.failfast");
  const log = new TestLog();
  let shown = 0;
  const onLine = (line: string): void => {
    log.read(line);
    const text = (shown += line.length + 1) < MOST_SHOWN ? readable(line) : undefined;
    if (text !== undefined) job.launcher.print(text);
  };
  const command = await toolchain.testCommand(folder, binary, flags);
  const exit = await job.launcher.exec({ ...command, onLine, quiet: true });
  if (exit.stderr !== "") job.launcher.print(exit.stderr.trimEnd());
  const isRemark = await remarksIn(join(job.workspace.root, folder), log);
  const results = resultsOf(log, exit, selection, isRemark);
  const at = results.cases.length === 0 && initialiserIn(exit, job.workspace.root);
  if (!at || results.ended?.kind !== "crash") return results;
  const { message } = results.ended;
  const blocks = [...new Set(selection.owners.values().map(({ file }) => file))];
  return { cases: [], problems: [{ message, blocks, at, thrown: { kind: "exception", message } }] };
}

/** The package-level variable or `init` of a test file that was running when the binary panicked. */
function initialiserIn({ stderr, stdout }: Exit, root: string): Position | undefined {
  const frame = /^\S+\.init(?:\.\d+)?\(\)\r?\n\t(.+_test\.go):(\d+)/m;
  const [, path, line] = frame.exec(stderr) ?? frame.exec(stdout) ?? [];
  const file = path && pathWithin(root, path);
  return file ? { file, line: Number(line) } : undefined;
}
