// Checks that each observation is what the results of its run say.
import { count } from "../../base/words.ts";
import { nameOf } from "../../engine/cases.ts";
import { fromResult } from "../../model/observation.ts";
import { OLD_PREFIX } from "../../model/old_tests.ts";
import { namesRefusedBy } from "../../model/refusals.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import {
  type Evidence,
  FILES,
  type ObservationRecord,
  PATHS,
  type Side,
  SIDES,
  type TestRecord,
} from "./format.ts";
import { type Flaw, inconsistent } from "./reader.ts";

interface Claim {
  test: Pick<TestRecord, "runner" | "file">;
  /** The case's name. */
  name: string;
  /** The variant of its run. */
  side: string;
  seen: ObservationRecord;
}

export function flawsInObservations(evidence: Evidence): Flaw[] {
  return [...flawsInTests(evidence), ...flawsInOldTests(evidence)];
}

function flawsInOldTests(evidence: Evidence): Flaw[] {
  return evidence.oldTests.flatMap((test) =>
    test.cases.flatMap(({ name, onBase, onHead }) =>
      [
        ...onBase.map((seen) =>
          objection(evidence, { test, name, side: `${OLD_PREFIX}green`, seen })
        ),
        ...onHead.map((seen) =>
          objection(evidence, { test, name, side: `${OLD_PREFIX}red`, seen })
        ),
      ].flatMap((text) => text ? inconsistent(FILES.oldTests, `says "${name}" ${text}`) : [])
    )
  );
}

function flawsInTests(evidence: Evidence): Flaw[] {
  return evidence.tests.flatMap((test) =>
    test.cases.flatMap(({ name, ...sides }) =>
      SIDES.flatMap((side) =>
        [
          objectionToRepeats(evidence.index.repeat, side, sides[side]),
          ...sides[side].map((seen) => objection(evidence, { test, name, side, seen })),
        ].flatMap((text) => text ? inconsistent(FILES.observations, `says "${name}" ${text}`) : [])
      )
    )
  );
}

function objectionToRepeats(
  repeat: number,
  side: Side,
  seen: ObservationRecord[],
): string | undefined {
  // A suite whose tests all hang with the fix is not run without it.
  if (side === "red" && seen.length === 0) return;
  const runs = new Set(seen.map(({ run }, index) => run ?? index)).size;
  if (runs !== repeat || seen.length !== repeat) {
    return `had ${count(runs, `${side} run`)}, but each side ran ${count(repeat, "time")}`;
  }
}

function objection(evidence: Evidence, claim: Claim): string | undefined {
  const { test, name, side, seen } = claim;
  const run = seen.run === undefined ? undefined : evidence.runs.get(seen.run);
  if (seen.run !== undefined && (run?.variant !== side || run.runner !== test.runner)) {
    return `${wordsFor(seen)} in ${seen.run}, which is no ${side} run of ${test.runner}`;
  }
  if (!run || seen.result === undefined) {
    const isGrounded = seen.status === "unknown" ||
      (seen.status === "failed" && seen.kind === "build" && mayNotBuild(evidence, claim)) ||
      (seen.status === "failed" && !!run && threwOnLoading(run.results, test.file, seen.kind));
    return isGrounded ? undefined : `${wordsFor(seen)}, which no ${side} run recorded`;
  }
  const said = `${wordsFor(seen)}, but in ${PATHS.results(seen.run!)}`;
  const result = run.results.cases[seen.result];
  if (!result || nameOf(result) !== nameOf({ ...result, file: test.file, name: seen.as ?? name })) {
    return `${said} it is not case ${seen.result}`;
  }
  const [plain, ...others] = readingsOf(result, run.results)
    .map((reading) => wordsFor(fromResult(reading, run.edited)));
  return [plain, ...others].includes(wordsFor(seen)) ? undefined : `${said} it ${plain}`;
}

/** The result as it stands, and what a check may rightly make of it with what else it knows. */
function readingsOf(result: CaseResult, results: Results): CaseResult[] {
  const { ended } = results;
  const { status, failure } = result;
  if (status === "started" && ended) {
    return [result, ...readingsOf({ ...result, status: "failed", failure: ended }, results)];
  }
  const mayLackName = failure &&
    (failure.missingName !== undefined || namesRefusedBy(failure).length > 0);
  return mayLackName ? [result, { ...result, failure: { ...failure, kind: "build" } }] : [result];
}

function threwOnLoading({ problems }: Results, file: string, kind: string): boolean {
  return problems.some(({ blocks, thrown }) => blocks.includes(file) && thrown?.kind === kind);
}

/** A test has no result where its code does not build, or its file is part of the fix and new. */
function mayNotBuild({ runs, report }: Evidence, { test, side }: Claim): boolean {
  const hasProblem = [...runs.values()].some(({ variant, runner, results }) =>
    variant === side && runner === test.runner &&
    results.problems.some(({ blocks, at }) => blocks.includes(test.file) || at?.file === test.file)
  );
  const file = report.change!.files.find(({ path }) => path === test.file);
  const comesWithCode = file?.status === (side === "red" ? "added" : "deleted") &&
    side.endsWith("red");
  return hasProblem || (comesWithCode && file.role === "mixed");
}

function wordsFor(seen: ObservationRecord): string {
  if (seen.flaky) return "both failed and passed";
  if (seen.status === "failed") return `failed (${seen.kind})`;
  return seen.status === "passed" ? "passed" : "gave no result";
}
