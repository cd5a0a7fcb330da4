// Checks that the mutants and hunks that speak for the tests have runs that bear them out.
import { USEFUL_PREFIX } from "../../model/gate.ts";
import { OLD_PREFIX } from "../../model/old_tests.ts";
import type { MutantReport, TestReport } from "../../model/report.ts";
import type { Results } from "../../model/results.ts";
import { isDetected } from "../../model/score.ts";
import { type Evidence, FILES } from "./format.ts";
import { type Flaw, inconsistent } from "./reader.ts";

const MUTANT = "mutant-";

export function flawsInVariants(
  { report: { hunks, mutation, tests, oldTests = [] }, runs }: Evidence,
): Flaw[] {
  const byVariant = Map.groupBy(
    runs.values(),
    ({ variant }) => variant.startsWith("hunk-") ? "hunks" : variant,
  );
  const resultsOf = (variant: string): Results[] =>
    byVariant.get(variant)?.map(({ results }) => results) ?? [];
  const mutants = new Map(mutation?.mutants.map((mutant) => [MUTANT + mutant.id, mutant]));
  const mindsLayout = resultsOf("untidy").some(hasFailedCase);
  const isOwed = (variant: string): boolean =>
    variant.startsWith(MUTANT) && !mutants.has(variant) && !mutation?.baselineFailure;
  const runsFor = ({ mutant }: NonNullable<TestReport["notices"]>): Results[] =>
    [...byVariant.keys()].filter((variant) =>
      variant.startsWith(USEFUL_PREFIX + (mutant ? MUTANT + mutant.id : "hunk-"))
    ).flatMap(resultsOf);
  return [
    ...hunks.filter(({ status, guardedBy }) =>
      status === "guarded" && !wasNoticed(guardedBy, resultsOf("hunks"))
    ).map(({ file, line }) => `calls the hunk at ${file}:${line} guarded, which no run shows`),
    ...[...mutants].filter(([variant, mutant]) =>
      !isBorneOut(mutant, resultsOf(variant), mindsLayout)
    )
      .map(([variant, { status }]) => `calls ${variant} ${status}, which its runs do not show`),
    ...tests.filter(({ notices }) => notices && !runsFor(notices).some(hasFailure))
      .map(({ name }) => `says that "${name}" notices a defect, which no run shows`),
    ...oldTests.filter(({ mutant }) =>
      mutant && !resultsOf(OLD_PREFIX + MUTANT + mutant.id).some(hasFailure)
    )
      .map(({ name }) =>
        `calls the old "${name}" weakened, but no run shows that it kills the mutant`
      ),
    ...[...byVariant.keys()].filter(isOwed).map((variant) => `leaves out ${variant}, which ran`),
  ].map((message) => inconsistent(FILES.report, message));
}

/** `mindsLayout`: the tests failed on a variant that changed only the text. */
function isBorneOut(mutant: MutantReport, runs: Results[], mindsLayout: boolean): boolean {
  if (isDetected(mutant)) return wasNoticed(mutant.killedBy, runs);
  if (mutant.status === "skipped") return runs.length === 0;
  // Where `--setup` fails on a mutant, no run follows.
  return mutant.status !== "unviable" || runs.length === 0 || runs.some(failedToBuild) ||
    (mindsLayout && runs.some(hasFailedCase));
}

function wasNoticed(tests: string[], runs: Results[]): boolean {
  if (tests.length === 0) {
    return runs.some(({ ended, problems }) => ended || problems.some(({ thrown }) => thrown));
  }
  return tests.every((name) =>
    runs.some(({ cases, ended }) =>
      cases.some(({ test, status }) =>
        test === name && (status === "failed" || (status === "started" && ended))
      )
    )
  );
}

function failedToBuild({ problems, cases }: Results): boolean {
  return problems.length > 0 || cases.some(({ failure }) => failure?.kind === "build");
}

function hasFailure(results: Results): boolean {
  return hasFailedCase(results) || results.ended !== undefined;
}

function hasFailedCase({ cases }: Results): boolean {
  return cases.some(({ status }) => status === "failed");
}
