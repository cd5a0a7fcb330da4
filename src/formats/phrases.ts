// What the formats for people have in common.
import { count } from "../base/words.ts";
import type {
  CaseReport,
  ChangeReport,
  Environment,
  Gate,
  Report,
  TestReport,
} from "../model/report.ts";

export const OUTCOME_WORDS: Record<Report["outcome"], string> = {
  "pass": "PASS",
  "fail": "FAIL",
  "error": "ERROR",
  "no-tests": "NO TESTS",
  "nothing": "NOTHING TO CHECK",
};

export function shortId(id: string): string {
  return id.slice(0, 7);
}

export function commitsOf({ base, head, tree }: ChangeReport): string {
  return `base ${shortId(base)}, ${head ? `head ${shortId(head)}` : `tree ${shortId(tree)}`}`;
}

export function environmentOf({ os, timeZone, tools }: Environment): string {
  return [os, timeZone, ...Object.entries(tools).map((tool) => tool.join(" "))].join(", ");
}

/** The reason, and for a failure without the fix, its kind. */
export function groundsOf({ verdict, red, reason }: CaseReport | TestReport): string {
  if (verdict === "fails-with-fix" && red) return `${reason} (fails without the fix too)`;
  return verdict === "caught" ? `${red}: ${reason}` : reason;
}

/** What is worth saying of a test beside its name: a role out of the ordinary, and its cases. */
export function notesOn({ role, cases }: TestReport): string[] {
  const tally = [...Map.groupBy(cases, ({ verdict }) => verdict)]
    .map(([verdict, { length }]) => `${length} ${verdict}`);
  const amount = count(cases.length, "case");
  return [
    ...role === "changed" || role === "selected" ? [] : [role],
    ...cases.length < 2 ? [] : [tally.length > 1 ? `${amount}: ${tally.join(", ")}` : amount],
  ];
}

/** The cases to list under a test: those that say more than the test's own line does. */
export function casesToList({ name, cases }: TestReport): CaseReport[] {
  if (cases.length === 1 && cases[0]!.name === name) return [];
  // Each verdict gets a place among the first few.
  const groups = [...Map.groupBy(cases, ({ verdict }) => verdict).values()];
  return [...groups.map(([first]) => first!), ...groups.flatMap((group) => group.slice(1))];
}

/** Tests that the change did not touch, and that show nothing, are counted and not listed. */
export function splitByInterest(tests: TestReport[]): { listed: TestReport[]; rest?: string } {
  const isDull = ({ role, verdict, blocks }: TestReport): boolean =>
    (role === "context" || role === "affected") && !blocks && verdict !== "caught";
  const dull = tests.filter(isDull);
  if (dull.length <= 5) return { listed: tests };
  const tally = [...Map.groupBy(dull, ({ verdict }) => verdict)]
    .map(([verdict, { length }]) => `${length} ${verdict}`).join(", ");
  const rest = `${count(dull.length, "unedited test")} also ran: ${tally}.`;
  return { listed: tests.filter((test) => !isDull(test)), rest };
}

/** It blocks, or the change claims it and it shows nothing. */
export function needsAttention(
  { blocks, verdict, role, notices }: TestReport,
  gate: Gate | null,
): boolean {
  const isIdle = verdict === "not-caught" && !notices && !gate?.refactor;
  return blocks || (isIdle && (role === "changed" || role === "selected"));
}
