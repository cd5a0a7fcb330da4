// Changes the text of code and keeps what it does, to find the tests that go by the text.
import type { LineDiff, LineRange } from "../git/diff.ts";
import type { SourceTextHabits } from "./language.ts";
import { type Node, nodesAround } from "./tree.ts";

/** Inside these, a space or a comment would become part of a value. */
const VERBATIM =
  /string|heredoc|nowdoc|symbol|template|regex|jsx|token_tree|comment|^attribute_item$|^char/;
/** Unless `spacesMatter`, a space before one of these changes nothing. */
const MARKS = new Set("()[],.:;=");

interface Insertion {
  at: number;
  text: string;
}

/** The code with the tokens on these lines set further apart, as no formatter would leave them. */
export function respaced(
  text: string,
  root: Node,
  lines: LineRange[],
  habits: SourceTextHabits,
): string {
  return withInsertions(text, lines.flatMap((range) => spacesIn(root, text, range, habits)));
}

/**
 * The code in the guise of another version: where they differ, the other's lines are there as
 * comments, and its own are respaced. Each diff leads from `text` to `guise`.
 */
export function disguised(
  text: string,
  root: Node,
  guise: string,
  diffs: LineDiff[],
  habits: SourceTextHabits,
): string {
  const guiseLines = guise.split(/\r?\n/);
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const startOf = (row: number): number => starts[row] ?? text.length;

  const commentFor = (own: LineRange, lines: string[]): Insertion => {
    const isOneForOne = own.end - own.start === 1 && lines.length === 1;
    // A function's text holds only the comments within it, and it may start on this very line.
    if (isOneForOne && fitsInBlock(lines, habits)) {
      const differs = [...lines[0]!].findIndex((each, at) =>
        each !== text[startOf(own.start) + at]
      );
      const at = Math.min(startOf(own.start) + Math.max(differs, 0), startOf(own.end) - 1);
      const token = verbatimAround(root, at) ?? root.descendantForIndex(at, at + 1);
      const isWithin = token && (token.childCount === 0 || VERBATIM.test(token.type));
      return { at: isWithin ? token.startIndex : at, text: ` ${blockComment(lines)} ` };
    }
    let row = Math.min(own.start + 1, own.end);
    for (let around; (around = verbatimAround(root, startOf(row)));) {
      row = around.startPosition.row;
    }
    const at = startOf(row);
    return {
      at,
      text: `${at > 0 && text[at - 1] !== "\n" ? "\n" : ""}${asComment(lines, habits)}`,
    };
  };

  return withInsertions(
    text,
    diffs.flatMap(({ base: own, head: other }) => [
      ...other.end > other.start ? [commentFor(own, guiseLines.slice(other.start, other.end))] : [],
      ...spacesIn(root, text, own, habits),
    ]),
  );
}

/** Whole lines that hold these, and no code. */
export function asComment(lines: string[], habits: SourceTextHabits): string {
  if (fitsInBlock(lines, habits)) return `${blockComment(lines)}\n`;
  // The indent keeps it in its block, for tools that go by that.
  return lines.map((line) => `${/^\s*/.exec(line)![0]}${habits.lineComment} ${line}\n`).join("");
}

function fitsInBlock(lines: string[], { hasBlockComments }: SourceTextHabits): boolean {
  return hasBlockComments && !lines.some((line) => line.includes("*/") || line.includes("/*"));
}

/** The mark asks a transpiler to keep it. */
function blockComment(lines: string[]): string {
  return `/* @preserve ${lines.join("\n")} */`;
}

function verbatimAround(root: Node, at: number): Node | undefined {
  return nodesAround(root.descendantForIndex(at, at + 1))
    .findLast(({ type, startIndex, endIndex }) =>
      VERBATIM.test(type) && startIndex < at && at < endIndex
    );
}

function spacesIn(
  root: Node,
  text: string,
  { start, end }: LineRange,
  { spacesMatter }: SourceTextHabits,
): Insertion[] {
  const tokens: Node[] = [];
  for (const waiting = [root]; waiting.length > 0;) {
    const node = waiting.pop()!;
    if (node.endPosition.row < start || node.startPosition.row >= end) continue;
    if (node.childCount === 0 || VERBATIM.test(node.type)) tokens.push(node);
    else for (const child of node.children.toReversed()) if (child) waiting.push(child);
  }
  return tokens.filter((token, index) => {
    const isFirstOnLine = tokens[index - 1]?.endPosition.row !== token.startPosition.row;
    return !isFirstOnLine &&
      (text[token.startIndex - 1] === " " || (!spacesMatter && MARKS.has(token.type)));
  }).map(({ startIndex }) => ({ at: startIndex, text: " " }));
}

function withInsertions(text: string, insertions: Insertion[]): string {
  const sorted = insertions.toSorted((a, b) => a.at - b.at);
  const pieces = sorted.map(({ at, text: added }, index) =>
    text.slice(sorted[index - 1]?.at ?? 0, at) + added
  );
  return pieces.join("") + text.slice(sorted.at(-1)?.at ?? 0);
}
