// Turns the formatter's events into results.
import { join } from "@std/path";
import type { Exit } from "../../base/process.ts";
import { abnormalEnd, notBegun } from "../../engine/ending.ts";
import { originsAmong } from "../../engine/origins.ts";
import type { Job } from "../../engine/runner.ts";
import { sourceIn } from "../../engine/workspace_source.ts";
import type { CaseResult, Problem, Results, Status } from "../../model/results.ts";
import { definitionsIn } from "../../syntax/sources.ts";
import { kinds } from "./conventions.ts";
import { failureOf, framesOf, type Raised } from "./failures.ts";
import { JOINT } from "./syntax/declarations.ts";
import { ruby } from "./syntax/ruby.ts";

type Event =
  | { event: "begin"; tools: Record<string, string> }
  | Example
  /** For an example that is known. */
  | { event: "status"; id: number; status: Status; raised?: Raised; ms?: number }
  /** Outside all examples. */
  | { event: "error"; raised: Raised }
  | { event: "end"; loaded: string[] };

interface Example {
  event: "example";
  id: number;
  file: string;
  titles: string[];
  /** The lines of `file` through which it was defined, innermost first. */
  lines: number[];
  handle: string;
}

export async function resultsOf(job: Job, log: string, exit: Exit): Promise<Results> {
  // A crash may have cut the last line short.
  const events: Event[] = log.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  const [begin, end] = [
    events.find((each) => each.event === "begin"),
    events.find((each) => each.event === "end"),
  ];
  if (!begin) {
    return exit.timedOut
      ? { cases: [], problems: [], ended: abnormalEnd(exit) }
      : notBegun(job, exit, exit.stdout + exit.stderr);
  }
  const origins = originsAmong(job, end?.loaded ?? [], isInstalledAs);
  const cases = (await casesOf(job, events)).map((result) => ({ ...result, ...origins }));
  const errors = events.filter((each) => each.event === "error");
  const hasRun = events.some(({ event }) => event === "status");
  const problems = hasRun ? [] : errors.map(({ raised }) => problemOf(job, raised));
  const { tools } = begin;
  if (errors[0]) {
    // Any example may be to blame for a failed `after(:context)`, and one bad file stops them all.
    for (const result of cases) if (result.status === "passed") result.status = "started";
    return {
      cases,
      problems,
      tools,
      ended: { ...failureOf(job, errors[0].raised, ""), kind: "crash" },
    };
  }
  const isComplete = end && !cases.some(({ status }) => status === "started");
  return { cases, problems, tools, ended: isComplete ? undefined : abnormalEnd(exit) };
}

async function casesOf(job: Job, events: Event[]): Promise<CaseResult[]> {
  const outcomes = new Map(
    events.flatMap((each) => each.event === "status" ? [[each.id, each]] : []),
  );
  const examples = Map.groupBy(
    events.filter((each) => each.event === "example"),
    ({ file }) => file,
  );
  const cases: CaseResult[] = [];
  for (const { file } of job.targets) {
    const source = await sourceIn(job, ruby, file);
    const definitions = definitionsIn(source);
    for (
      const { id, titles, lines, handle } of examples.get(join(job.workspace.root, file)) ?? []
    ) {
      const { status = "listed", raised, ms: durationMs } = outcomes.get(id) ?? {};
      // A shared example is defined where it is included.
      const line = lines.find((each) =>
        definitions.some(({ firstLine, lastLine }) =>
          firstLine <= each && each <= lastLine
        )
      ) ?? lines[0];
      const name = titles.join(JOINT);
      const failure = raised && failureOf(job, raised, source?.text ?? "");
      cases.push({ file, name, test: name, line, handle, status, failure, durationMs });
    }
  }
  return cases;
}

function problemOf(job: Job, raised: Raised): Problem {
  const frames = framesOf(job, raised);
  const all = job.targets.map(({ file }) => file);
  const loading = frames.findLast(({ file }) => all.includes(file))?.file;
  const at = frames.find(({ file }) => kinds.isTestPath(file));
  return { message: failureOf(job, raised, "").message, blocks: loading ? [loading] : all, at };
}

/** A gem keeps its `lib` folder as it is. */
function isInstalledAs(path: string, file: string): boolean {
  const inLib = /(?:^|\/)(lib\/.+)/.exec(file)?.[1];
  return inLib !== undefined && new RegExp(`/gems/[^/]+/${RegExp.escape(inLib)}$`).test(path);
}
