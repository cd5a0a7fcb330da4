// A report with every kind of finding, in which all that a user could write tries to be markup.
import { errorReport } from "../../src/model/error_report.ts";
import type { MutantReport, Report, TestReport } from "../../src/model/report.ts";
import { assertValidReport } from "../support/valid_report.ts";

export const ATTACK = `</script><!--<script><img src=x onerror="alert('&amp;')">`;
export const FILE = "src/<b>a #1.js";
export const CHANGED_LINE = `  return a < b && \`${ATTACK}\`;`;
const SOURCE = ["// \u202eone", "function f(a, b) {", CHANGED_LINE, "}", "g();", "h();", ""];

function test(name: string, fields: Partial<TestReport>): TestReport {
  const place = { runner: "jest", file: "a.test.js", line: 3, loadsFix: null, cases: [] };
  const judgement = { verdict: "not-caught", red: null, reason: "passes", blocks: false } as const;
  return { ...place, ...judgement, name, role: "changed", ...fields };
}

function mutant(
  status: MutantReport["status"],
  original: string,
  replacement: string,
): MutantReport {
  const column = CHANGED_LINE.indexOf(original) + 1;
  const place = { file: FILE, line: 3, endLine: 3, column, endColumn: column + original.length };
  const killedBy = status === "killed" ? [ATTACK] : [];
  return {
    ...place,
    id: status,
    operator: "boundary",
    original,
    replacement,
    status,
    killedBy,
    reason: ATTACK,
  };
}

const caught = { verdict: "caught", red: "assertion", reason: ATTACK } as const;

export const HOSTILE_REPORT: Report = assertValidReport({
  ...errorReport("check", ""),
  outcome: "fail",
  summary: ATTACK,
  advice: ATTACK,
  error: null,
  warnings: [ATTACK],
  reproduce: ATTACK,
  tests: [
    test(ATTACK, { ...caught, cases: [{ ...caught, name: `row ${ATTACK}` }] }),
    test("[weak](https://example.invalid) {0}", { blocks: true }),
    test("guard", { role: "guard" }),
    test("bystander", { role: "context" }),
    test("broken", { verdict: "fails-with-fix", reason: "1 is not 2", blocks: true }),
  ],
  oldTests: [
    {
      runner: "jest",
      file: "a.test.js",
      line: 9,
      name: `old ${ATTACK}`,
      how: "snapshot",
      status: "updated",
      reason: ATTACK,
      blocks: false,
      successor: { file: "a.test.js", line: 3, name: ATTACK },
      expectation: { file: FILE, before: [`was ${ATTACK}`], after: ["is | 2"] },
    },
    {
      runner: "jest",
      file: "a.test.js",
      line: 20,
      name: "gone",
      how: "deleted",
      status: "silenced",
      reason: "1 is not 0",
      blocks: true,
    },
  ],
  diff: [
    { file: FILE, line: 3, endLine: 3, removed: [ATTACK], added: [CHANGED_LINE] },
    { file: FILE, line: 5, endLine: 5, removed: ["gone();"], added: [] },
    { file: "logo.png", line: 1, endLine: 1, removed: [], added: [] },
  ],
  sources: { [FILE]: SOURCE.join("\r\n") },
  hunks: [
    { file: FILE, line: 3, endLine: 3, status: "guarded", guardedBy: [ATTACK], reason: ATTACK },
    { file: FILE, line: 5, endLine: 5, status: "unguarded", guardedBy: [], reason: "" },
  ],
  mutation: {
    score: 50,
    mutants: [
      mutant("survived", "<", "<="),
      mutant("no-coverage", `\`${ATTACK}\``, `"${ATTACK}"`),
      mutant("killed", "&&", "||"),
      mutant("timeout", "a < b", "true"),
      mutant("unviable", "a < b", "false"),
      mutant("skipped", CHANGED_LINE.trim(), ""),
    ],
    baselineFailure: null,
    leftOut: 1,
    threshold: "baseline",
    minScore: null,
  },
});
