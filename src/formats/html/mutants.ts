// The page's mutants: the survivors as one-line diffs, and all of them in Stryker's viewer.
import { extname } from "@std/path/posix";
import type { MutantStatus, MutationTestResult } from "mutation-testing-report-schema";
import { count, someOf } from "../../base/words.ts";
import type { MutantReport, Report } from "../../model/report.ts";
import { hintOn, oneLineDiff, tallyOf } from "../mutant_phrases.ts";
import { survivorsByInterest } from "../survivors.ts";
import { badge, type Content, Markup, markup, section } from "./markup.ts";

export function survivorsSection(report: Report): Content {
  const { leading, rest } = survivorsByInterest(report);
  const list = (mutants: MutantReport[]): Markup =>
    markup`<ul class="card rows">${mutants.map((mutant) => survivorRow(mutant, report))}</ul>`;
  return leading.length > 0 && section("Survivors", "defects that no test noticed", [
    list(leading),
    rest.length > 0 &&
    markup`<details><summary>${count(rest.length, "more survivor")}</summary>${
      list(rest)
    }</details>`,
  ]);
}

function survivorRow(mutant: MutantReport, report: Report): Markup {
  const { before, original, replacement, after } = oneLineDiff(mutant, report);
  return markup`<li>${badge(mutant.status, "warn")}<div class="title">
    <code class="edit">${before}<del>${original}</del>${
    replacement && markup`<span class="muted">→</span><ins>${replacement}</ins>`
  }${after}</code>
    <small>${mutant.file}:${mutant.line} · ${mutant.operator}</small>
    <small class="hint">${hintOn(mutant, (code) => `“${code}”`)}</small></div></li>\n`;
}

const STATUSES: Record<MutantReport["status"], MutantStatus> = {
  "killed": "Killed",
  "timeout": "Timeout",
  "survived": "Survived",
  "no-coverage": "NoCoverage",
  "unviable": "CompileError",
  "skipped": "Ignored",
};

/** The mutants in the form of `mutation-testing-report-schema`, for each file whose text we have. */
export function viewerData({ mutation, sources = {}, tool }: Report): MutationTestResult {
  const files = [...Map.groupBy(mutation?.mutants ?? [], ({ file }) => file)]
    .filter(([file]) => Object.hasOwn(sources, file))
    .map(([file, mutants]) => [file, {
      // The schema asks for it, but the viewer goes by the file's name.
      language: extname(file).slice(1),
      source: sources[file],
      mutants: mutants.map(viewerMutant),
    }]);
  const high = Math.ceil(mutation?.minScore ?? 80);
  return {
    schemaVersion: "2",
    thresholds: { high, low: mutation?.minScore == null ? 60 : high },
    framework: tool,
    files: Object.fromEntries(files),
  };
}

function viewerMutant(mutant: MutantReport): MutationTestResult["files"][string]["mutants"][0] {
  const { id, operator, replacement, status, killedBy, reason } = mutant;
  return {
    id,
    mutatorName: operator,
    replacement,
    status: STATUSES[status],
    // The viewer's own list of tests would show every test that killed nothing first as useless.
    ...killedBy.length > 0 && { description: `Noticed by ${someOf(killedBy)}` },
    ...reason && { statusReason: reason },
    location: {
      start: { line: mutant.line, column: mutant.column },
      end: { line: mutant.endLine, column: mutant.endColumn },
    },
  };
}

export function hasViewer(report: Report): boolean {
  return Object.keys(viewerData(report).files).length > 0;
}

export function viewerSection(report: Report): Content {
  if (!report.mutation?.mutants.length) return undefined;
  const data = viewerData(report);
  const missing = report.mutation.mutants.filter(({ file }) => !Object.hasOwn(data.files, file));
  // With no `<` in it, the data cannot end its element.
  const json = new Markup(JSON.stringify(data).replaceAll("<", "\\u003c"));
  return section("Mutants", tallyOf(report.mutation), [
    missing.length > 0 &&
    markup`<p class="muted">Not shown: ${count(missing.length, "mutant")} in files above 1 MB.</p>`,
    hasViewer(report) &&
    markup`<div class="card viewer"><mutation-test-report-app></mutation-test-report-app>
      <noscript>The viewer needs JavaScript.</noscript></div>
      <script type="application/json" id="mutants">${json}</script>`,
  ]);
}
