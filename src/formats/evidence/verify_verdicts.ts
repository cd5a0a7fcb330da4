// Judges the observations again, and compares with the report. Sentences are not compared, as a
// later version may word them differently.
import { conclude, WITHOUT_TESTS } from "../../model/conclusion.ts";
import type { CaseReport, Conclusion, Report, TestReport } from "../../model/report.ts";
import { concludeAll, scoreOf } from "../../model/score.ts";
import { concludeSetUp, setUpProblemIn } from "../../model/set_up.ts";
import { verdictOf } from "../../model/verdict.ts";
import { type Evidence, FILES, type TestRecord } from "./format.ts";
import { type Flaw, inconsistent } from "./reader.ts";

export function flawsInVerdicts({ report, tests }: Evidence): Flaw[] {
  const judged = tests.map((test) => verdictOf(test, report.gate!));
  return [
    ...listDifferences("tests", report.tests, judged, (stated, found, index) => [
      ...differences(`"${found.name}"`, stated, found, TEST_FIELDS),
      ...caseDifferences(stated, found, tests[index]!),
    ]),
    ...conclusionDifferences(report, judged, tests),
  ].map((message) => inconsistent(FILES.report, message));
}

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

function conclusionDifferences(
  report: Report,
  judged: TestReport[],
  tests: TestRecord[],
): string[] {
  const { command, hunks, mutation, shard } = report;
  const check = command === "check" ? checkConclusion(report, judged, tests) : null;
  const score = mutation && scoreOf(mutation.mutants);
  const whole = concludeAll(check, { hunks, shard, mutation: mutation && { ...mutation, score } });
  const fields = ["finding", "outcome"] as const;
  return [
    ...differences("the change", report, whole, fields),
    ...shard?.check && check ? differences("the shard's check", shard.check, check, fields) : [],
    ...mutation ? differences("the mutants", mutation, { score }, ["score"]) : [],
  ];
}

function checkConclusion(
  { finding, outcome, gate }: Report,
  judged: TestReport[],
  tests: TestRecord[],
): Conclusion {
  // Earlier versions gave a set-up problem the outcome `fail`.
  const problem = outcome === "error" ? setUpProblemIn(tests) : undefined;
  if (problem !== undefined) return concludeSetUp(problem);
  if (judged.length > 0 || finding !== null) return conclude(judged, gate!);
  // No result tells these two apart, and both exit with 3.
  return { ...WITHOUT_TESTS, outcome: outcome === "no-tests" ? outcome : "nothing" };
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
