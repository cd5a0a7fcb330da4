// The words for hunks and mutants that the formats for people share.
import { count, shorten, someOf } from "../base/words.ts";
import type { HunkReport, MutantReport, MutationReport, Report } from "../model/report.ts";
import { OVER_THE_BUDGET } from "../model/score.ts";

/** What a survivor's test would need, and where to start. `quote` marks up code and names. */
export function hintOn(
  { reason, input, differs, nearest }: MutantReport,
  quote: (code: string) => string = (code) => `\`${code}\``,
  plain: (words: string) => string = (words) => words,
): string {
  const needed = input?.split("`").map((part, index) => (index % 2 ? quote : plain)(part)).join("");
  const gap = reason
    ? plain(`${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`)
    : needed && differs === undefined
    ? `Try a test with ${needed}.`
    : needed &&
      (differs ? `A test has ${needed}, and passes either way.` : `No test has ${needed}.`);
  return [gap, nearest && `Nearest test: ${quote(shorten(nearest, 100))}.`].filter(Boolean).join(
    " ",
  );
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

/** "25 mutants: 9 killed, 2 survived, 14 left out by --max-mutants. --all-mutants adds 3 logging." */
export function tallyOf({ mutants, omitted = {} }: MutationReport): string {
  const order = ["killed", "timeout", "survived", "no-coverage", "unviable", "skipped"];
  const byWord = Map.groupBy(
    mutants.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status)),
    ({ status, reason }) =>
      status !== "skipped"
        ? status
        : reason === OVER_THE_BUDGET
        ? "left out by --max-mutants"
        : reason,
  );
  const parts = [...byWord].map(([word, { length }]) => `${length} ${word}`);
  const others = Object.entries(omitted).map(([reason, amount]) => `${amount} ${reason}`);
  return `${count(mutants.length, "mutant")}: ${parts.join(", ")}.` +
    (others.length > 0 ? ` --all-mutants adds ${others.join(", ")}.` : "");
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
