// The evidence block that an author pastes into a pull request.
import { count, shorten } from "../base/words.ts";
import type {
  CaseReport,
  MutantReport,
  OldTestReport,
  Outcome,
  Report,
  TestReport,
  Verdict,
} from "../model/report.ts";
import { code, codeBlock, prose, table } from "./markdown_text.ts";
import {
  effectOf,
  hintOn,
  hunksByInterest,
  linesOf,
  oneLineDiff,
  tallyOf,
} from "./mutant_phrases.ts";
import { isLost, notesOnOld, oldTestsByInterest, quotesFailure } from "./old_test_phrases.ts";
import {
  casesToList,
  commitsOf,
  environmentOf,
  groundsOf,
  notesOn,
  OUTCOME_WORDS,
  splitByInterest,
} from "./phrases.ts";
import { survivorsByInterest } from "./survivors.ts";

const OUTCOME_MARKS: Record<Outcome, string> = {
  "pass": "✅",
  "fail": "❌",
  "error": "⚠️",
  "no-tests": "⚠️",
  "nothing": "➖",
};

const VERDICT_MARKS: Record<Verdict, string> = {
  "caught": "✅",
  "needs-build": "🔧",
  "not-caught": "⚪",
  "fails-with-fix": "⚠️",
  "unstable": "⚠️",
  "did-not-run": "❔",
};

const MOST_TESTS = 50;
const MOST_CASES = 100;
const MOST_EXPECTATIONS = 10;
const MOST_GAPS = 50;

export function renderMarkdown(report: Report): string {
  const { outcome, change, error, reproduce, tool, workspaces = {} } = report;
  const blocks = [
    `### ${OUTCOME_MARKS[outcome]} redgreen: ${OUTCOME_WORDS[outcome].toLowerCase()}`,
    error ? codeBlock(error.message.split("\n"), "text") : `**${prose(report.summary)}**`,
    ...mutantBlocks(report),
    ...testBlocks(report.tests),
    ...oldTestBlocks(report),
    ...hunkBlocks(report),
    ...report.warnings.map((warning) => `> **Note:** ${prose(warning)}`),
    ...Object.entries(workspaces).map(([name, path]) => `Workspace ${name}: ${code(path)}`),
    outcome !== "pass" && report.advice && `**Next:** ${prose(report.advice)}`,
    change && `Judged ${prose(change.description)} (${commitsOf(change)}). To reproduce:`,
    reproduce && codeBlock([reproduce], "sh"),
    `<sub>redgreen ${tool.version} on ${prose(environmentOf(report.environment))}</sub>`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function testBlocks(tests: TestReport[]): string[] {
  const { listed, rest = "" } = splitByInterest(tests);
  if (listed.length === 0) return [rest];
  // Where the table is cut short, what blocks the gate must be in it.
  const shown = listed.length <= MOST_TESTS
    ? listed
    : listed.toSorted((a, b) => Number(b.blocks) - Number(a.blocks)).slice(0, MOST_TESTS);
  const rows = shown.map((test) => [
    `${test.blocks ? "❌" : VERDICT_MARKS[test.verdict]} ${test.verdict}`,
    [code(shorten(test.name, 200)), ...notesOn(test).map((note) => `(${note})`)].join(" "),
    code(`${test.file}:${test.line}`),
    groundsCell(test),
  ]);
  return [
    table(["Verdict", "Test", "Where", "Why"], rows),
    leftOut(listed.length - shown.length, "tests"),
    rest,
    ...caseBlocks(shown.flatMap(casesToList)),
  ];
}

function caseBlocks(cases: CaseReport[]): string[] {
  if (cases.length === 0) return [];
  const rows = cases.slice(0, MOST_CASES).map((each) => [
    `${VERDICT_MARKS[each.verdict]} ${each.verdict}`,
    code(shorten(each.name, 200)),
    groundsCell(each),
  ]);
  return [
    "<details><summary>Each case</summary>",
    table(["Verdict", "Case", "Why"], rows),
    leftOut(cases.length - MOST_CASES, "cases"),
    "</details>",
  ];
}

function oldTestBlocks(report: Report): string[] {
  const all = oldTestsByInterest(report);
  const shown = all.slice(0, MOST_TESTS);
  const rows = shown.map((test) => [
    `${test.blocks ? "❌" : isLost(test) ? "⚠️" : "ℹ️"} ${test.status}`,
    `${code(shorten(test.name, 200))} (${prose(notesOnOld(test).join("; "))})`,
    code(`${test.file}:${test.line}`),
    (quotesFailure(test) ? code : prose)(shorten(test.reason, 240)),
  ]);
  return all.length === 0 ? [] : [
    table(["Status", "Test of the base", "Where it was", "On the new code"], rows),
    leftOut(all.length - shown.length, "old tests"),
    ...shown.filter(({ expectation }) => expectation).slice(0, MOST_EXPECTATIONS).flatMap(
      expectationBlocks,
    ),
  ];
}

function expectationBlocks({ name, expectation }: OldTestReport): string[] {
  const { file, before, after } = expectation!;
  const cell = (line: string | undefined): string => line?.trim() ? code(line.trim()) : "";
  const rows = Array.from(
    { length: Math.max(before.length, after.length) },
    (_, index) => [cell(before[index]), cell(after[index])],
  );
  return [
    `What ${code(shorten(name, 200))} expects, in ${code(file)}:`,
    table(["Before", "Now"], rows),
  ];
}

function mutantBlocks(report: Report): string[] {
  if (!report.mutation?.mutants.length) return [];
  const { leading, rest } = survivorsByInterest(report);
  const cellsOf = (mutant: MutantReport): string[] => {
    const { before, original, replacement, after } = oneLineDiff(mutant, report);
    const mutated = `${before}${replacement}${after}`.trim();
    return [
      mutant.status,
      code(`${mutant.file}:${mutant.line}`),
      `${code(`${before}${original}${after}`)} → ${mutated ? code(mutated) : "removed"}`,
      hintOn(mutant, code, prose),
    ];
  };
  const tableOf = (mutants: MutantReport[]): string =>
    table(["Mutant", "Where", "No test notices", "What is missing"], mutants.map(cellsOf));
  return [
    leading.length > 0 ? tableOf(leading) : "",
    ...rest.length === 0 ? [] : [
      `<details><summary>${count(rest.length, "more survivor")}</summary>`,
      tableOf(rest.slice(0, MOST_GAPS)),
      leftOut(rest.length - MOST_GAPS, "survivors"),
      "</details>",
    ],
    prose(tallyOf(report.mutation)),
  ];
}

function hunkBlocks(report: Report): string[] {
  const marks = { guarded: "✅", unguarded: "⚪", entangled: "🔧" };
  const items = hunksByInterest(report).slice(0, MOST_GAPS).map((hunk) => {
    const place = code(`${hunk.file}:${linesOf(hunk)}`);
    return `- ${marks[hunk.status]} Reverting ${place} alone ${effectOf(hunk, code)}.`;
  });
  return [items.join("\n"), leftOut(report.hunks.length - MOST_GAPS, "hunks")];
}

function groundsCell(judged: TestReport | CaseReport): string {
  const isQuoted = ["caught", "needs-build", "fails-with-fix"].includes(judged.verdict);
  return (isQuoted ? code : prose)(shorten(groundsOf(judged), 240));
}

function leftOut(amount: number, what: string): string {
  return amount > 0 ? `The JSON report has ${amount} more ${what}.` : "";
}
