// The words for hunks and mutants that the formats for people share.
import { count, shorten, someOf } from "../base/words.ts";
import type { HunkReport, MutantReport, MutationReport, Report } from "../model/report.ts";
import { isSurvivor } from "../model/score.ts";

export function survivorsIn({ mutation }: Report): MutantReport[] {
  return mutation?.mutants.filter(isSurvivor) ?? [];
}

const CONTEXT = 36;

/** A mutant on one line: what stands before it, what it takes out and puts in, and what follows. */
export function oneLineDiff(
  { file, line, column, endLine, endColumn, original, replacement }: MutantReport,
  { sources = {} }: Report,
): { before: string; original: string; replacement: string; after: string } {
  const lines = Object.hasOwn(sources, file) ? sources[file]!.split("\n") : [];
  const flat = (text: string): string => shorten(text.replace(/\s+/g, " "), 80);
  const before = (lines[line - 1] ?? "").slice(0, column - 1).trimStart();
  return {
    before: before.length > CONTEXT ? `…${before.slice(1 - CONTEXT).toWellFormed()}` : before,
    original: flat(original),
    replacement: flat(replacement),
    after: shorten((lines[endLine - 1] ?? "").slice(endColumn - 1).trimEnd(), CONTEXT),
  };
}

/** "9 killed, 2 survived; 14 more were left out by --max-mutants." */
export function tallyOf({ mutants, leftOut }: MutationReport): string {
  const statuses = ["killed", "timeout", "survived", "no-coverage", "unviable"];
  const silenced = mutants.filter(({ status }) => status === "skipped").length - leftOut;
  const parts = statuses
    .map((wanted) => ({
      amount: mutants.filter(({ status }) => status === wanted).length,
      word: wanted,
    }))
    .concat({ amount: silenced, word: "silenced" }, {
      amount: leftOut,
      word: "left out by --max-mutants",
    })
    .filter(({ amount }) => amount > 0);
  return `${count(mutants.length, "mutant")}: ${
    parts.map(({ amount, word }) => `${amount} ${word}`).join(", ")
  }.`;
}

/** What needs a reviewer's eye comes first. */
export function hunksByInterest({ hunks }: Report): HunkReport[] {
  const order = ["unguarded", "entangled", "guarded"];
  return hunks.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

export function linesOf({ line, endLine }: HunkReport): string {
  return endLine > line ? `${line}-${endLine}` : String(line);
}

/** Ends the sentence "Reverting it alone …". `quote` marks up a test's name. */
export function effectOf(
  { status, guardedBy }: HunkReport,
  quote: (name: string) => string,
): string {
  if (status === "unguarded") return "breaks no test";
  if (status === "entangled") return "breaks the build";
  return `breaks ${someOf(guardedBy.map((name) => quote(shorten(name, 80))), 2) || "the test run"}`;
}
