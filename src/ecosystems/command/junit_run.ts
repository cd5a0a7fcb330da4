// Runs the user's command, and reads the JUnit XML that it wrote.
import { join } from "@std/path";
import { ifMissing, RedgreenError } from "../../base/errors.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { decodeIfKnown } from "../../base/source_text.ts";
import { lastLines } from "../../base/words.ts";
import type { Ecosystems } from "../../engine/ecosystems.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import { casesOf } from "../../engine/junit/cases.ts";
import { FileFinder, type Reported } from "../../engine/junit/file_finder.ts";
import { reportsMatching, writtenSince } from "../../engine/junit/reports.ts";
import type { JunitStyles } from "../../engine/junit/style.ts";
import { TestFile } from "../../engine/junit/test_file.ts";
import { MalformedXml, readCases } from "../../engine/junit/xml.ts";
import type { Job } from "../../engine/runner.ts";
import type { Problem, Results } from "../../model/results.ts";
import type { Languages } from "../../syntax/languages.ts";
import { parseDefinitions } from "../../syntax/sources.ts";
import { buildErrorsIn } from "./build_errors.ts";
import { runUserCommand } from "./command.ts";

export async function runForJunit(job: Job, ecosystems: Ecosystems): Promise<Results> {
  const { kinds } = ecosystems;
  const languages = await ecosystems.languagesOf(job.targets.map(({ file }) => file));
  const junitStyles = await ecosystems.junitStyles();
  const { head, options, workspace: { root } } = job;
  const before = await reportsMatching(root, options.junit!);
  const exit = await runUserCommand(job);
  const reports = writtenSince(before, await reportsMatching(root, options.junit!));
  const { reported, unreadable } = await readReports(root, reports);
  if (unreadable && job.workspace.isHead && !exit.timedOut) {
    throw new RedgreenError(
      `Cannot read ${unreadable}. Make --junit match only JUnit XML that the command finishes.`,
    );
  }

  const targets = await Promise.all(
    job.targets.map(({ file }) => testFileAt(job, file, languages, junitStyles)),
  );
  const finder = new FileFinder(root, head, targets.map(({ path }) => path), kinds, junitStyles);
  const { cases, problems } = await casesOf(reported, targets, finder, head);
  const heard = new Set(cases.map(({ file }) => file));
  const silent = targets.map(({ path }) => path).filter((path) => !heard.has(path));
  if (exit.timedOut) return { cases, problems, ended: abnormalEnd(exit) };
  problems.push(...buildProblems(exit, finder, silent));
  if (unreadable) return { cases, problems, ended: { kind: "crash", message: unreadable } };
  const output = `${exit.stdout}\n${exit.stderr}`;
  const stoppedEarly = silent.length > 0 ? junitStyles.earlyStopIn(output) : undefined;
  if (reports.length > 0 || problems.length > 0) return { cases, problems, stoppedEarly };
  if (!job.workspace.isHead) return { cases, problems, ended: abnormalEnd(exit) };
  const said = exit.code === 0 ? "" : lastLines(output, 8);
  throw new RedgreenError(
    `Cannot find the results: \`${options.cmd}\` exited with status ${exit.code} and wrote no ` +
      `file that matches ${options.junit}. Give --junit the path of its XML, from the top of the ` +
      `repository.${said && `\n${said}`}`,
  );
}

async function readReports(
  root: string,
  paths: string[],
): Promise<{ reported: Reported[]; unreadable?: string }> {
  const byReport: Reported[][] = [];
  let unreadable: string | undefined;
  for (const path of paths) {
    const report = pathWithin(root, path) ?? path;
    try {
      const cases = await readCases((await Deno.open(path)).readable);
      byReport.push(cases.map((found) => ({ ...found, report })));
    } catch (error) {
      if (!(error instanceof MalformedXml)) throw error;
      unreadable ??= `${report}: it is not well-formed XML (${error.message.replace(/\.$/, "")})`;
    }
  }
  return { reported: byReport.flat(), unreadable };
}

/** As the workspace has it, which may be the base's version, or a pruned one. */
async function testFileAt(
  { head, workspace: { root } }: Job,
  path: string,
  languages: Languages,
  junitStyles: JunitStyles,
): Promise<TestFile> {
  const bytes = await Deno.readFile(join(root, path)).catch(ifMissing) ?? new Uint8Array();
  const text = decodeIfKnown(bytes, languages.encodingOf(path, bytes)) ?? "";
  const definitions = await parseDefinitions(languages.of(path), text, path, head);
  return new TestFile(path, text, definitions, junitStyles.of(path));
}

/** A command that fails without a word from a compiler has not been shown to fail in its build. */
function buildProblems(exit: Exit, finder: FileFinder, silent: string[]): Problem[] {
  const [near] = silent;
  if (near === undefined) return [];
  const output = `${exit.stdout}\n${exit.stderr}`;
  return buildErrorsIn(output, (path) => finder.resolve(path, near), silent);
}
