// What an evidence folder holds. Folders outlive the version that wrote them, so within one format
// files and fields are only ever added.
import type { ObservedOldTest, OldCase } from "../../model/old_tests.ts";
import type { FailureKind, Report } from "../../model/report.ts";
import type { Results } from "../../model/results.ts";
import type { ObservedTest } from "../../model/verdict.ts";

export const FORMAT = 1;

export const FILES = {
  index: "evidence.json",
  report: "report.json",
  page: "report.md",
  observations: "observations.json",
  /** Only where old tests ran. */
  oldTests: "old-tests.json",
  checksums: "SHA256SUMS",
  /** Written first and removed last, so that even a killed run leaves it. */
  incomplete: "INCOMPLETE.txt",
};

export const PATHS = {
  run: (run: string): string => `runs/${run}/run.json`,
  results: (run: string): string => `runs/${run}/results.json`,
  log: (run: string, file: string): string => `runs/${run}/${file}`,
  list: (state: string): string => `code/${state}.txt`,
  diff: (state: string): string => `code/${state}.diff`,
  blob: (id: string): string => `code/blobs/${id}`,
};

/** evidence.json. */
export interface EvidenceIndex {
  format: number;
  tool: { name: string; version: string };
  started: string;
  finished: string;
  /** How often each side was run. */
  repeat: number;
  /** The folders under runs/, in the order in which the runs ended. */
  runs: string[];
  code: CodeState[];
}

/** One state of the code: the base, a side, or what a hunk or a mutant made of the head. */
export interface CodeState {
  name: string;
  tree: string;
  /** Its list holds only what differs from the list of this other state. */
  over?: string;
  /** Where `tree` has what no checkout shows, such as an empty folder: the id without that. */
  rebuildsAs?: string;
}

/** run.json. */
export interface RunRecord {
  variant: string;
  /** The name of the state of the code that it ran on. */
  code: string;
  runner: string;
  project: string;
  commands: CommandRecord[];
  /** The tracked files that it edited or deleted. */
  edited: string[];
}

export interface CommandRecord {
  argv: string[];
  cwd: string;
  exitCode: number;
  signal: string | null;
  timedOut: boolean;
  durationMs: number;
  /** The names of its logs, beside run.json. */
  stdout: string;
  stderr: string;
}

/** An entry of observations.json. */
export interface TestRecord extends Omit<ObservedTest, "cases"> {
  cases: { name: string; green: ObservationRecord[]; red: ObservationRecord[] }[];
}

/** An entry of old-tests.json. */
export interface OldTestRecord extends Omit<ObservedOldTest, "cases"> {
  cases: (Omit<OldCase, "onBase" | "onHead"> & {
    onBase: ObservationRecord[];
    onHead: ObservationRecord[];
  })[];
}

export type ObservationRecord =
  & (
    | { status: "passed" }
    | { status: "failed"; kind: FailureKind; message: string }
    | { status: "unknown"; message: string }
  )
  & {
    /** The runner retried it within the run, and its tries disagree. */
    flaky?: boolean;
    skipped?: boolean;
    unreported?: boolean;
    /** The runner failed, with these words, before any test started. */
    startFailure?: string;
    /** The name that the case had in that run, if another. */
    as?: string;
    run?: string;
    /** An index into the `cases` of that run's results.json. */
    result?: number;
  };

export const SIDES = ["green", "red"] as const;
export type Side = typeof SIDES[number];

/** A folder's documents. */
export interface Evidence {
  index: EvidenceIndex;
  report: Report;
  tests: TestRecord[];
  oldTests: OldTestRecord[];
  runs: Map<string, RunRecord & { results: Results }>;
}
