// The page's view of the fix: each hunk in its surroundings, marked with what guards it.
import { count } from "../../base/words.ts";
import type { DiffHunk, HunkReport, Report } from "../../model/report.ts";
import { effectOf } from "../mutant_phrases.ts";
import { survivorsIn } from "../survivors.ts";
import { badge, type Content, type Markup, markup, section, type Tone } from "./markup.ts";

const CONTEXT_LINES = 3;
/** A lock file or a data file would otherwise bury the rest. */
const MOST_LINES = 300;

const TONES: Record<HunkReport["status"], Tone> = {
  guarded: "good",
  unguarded: "warn",
  entangled: "quiet",
};

export function diffSection(report: Report): Content {
  const files = [...Map.groupBy(report.diff ?? [], ({ file }) => file)];
  const note = report.hunks.length > 0 && "each hunk reverted alone";
  return files.length > 0 &&
    section("The fix", note, files.map(([file, hunks]) => fileCard(file, hunks, report)));
}

function fileCard(file: string, hunks: DiffHunk[], report: Report): Markup {
  const { sources = {} } = report;
  const lines = Object.hasOwn(sources, file)
    ? sources[file]!.replace(/\r?\n$/, "").split(/\r?\n/)
    : [];
  const survivors = Map.groupBy(
    survivorsIn(report).filter((mutant) => mutant.file === file),
    ({ line }) => line,
  );
  const context = (from: number, before: number): Markup[] =>
    lines.slice(from - 1, before - 1).map((text, index) => row("context", from + index, text));
  const addedRow = (text: string, line: number): Markup =>
    row("added", line, text, survivors.has(line) && count(survivors.get(line)!.length, "survivor"));

  let shownBefore = 1;
  const bodies = hunks.map((hunk, index) => {
    const { line, removed, added } = hunk;
    const end = line + added.length;
    // A removal from the end of a file points at the line before it, like one just above that line.
    const reach = added.length === 0 && line >= lines.length ? 0 : CONTEXT_LINES;
    const from = Math.max(shownBefore, line - reach);
    const skips = index > 0 && from > shownBefore;
    shownBefore = Math.max(end, Math.min(end + reach, hunks[index + 1]?.line ?? Infinity));
    return markup`${skips && noteRow("⋯")}${context(from, line)}${verdictRow(hunk, report)}${
      capped(removed.map((text) => row("removed", undefined, text)))
    }${capped(added.map((text, offset) => addedRow(text, line + offset)))}${
      removed.length + added.length === 0 && noteRow("A binary file, a new name or a new mode.")
    }${context(end, shownBefore)}`;
  });
  const total = (side: "added" | "removed"): number =>
    hunks.reduce((sum, hunk) => sum + hunk[side].length, 0);
  // Where hunks were tried, a file with none holds only comments, prose or formatting.
  const isOpen = report.hunks.length === 0 || report.hunks.some((hunk) => hunk.file === file);
  return markup`<details class="card file" ${isOpen && "open"}><summary><code>${file}</code>
    <small>+${total("added")} −${total("removed")}</small></summary>
    <table class="diff">${bodies}</table></details>\n`;
}

function row(kind: string, line: number | undefined, text: string, remark?: Content): Markup {
  return markup`<tr class="${kind}"><th>${line}</th><td><code>${text}</code>${
    remark && markup`<span class="remark">${remark}</span>`
  }</td></tr>\n`;
}

function noteRow(note: string): Markup {
  return markup`<tr class="note"><th></th><td>${note}</td></tr>\n`;
}

function capped(rows: Markup[]): Content {
  const more = rows.length - MOST_LINES;
  return [rows.slice(0, MOST_LINES), more > 0 && noteRow(`${count(more, "more line")} not shown.`)];
}

function verdictRow({ file, line }: DiffHunk, { hunks }: Report): Content {
  const hunk = hunks.find((tried) => tried.file === file && tried.line === line);
  if (!hunk) {
    return hunks.length > 0 &&
      markup`<tr class="hunk"><td colspan="2">${badge("not tried", "quiet")}</td></tr>\n`;
  }
  return markup`<tr class="hunk"><td colspan="2">${badge(hunk.status, TONES[hunk.status])}
    Reverting this alone ${effectOf(hunk, (name) => `“${name}”`)}.
    ${
    hunk.status === "entangled" && markup`<span class="reason">${hunk.reason}</span>`
  }</td></tr>\n`;
}
