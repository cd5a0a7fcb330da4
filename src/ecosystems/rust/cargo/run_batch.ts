// Runs the wanted tests of one binary that has been built.
import { join, resolve } from "@std/path";
import { pathWithin } from "../../../base/paths.ts";
import type { Command, Exit } from "../../../base/process.ts";
import { lastLines } from "../../../base/words.ts";
import { abnormalEnd } from "../../../engine/ending.ts";
import type { Job } from "../../../engine/runner.ts";
import type { CaseResult, Failure, Results } from "../../../model/results.ts";
import type { WantedTests } from "./batches.ts";
import type { Binary, CommandLine } from "./command_line.ts";
import { failureIn, type SourceAt } from "./failure.ts";
import { type Entry, Libtest } from "./libtest.ts";
import type { Naming } from "./test_file.ts";

export interface RunContext {
  job: Job;
  commandLine: CommandLine;
  /** The folder that the compiler's paths start from. */
  workspace: string;
  /** One test at a time, so that the output shows which one a crash or a hang belongs to. */
  serial: boolean;
}

/** A binary that is ready to run. */
export interface Ready {
  binary: Binary;
  wanted: WantedTests;
  /** All of its tests, where it was asked for them. */
  listed?: string[];
}

type Outcome = Pick<CaseResult, "status" | "failure">;
type BatchResults = Pick<Results, "cases" | "ended">;

/** Windows allows a command line of 32,767 characters. */
const LONGEST_FILTERS = 24_000;

export async function runBatch(context: RunContext, ready: Ready): Promise<BatchResults> {
  if (!ready.binary.crate.harness && !ready.binary.doctests) return runOwnHarness(context, ready);
  const outcomes = new Map<string, Outcome>();
  let ended: Results["ended"];
  for (const { filters, names } of selections(ready)) {
    const libtest = new Libtest(new Set(names));
    const command = commandFor(context, ready.binary, filters);
    const exit = await context.job.launcher.exec({
      ...command,
      onLine: (line) => libtest.read(line),
    });
    const isWhole = libtest.failures !== undefined &&
      (exit.code === 0) === (libtest.failures === 0) && !exit.timedOut;
    if (!isWhole) ended = endOf(exit);
    const entries = isWhole ? libtest.entries() : cutShort(libtest, names, context.serial);
    for (const [name, entry] of entries) outcomes.set(name, await outcomeOf(entry, context));
    if (ended) break;
  }
  const missing: Outcome = ended ? { status: "listed" } : skipped("this build leaves it out");
  const cases = [...ready.wanted].flatMap(([name, namings]) =>
    casesOf(namings, outcomes.get(name) ?? missing)
  );
  return { cases, ended };
}

export function skipped(message: string): Outcome {
  return { status: "skipped", failure: { kind: "build", message } };
}

export function casesOf(namings: Naming[], outcome: Outcome): CaseResult[] {
  return namings.map((naming) => ({ ...naming, ...outcome }));
}

function commandFor(
  { job, commandLine, serial }: RunContext,
  binary: Binary,
  filters: string[],
): Command {
  return {
    argv: commandLine.run(binary, filters),
    cwd: join(job.workspace.root, binary.owner.folder),
    env: { RUST_TEST_NOCAPTURE: undefined, ...serial && { RUST_TEST_THREADS: "1" } },
  };
}

/** The filters for each start of the binary, and the tests that they bring in. */
function selections({ binary, wanted, listed }: Ready): { filters: string[]; names: string[] }[] {
  const names = [...wanted.keys()];
  if (names.length === listed?.length) return [{ filters: [], names }];
  const matches = (filter: string): string[] =>
    binary.doctests ? listed!.filter((name) => name.includes(filter)) : [filter];
  // rustdoc splits a filter at spaces, so one word of the name has to do.
  const filterFor = (name: string): string =>
    name.split(" ").filter((word) => !word.startsWith("-"))
      .reduce((best, word) => matches(word).length < matches(best).length ? word : best);
  let length = 0;
  const chunks = Map.groupBy(
    names.map(filterFor),
    ({ length: own }) => Math.floor((length += own + 1) / LONGEST_FILTERS),
  );
  return [...chunks.values()].map((filters) => ({
    filters,
    names: [...new Set(filters.flatMap(matches))],
  }));
}

/** What can be said of each test when the binary did not reach its end. */
function cutShort(libtest: Libtest, names: string[], serial: boolean): Map<string, Entry> {
  const entries = libtest.entries();
  const printed = [...entries.keys()];
  const silent = names.filter((name) => (entries.get(name)?.mark ?? "announced") === "announced");
  // Side by side, a test is not named until it is over. If all are over, any could be to blame.
  const suspects = serial ? printed.slice(-1) : silent.length > 0 ? silent : printed;
  // The output that says how a test failed comes at the end, so it has to run again.
  for (const [name, { mark, notes }] of entries) {
    if (mark === "announced" || (mark === "failed" && notes.length === 0)) entries.delete(name);
  }
  for (const name of libtest.hasBegun ? suspects : []) {
    entries.set(name, { mark: "announced", notes: [] });
  }
  return entries;
}

async function outcomeOf({ mark, notes }: Entry, context: RunContext): Promise<Outcome> {
  if (mark === "failed") {
    return { status: mark, failure: await failureIn(notes, sourceIn(context)) };
  }
  if (mark === "ignored") return skipped(notes[0] || "it is marked #[ignore]");
  return { status: mark === "passed" ? mark : "started" };
}

function sourceIn({ job: { workspace: { root } }, workspace }: RunContext): SourceAt {
  return async (file, line, column) => {
    const path = resolve(root, workspace, file);
    if (pathWithin(root, path) === undefined) return undefined;
    const text = await Deno.readTextFile(path).catch(() => "");
    return [...text.split("\n", line)[line - 1] ?? ""].slice(column - 1).join("");
  };
}

/** Cargo stands between us and the test process, and tells in words how that ended. */
function howItEnded({ stderr }: Exit): string | undefined {
  return /process didn't exit successfully: .*` \((?:signal: \d+, )?(.+)\)$/m.exec(stderr)?.[1];
}

function endOf(exit: Exit): NonNullable<Results["ended"]> {
  const how = howItEnded(exit);
  if (exit.timedOut || (exit.code !== 0 && !how)) return abnormalEnd(exit);
  const said =
    /^(fatal runtime error: |thread .* (has overflowed|caused non-unwinding)|memory allocation).*/m
      .exec(exit.stderr)?.[0];
  const message = `the test process ended early (${how ?? "exit status: 0"})${
    said ? `: ${said}` : ""
  }`;
  return { kind: "crash", message };
}

/** With `harness = false`, the program's exit status is the result of its one test. */
async function runOwnHarness(
  context: RunContext,
  { binary, wanted }: Ready,
): Promise<BatchResults> {
  const namings = [...wanted.values()].flat();
  const exit = await context.job.launcher.exec(commandFor(context, binary, []));
  if (exit.timedOut) {
    return { cases: casesOf(namings, { status: "started" }), ended: abnormalEnd(exit) };
  }
  if (exit.code === 0) return { cases: casesOf(namings, { status: "passed" }) };
  const said = lastLines(exit.stderr, 200).split("\n");
  const failure: Failure = said.some((line) => line.includes("panicked at "))
    ? await failureIn(said, sourceIn(context))
    : {
      kind: "exit",
      message: `its program failed (${howItEnded(exit) ?? `exit status: ${exit.code}`})`,
    };
  return { cases: casesOf(namings, { status: "failed", failure }) };
}
