import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { stripAnsiCode } from "@std/fmt/colors";
import { annotationsFor } from "../../src/action/annotations.ts";
import { renderHtml } from "../../src/formats/html/page.ts";
import { renderMarkdown } from "../../src/formats/markdown.ts";
import { sarifOf } from "../../src/formats/sarif.ts";
import { renderText } from "../../src/formats/text.ts";
import { errorReport } from "../../src/model/error_report.ts";
import type { Report, TestReport } from "../../src/model/report.ts";
import { HOSTILE_REPORT } from "./hostile_report.ts";

function reportWith(...tests: Partial<TestReport>[]): Report {
  const usual: TestReport = {
    runner: "pytest",
    file: "a.py",
    line: 3,
    name: "test_a",
    role: "changed",
    verdict: "caught",
    red: "assertion",
    reason: "assert 1 == 2",
    blocks: false,
    loadsFix: null,
    cases: [],
  };
  const report = { ...errorReport("check", "Summary."), error: null, advice: "Do this." };
  return { ...report, outcome: "fail", tests: tests.map((test) => ({ ...usual, ...test })) };
}

const text = (report: Report) => renderText(report, { locate: (path) => path });

const AWKWARD = "a|b `c` <img src=x>\n::error::\x1b[2J@team";

Deno.test("text has the place, the failure, and ends with what to do next", () => {
  const lines = stripAnsiCode(text(reportWith({}))).trimEnd().split("\n");
  assert(lines.some((line) => /caught +a\.py:3 +test_a/.test(line)));
  assert(lines.some((line) => line.includes("assertion: assert 1 == 2")));
  assertEquals(lines.at(-1), "Next: Do this.");
});

Deno.test("names and messages cannot steer a terminal", () => {
  const shown = text(reportWith({ name: AWKWARD, reason: AWKWARD, file: AWKWARD }));
  assert(!shown.includes("\x1b[2J") && !/^\s*::/m.test(shown));
});

Deno.test("names and messages stay in their Markdown cell, as text", () => {
  const report = { ...reportWith({ name: AWKWARD, reason: AWKWARD }), summary: AWKWARD };
  const lines = renderMarkdown(report).split("\n");
  const rows = lines.filter((line) => line.startsWith("|"));
  assertEquals(rows.map((row) => row.split(/(?<!\\)\|/).length), [6, 6, 6]);
  assertStringIncludes(rows[2]!, "``a\\|b `c` <img src=x>\\n");
  assert(!/<img|@team/.test(lines.find((line) => line.startsWith("**"))!));
});

Deno.test("a long Markdown table keeps the tests that block the gate", () => {
  const tests = [...Array(80).fill({}), { name: "test_last", verdict: "not-caught", blocks: true }];
  const markdown = renderMarkdown(reportWith(...tests));
  assertStringIncludes(markdown, "test_last");
  assertStringIncludes(markdown, "31 more tests");
});

Deno.test("text names a row without what joins it to its test", () => {
  const row = (
    name: string,
  ) => ({ name, verdict: "caught", red: "assertion", reason: "" } as const);
  const cases = [row("tests::nets::case_1"), row("tests::nets::case_2")];
  const shown = stripAnsiCode(text(reportWith({ name: "tests::nets", cases })));
  assertStringIncludes(shown, " case_2");
});

Deno.test("every format shows an old test's failure, and both expectations", () => {
  const annotations = annotationsFor(HOSTILE_REPORT);
  const sarif = JSON.stringify(sarifOf(HOSTILE_REPORT));
  const shown = [
    text(HOSTILE_REPORT),
    renderMarkdown(HOSTILE_REPORT),
    renderHtml(HOSTILE_REPORT),
    sarif,
    JSON.stringify(annotations),
  ];
  for (const each of shown) {
    for (
      const words of [/silenced/, /1 is not 0/, /updated/, /was (<|&#60;)\/script/, /is \\?\| 2/]
    ) assertMatch(each, words);
  }
  assertEquals([annotations[0].title, annotations[0].line], ["redgreen: silenced", 1]);
});
