// How the tests that pass on the head react to a variant of it. All pure.
import { firstLine } from "../base/words.ts";
import type { CaseResult, Failure, Results } from "../model/results.ts";
import { identify } from "./cases.ts";

export interface Reaction {
  kind: "failed" | "timeout" | "unbuildable" | "passed" | "silent";
  /** The cases that passed on the head and do not now. */
  failed: CaseResult[];
  /** The test files that passed on the head, and in which the code now throws as they load. */
  thrown?: { file: string; failure: Failure }[];
  reason: string;
  /** The tests found the same text in the files as they do for any other variant. */
  isBlindToText?: boolean;
  /** Each case that failed is known to run the edited line itself, and to start no process. */
  hasRunTheLine?: boolean;
  /** Only the tests that reach it have run. The others could still notice what those leave behind. */
  isPartial?: boolean;
  /** A hang on the warm path, which only a plain run can show to be the variant's doing. */
  isUnconfirmed?: boolean;
  /** None failed, but some that passed on the head were skipped or missing. */
  isShort?: boolean;
}

/** The cases that can be trusted to pass, by id. Only these can notice anything. */
export function passingIn({ cases }: Results): Map<string, CaseResult> {
  const passing = [...identify(cases)]
    .filter(([, { status, foreignCode }]) => status === "passed" && !foreignCode);
  return new Map(passing);
}

/** What went wrong in a run of the head, if anything. */
export function faultIn({ cases, problems, ended }: Results): string | undefined {
  const failed = cases.find(({ status }) => status === "failed");
  const foreign = cases.find(({ foreignCode }) => foreignCode);
  if (failed) return `${failed.name}: ${firstLine(failed.failure?.message ?? "failed")}`;
  if (foreign) return `${foreign.name} loads ${foreign.foreignCode}, outside the workspace`;
  const message = problems[0]?.message ?? ended?.message;
  return message === undefined ? undefined : firstLine(message);
}

/** The test files in which something failed, or that did not load. */
export function troubledFilesIn({ cases, problems }: Results): string[] {
  const failed = cases.filter(({ status }) => status === "failed");
  return [...failed.map(({ file }) => file), ...problems.flatMap(({ blocks }) => blocks)];
}

/** Reads runs of variants against the run of the head. */
export function reactionsAfter(baseline: Results): (results: Results) => Reaction {
  const before = identify(baseline.cases);
  const passing = passingIn(baseline);
  const files = new Set([...passing.values()].map(({ file }) => file));
  const soundness = new Map<string, boolean>();
  for (const [id, result] of before) {
    const isSound = passing.has(id) || result.status === "skipped";
    for (const key of testKeys(result)) soundness.set(key, isSound && soundness.get(key) !== false);
  }
  // A case that is named after a value of the code has a new name. Its test vouches for it.
  const counts = ([id, result]: [string, CaseResult]): boolean =>
    before.has(id) ? passing.has(id) : testKeys(result).some((key) => soundness.get(key));

  return ({ cases, problems, ended }) => {
    const known = [...identify(cases)].filter(counts).map(([, result]) => result);
    const broken = known.filter(({ status }) => status === "failed");
    const failed = broken.filter(({ failure }) =>
      failure?.kind !== "build" && !failure?.buildError
    );
    const thrown = problems.flatMap(({ blocks, thrown: failure }) =>
      failure && failure.kind !== "build"
        ? blocks.filter((file) => files.has(file)).map((file) => ({ file, failure }))
        : []
    );
    if (failed[0] || thrown[0]) {
      const { kind, message = "" } = (failed[0] ?? thrown[0]!).failure ?? {};
      const reason = firstLine(message);
      return { kind: kind === "timeout" ? kind : "failed", failed, thrown, reason };
    }
    const error = problems.find(({ blocks }) => blocks.some((file) => files.has(file)))?.message ??
      broken[0]?.failure?.buildError ?? broken[0]?.failure?.message;
    if (error !== undefined) return { kind: "unbuildable", failed: [], reason: firstLine(error) };
    const running = known.filter(({ status }) => status === "started");
    // Where the head's run ended early too, only a test that got through there says anything.
    if (ended && (!baseline.ended || running.length > 0)) {
      const kind = ended.kind === "timeout" ? "timeout" : "failed";
      return { kind, failed: running, reason: firstLine(ended.message) };
    }
    const anyPassed = known.some(({ status }) => status === "passed");
    return { kind: anyPassed ? "passed" : "silent", failed: [], reason: "" };
  };
}

function testKeys({ file, test, line }: CaseResult): string[] {
  return [`${file}\0${test}`, ...line === undefined ? [] : [`${file}\0\0${line}`]];
}

export function isNoticed({ kind }: Reaction): boolean {
  return kind === "failed" || kind === "timeout";
}

/** The tests that failed, each once. */
export function namesOf({ failed }: Reaction): string[] {
  return [...new Set(failed.map(({ test }) => test))];
}
