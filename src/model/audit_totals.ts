// What the rows of an audit come to. All pure.
import type { AuditHead, AuditRow, AuditTotals, CommitKind } from "./audit.ts";
import { passes } from "./gate.ts";
import type { Gate, Report, TestReport, Verdict } from "./report.ts";

export const REQUIRES: Gate["require"][] = ["all", "useful", "any"];

export function kindOf({ outcome, tests }: Report): CommitKind {
  if (outcome === "error") return "undecided";
  if (outcome === "nothing") return "no-code";
  if (tests.length === 0) return outcome === "fail" ? "undecided" : "untested";
  const own = tests.filter(({ role }) => role !== "affected" && role !== "context");
  const has = (among: TestReport[], ...verdicts: Verdict[]): boolean =>
    among.some(({ verdict }) => verdicts.includes(verdict));
  if (has(tests, "caught")) return "caught";
  if (has(tests, "needs-build")) return "new-code";
  if (has(tests.filter(({ blocks }) => blocks), "fails-with-fix", "unstable")) return "failing";
  if (has(own, "not-caught")) return "useless";
  return own.length === 0 && has(tests, "not-caught") ? "untested" : "undecided";
}

/** Whether a check fails under another `--require`. For `useful`, the report must have been made under that. */
export function isStopped(
  { outcome, tests, oldTests = [], gate }: Report,
  require: Gate["require"],
): boolean {
  if (outcome === "error") return false;
  if (tests.length === 0 || gate!.refactor) return outcome === "fail";
  const judged = require === "useful"
    ? tests
    : tests.map((test) => ({ ...test, skippedAtBase: undefined }));
  return !passes(judged, { ...gate!, require }) || oldTests.some(({ blocks }) => blocks);
}

/** A row without its report, small enough to keep for every commit. */
export interface RowSummary extends Omit<AuditRow, "report"> {
  summary: string;
  silenced: string[];
}

export function summaryOf({ report, ...row }: AuditRow): RowSummary {
  const silenced = (report.oldTests ?? []).filter(({ status }) => status === "silenced");
  return {
    ...row,
    summary: report.summary,
    silenced: silenced.map(({ file, name }) => `${file}: ${name}`),
  };
}

export function totalsOf(rows: RowSummary[]): AuditTotals {
  const kinds = {
    "caught": 0,
    "new-code": 0,
    "useless": 0,
    "untested": 0,
    "failing": 0,
    "undecided": 0,
    "no-code": 0,
  };
  const stoppedBy = { all: 0, useful: 0, any: 0 };
  for (const row of rows) {
    kinds[row.kind]++;
    for (const require of row.stoppedBy) stoppedBy[require]++;
  }
  return {
    commits: rows.length,
    kinds,
    stoppedBy,
    silenced: rows.reduce((sum, { silenced }) => sum + silenced.length, 0),
    otherDependencies: rows.filter(({ otherDependencies }) => otherDependencies.length > 0).length,
  };
}

/** An audit whose reports are read one at a time, so that memory does not grow with them. */
export interface AuditSource {
  head: AuditHead;
  summaries: RowSummary[];
  rows(): AsyncIterable<AuditRow> | Iterable<AuditRow>;
}
