// The words for old tests that the formats for people share.
import { shorten, someOf } from "../base/words.ts";
import type { OldTestReport, Report } from "../model/report.ts";

const ORDER: OldTestReport["status"][] = [
  "silenced",
  "weakened",
  "updated",
  "obsolete",
  "dropped",
  "did-not-run",
];

/** What blocks comes first, and then what a reviewer most needs to see. */
export function oldTestsByInterest({ oldTests = [] }: Report): OldTestReport[] {
  return oldTests.toSorted((a, b) =>
    Number(b.blocks) - Number(a.blocks) || ORDER.indexOf(a.status) - ORDER.indexOf(b.status)
  );
}

/** Protection went, and nothing excuses that. */
export function isLost({ status, blocks, allowed }: OldTestReport): boolean {
  return blocks || (!allowed && (status === "silenced" || status === "weakened"));
}

const DONE_TO_IT: Record<OldTestReport["how"], string> = {
  deleted: "deleted",
  skipped: "now skipped",
  deselected: "no longer run",
  edited: "edited",
  snapshot: "its snapshot changed",
  helper: "something that it uses changed",
};

/** What is worth saying beside its name. */
export function notesOnOld({ how, name, successor, cases = [], allowed }: OldTestReport): string[] {
  const rows = cases.map((each) =>
    shorten(each.startsWith(name) ? each.slice(name.length).trim() : each, 60)
  );
  return [
    DONE_TO_IT[how],
    ...rows.length > 0 ? [`only ${someOf(rows)}`] : [],
    ...successor && successor.name !== name ? [`now ${shorten(successor.name, 80)}`] : [],
    ...allowed ? ["allowed by a Redgreen-Allow trailer"] : [],
  ];
}

/** Whether `reason` quotes a failure, and is not a sentence of ours. */
export function quotesFailure({ status }: OldTestReport): boolean {
  return status === "silenced" || status === "updated" || status === "obsolete";
}

export function groundsOfOld(test: OldTestReport): string {
  return quotesFailure(test) ? `on the new code: ${test.reason}` : test.reason;
}

/** In one paragraph, for an alert that stands alone. */
export function alertOn(test: OldTestReport): string {
  const { name, expectation } = test;
  const lines = [
    ...expectation?.before.map((line) => `- ${line}`) ?? [],
    ...expectation?.after.map((line) => `+ ${line}`) ?? [],
  ];
  return [`The base's ${name} (${notesOnOld(test).join("; ")}), ${groundsOfOld(test)}`, ...lines]
    .join("\n");
}

/** Where to point at the head: at what replaces it, or else at its file. */
export function placeAtHead(
  { file, line, how, successor }: OldTestReport,
): { file: string; line: number } {
  return successor ?? { file, line: how === "deleted" ? 1 : line };
}
