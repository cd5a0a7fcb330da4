// Judges the observations again, and compares with the report. Sentences are not compared, as a
// later version may word them differently.
import { judgeCheck, type Judgements } from "../../model/check_conclusion.ts";
import { WITHOUT_TESTS } from "../../model/conclusion.ts";
import type { CaseReport, Conclusion, Report, TestReport } from "../../model/report.ts";
import { concludeAll, scoreOf } from "../../model/score.ts";
import { concludeSetUp, setUpProblemIn } from "../../model/set_up.ts";
import { type Evidence, FILES, type TestRecord } from "./format.ts";
import { type Flaw, inconsistent } from "./reader.ts";

export function flawsInVerdicts(evidence: Evidence): Flaw[] {
  const { report, tests } = evidence;
  const { conclusion, ...judged } = judgementsIn(evidence);
  return [
    ...listDifferences("tests", report.tests, judged.tests, (stated, found, index) => [
      ...differences(`"${found.name}"`, stated, found, TEST_FIELDS),
      ...caseDifferences(stated, found, tests[index]!),
    ]),
    ...listDifferences(
      "old tests",
      report.oldTests ?? [],
      judged.oldTests,
      (stated, found) => differences(`the old "${found.name}"`, stated, found, OLD_TEST_FIELDS),
    ),
    ...conclusionDifferences(report, report.command === "check" ? conclusion : null),
  ].map((message) => inconsistent(FILES.report, message));
}

function judgementsIn({ report, tests, oldTests }: Evidence): Judgements {
  const { finding, outcome, gate, shard } = report;
  // No result tells these two apart, and both exit with 3.
  const isWithoutFix = (shard?.check?.outcome ?? outcome) !== "no-tests" &&
    !(gate!.refactor && outcome !== "nothing");
  const withoutTests = tests.length === 0 && finding === null
    ? { ...WITHOUT_TESTS, outcome: isWithoutFix ? "nothing" as const : "no-tests" as const }
    : undefined;
  const judged = judgeCheck({ tests, oldTests, withoutTests }, gate!);
  // Earlier versions gave a set-up problem the outcome `fail`.
  const problem = outcome === "error" ? setUpProblemIn(tests) : undefined;
  return problem === undefined ? judged : { ...judged, conclusion: concludeSetUp(problem) };
}

const OLD_TEST_FIELDS = ["runner", "file", "line", "name", "how", "status", "blocks"] as const;
const CASE_FIELDS = ["name", "verdict", "red"] as const;
const TEST_FIELDS = [...CASE_FIELDS, "runner", "file", "line", "role", "blocks"] as const;

function caseDifferences(test: TestReport, judged: TestReport, record: TestRecord): string[] {
  const compare = (stated: CaseReport, found: CaseReport, index: number): string[] => {
    const { green, red } = record.cases[index]!;
    const isQuoted = [...green, ...red].some((seen) =>
      seen.status === "failed" && seen.message === found.reason
    );
    const fields = isQuoted ? [...CASE_FIELDS, "reason" as const] : CASE_FIELDS;
    return differences(`"${found.name}"`, stated, found, fields);
  };
  return listDifferences(`cases of "${judged.name}"`, test.cases, judged.cases, compare);
}

function conclusionDifferences(report: Report, check: Conclusion | null): string[] {
  const { hunks, mutation, shard } = report;
  const score = mutation && scoreOf(mutation.mutants);
  const whole = concludeAll(check, { hunks, shard, mutation: mutation && { ...mutation, score } });
  const fields = ["finding", "outcome"] as const;
  return [
    ...differences("the change", report, whole, fields),
    ...shard?.check && check ? differences("the shard's check", shard.check, check, fields) : [],
    ...mutation ? differences("the mutants", mutation, { score }, ["score"]) : [],
  ];
}

function listDifferences<Item>(
  what: string,
  stated: Item[],
  found: Item[],
  compare: (stated: Item, found: Item, index: number) => string[],
): string[] {
  if (stated.length !== found.length) {
    return [`counts the ${what} as ${stated.length}, but the results give ${found.length}`];
  }
  return found.flatMap((item, index) => compare(stated[index]!, item, index));
}

function differences<Field extends string>(
  subject: string,
  stated: Record<Field, unknown>,
  found: Record<Field, unknown>,
  fields: readonly Field[],
): string[] {
  return fields.filter((field) => stated[field] !== found[field]).map((field) =>
    `gives ${subject} the ${field} ${JSON.stringify(stated[field])}, but the results give ` +
    JSON.stringify(found[field])
  );
}
