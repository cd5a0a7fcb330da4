// Turns a plug-in's events into results.
import { stripAnsiCode } from "@std/fmt/colors";
import { pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { abnormalEnd, notBegun } from "../../engine/ending.ts";
import type { Job } from "../../engine/runner.ts";
import { namesRefusedIn } from "../../model/refusals.ts";
import type { CaseResult, Problem, Results } from "../../model/results.ts";
import { type CaseEvent, type Event, mergedCases, type ThrownError } from "./events.ts";
import { failureOf, summaryOf } from "./failures.ts";
import { MissingNames } from "./missing_names.ts";
import { originsOf } from "./origins.ts";
import { JOINT } from "./syntax/titles.ts";

/** The results of one process, which may not even have begun. */
export async function resultsOf(job: Job, events: Event[], exit: Exit): Promise<Results> {
  const begin = events.find((each) => each.event === "begin");
  // A configuration file can import the code under test, and so fail without the fix.
  if (!begin && !exit.timedOut && exit.code !== 0 && !exit.signal) {
    return notBegun(job, exit, withoutFrames(exit.stderr.trim() || exit.stdout));
  }
  const results = await resultsIn(job, events);
  const isComplete = events.some(({ event }) => event === "end");
  const ended = isComplete ? results.ended : abnormalEnd(exit);
  // A parser of options prints its complaint, and ends the process.
  const refused = namesRefusedIn(stripAnsiCode(exit.stderr));
  for (const failure of [ended, ...results.cases.map(({ failure }) => failure)]) {
    if (failure?.kind === "crash" && refused.length > 0) failure.refusedNames = refused;
  }
  return { ...results, tools: begin?.tools, ended };
}

function withoutFrames(output: string): string {
  return output.split("\n").filter((line) => !/^\s+at /.test(line)).join("\n");
}

export async function resultsIn(job: Job, events: Event[]): Promise<Results> {
  const missing = new MissingNames(job);
  const origins = await originsOf(job, events);
  const cases: CaseResult[] = [];
  for (const event of mergedCases(events).toSorted(byProject)) {
    const file = pathWithin(job.workspace.root, event.file);
    if (file === undefined) continue;
    const result = { ...caseOf(job, file, event), ...origins(event.file) };
    // A server that is not this run's has the same code on every side.
    if (event.status === "passed" && !job.workspace.isHead) {
      result.foreignCode ??= event.otherServer;
    }
    if (event.status === "failed" && event.error) {
      result.failure = {
        ...failureOf(event.error),
        missingName: await missing.behind(event.error),
        refusedNames: await missing.refusedIn(event.error),
      };
    }
    cases.push(result);
  }
  const problems: Problem[] = [];
  for (const event of events) {
    const file = event.event === "problem" && pathWithin(job.workspace.root, event.file);
    if (!file) continue;
    problems.push(await problemOf(missing, file, event.error));
  }
  return { cases, problems, ended: blameStrays(job, events, cases) };
}

async function problemOf(
  missing: MissingNames,
  file: string,
  error: ThrownError,
): Promise<Problem> {
  const at = await missing.placeOf(error, file);
  const thrower = at ? undefined : await missing.throwerOf(error);
  if (!thrower) return { message: summaryOf(error), blocks: [file], at };
  const thrown = {
    ...failureOf(error),
    missingName: thrower.missingName,
    refusedNames: await missing.refusedIn(error),
  };
  return { message: thrown.message, blocks: [file], at: thrower.at, thrown };
}

function byProject({ project: a = "" }: CaseEvent, { project: b = "" }: CaseEvent): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function caseOf(job: Job, file: string, event: CaseEvent): CaseResult {
  const { titles = [], lines = [], depth, status = "listed", parent, durationMs } = event;
  const name = titles.join(JOINT);
  const definitions = job.targets.find((target) => target.file === file)?.tests ?? [];
  // A test that goes through a wrapper is defined where that is called.
  const line =
    lines.find((each) =>
      definitions.some(({ firstLine, lastLine }) => firstLine <= each && each <= lastLine)
    ) ?? lines[0];
  const test = titles.slice(0, depth).join(JOINT);
  return { file, name, test, line, status, parent, durationMs };
}

/**
 * An unhandled error fails the run while each test passes. Any of them may have caused it, so none
 * counts as finished, and they are run again in smaller groups as after a crash.
 */
function blameStrays(job: Job, events: Event[], cases: CaseResult[]): Results["ended"] {
  const strays = events.filter((each) => each.event === "stray");
  for (const { file } of strays) {
    const path = file && pathWithin(job.workspace.root, file);
    for (const result of cases) {
      if (result.status === "passed" && (!path || result.file === path)) result.status = "started";
    }
  }
  return strays[0] && { kind: "crash", message: `unhandled ${summaryOf(strays[0].error)}` };
}
