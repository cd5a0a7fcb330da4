// report.md: the Markdown report, with links to all that it rests on.
import { commandLine } from "../../base/shell.ts";
import { shorten, someOf } from "../../base/words.ts";
import type { Report } from "../../model/report.ts";
import { renderMarkdown } from "../markdown.ts";
import { code, table } from "../markdown_text.ts";
import {
  type CodeState,
  type CommandRecord,
  type EvidenceIndex,
  FILES,
  type ObservationRecord,
  PATHS,
  type RunRecord,
  SIDES,
  type TestRecord,
} from "./format.ts";

export function renderPage(
  report: Report,
  index: EvidenceIndex,
  runs: Map<string, RunRecord>,
  tests: TestRecord[],
): string {
  const blocks = [
    renderMarkdown(report).trimEnd(),
    ...section(
      "What each run showed",
      ["Case", "With the fix", "Without it"],
      tests.flatMap(caseRows),
    ),
    ...section(
      "Runs",
      ["Run", "Command", "Exit", "Logs"],
      index.runs.flatMap((name) => runRows(name, runs.get(name)!)),
    ),
    ...section("Code", ["State", "Tree", "Files", "Difference"], index.code.map(stateRow)),
    `Written at ${index.finished}. ${code("redgreen verify")} checks this folder against ` +
    `${link(FILES.checksums)}, and the verdicts in ${link(FILES.report)} against the results.`,
  ];
  return `${blocks.join("\n\n")}\n`;
}

function section(title: string, headings: string[], rows: string[][]): string[] {
  return rows.length === 0 ? [] : [`### ${title}`, table(headings, rows)];
}

function caseRows({ cases }: TestRecord): string[][] {
  return cases.map((each) => [
    code(shorten(each.name, 200)),
    ...SIDES.map((side) => each[side].map(sighting).join(", ") || "not run"),
  ]);
}

function sighting(seen: ObservationRecord): string {
  const text = seen.status === "failed"
    ? `failed (${seen.kind})`
    : seen.status === "passed"
    ? "passed"
    : "no result";
  return seen.run ? `${text} in ${link(PATHS.results(seen.run), seen.run)}` : text;
}

function runRows(name: string, { commands, edited }: RunRecord): string[][] {
  const heading = `${link(PATHS.run(name), name)} (${link(PATHS.results(name), "results")})` +
    (edited.length > 0 ? `, which changed ${code(someOf(edited))}` : "");
  if (commands.length === 0) return [[heading, "", "", ""]];
  return commands.map((command, index) => [
    index === 0 ? heading : "",
    code(shorten(commandLine(command.argv), 200)),
    endOf(command),
    (["stdout", "stderr"] as const).map((log) => link(PATHS.log(name, command[log]), log))
      .join(", "),
  ]);
}

function endOf({ timedOut, signal, exitCode }: CommandRecord): string {
  return timedOut ? "timed out" : signal ?? String(exitCode);
}

function stateRow({ name, tree, over = "base" }: CodeState): string[] {
  const difference = name === "base" ? "" : link(PATHS.diff(name), `from ${over}`);
  return [name, code(tree), link(PATHS.list(name), "list"), difference];
}

function link(path: string, text = path): string {
  return `[${text}](${path})`;
}
