// Parses a large text quickly where one like it came before, as the two sides of a change do.
import type { Parser, Point, Tree } from "@vscode/tree-sitter-wasm";

/** A shorter text is parsed in a few milliseconds anyway. */
const SHORTEST_KEPT = 5_000;
/** In characters, of all the texts together. */
const MOST_KEPT = 1_000_000;
/** The length of the piece that is looked for, to find where two texts agree again. */
const ANCHOR = 100;

/** A stretch that two texts share, and what follows it in each. */
interface Step {
  same: string;
  removed: string;
  added: string;
}

export class ReusingParser {
  /** By their texts, oldest first. */
  readonly #kept = new Map<string, Tree>();

  constructor(private readonly parser: Parser) {}

  /** The caller deletes the tree. */
  parse(text: string): Tree {
    if (text.length < SHORTEST_KEPT) return this.parser.parse(text)!;
    const known = this.#kept.get(text);
    if (known) return known.copy();
    const tree = this.#fromSimilar(text) ?? this.parser.parse(text)!;
    this.#keep(text, tree.copy());
    return tree;
  }

  /** How a parser gets over a syntax error can depend on the old tree, so neither may have one. */
  #fromSimilar(text: string): Tree | undefined {
    for (const [before, kept] of this.#kept) {
      const steps = stepsBetween(before, text);
      const shared = steps.reduce((sum, { same }) => sum + same.length, 0);
      if (shared < text.length / 2 || kept.rootNode.hasError) continue;
      const old = edited(kept, steps);
      const tree = this.parser.parse(text, old)!;
      old.delete();
      if (!tree.rootNode.hasError) return tree;
      tree.delete();
      return undefined;
    }
  }

  #keep(text: string, tree: Tree): void {
    this.#kept.set(text, tree);
    let size = this.#kept.keys().reduce((sum, { length }) => sum + length, 0);
    for (const [oldest, kept] of this.#kept) {
      if (size <= MOST_KEPT) break;
      size -= oldest.length;
      this.#kept.delete(oldest);
      kept.delete();
    }
  }
}

/** Not the shortest way from one text to the other, but a quick one to find. */
function stepsBetween(before: string, after: string): Step[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const removed = before.slice(start, before.length - end);
  const added = after.slice(start, after.length - end);
  const middle = Math.floor(removed.length / 2);
  const found = middle < ANCHOR ? -1 : added.indexOf(removed.slice(middle, middle + ANCHOR));
  const between = found === -1 ? [{ same: "", removed, added }] : [
    ...stepsBetween(removed.slice(0, middle), added.slice(0, found)),
    ...stepsBetween(removed.slice(middle), added.slice(found)),
  ];
  const shared = (same: string): Step => ({ same, removed: "", added: "" });
  return [shared(before.slice(0, start)), ...between, shared(before.slice(before.length - end))];
}

function edited(original: Tree, steps: Step[]): Tree {
  const tree = original.copy();
  let [index, point] = [0, { row: 0, column: 0 }];
  for (const { same, removed, added } of steps) {
    const [startIndex, startPosition] = [index + same.length, pointAfter(point, same)];
    [index, point] = [startIndex + added.length, pointAfter(startPosition, added)];
    if (removed === added) continue;
    tree.edit({
      startIndex,
      startPosition,
      oldEndIndex: startIndex + removed.length,
      oldEndPosition: pointAfter(startPosition, removed),
      newEndIndex: index,
      newEndPosition: point,
    });
  }
  return tree;
}

function pointAfter({ row, column }: Point, text: string): Point {
  const lines = text.split("\n");
  const { length } = lines.at(-1)!;
  return { row: row + lines.length - 1, column: lines.length > 1 ? length : column + length };
}
