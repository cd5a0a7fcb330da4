// What an operator family is, and the ways in which it can rewrite a node.
import { shorten } from "../../base/words.ts";
import type { Omission } from "../../model/report.ts";
import type { Defect, Dialect, Swaps } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";

export interface Operator {
  name: string;
  /** The defects that it can put into this very node. */
  defects(node: Node, dialect: Dialect): Defect[];
}

/** A defect, with the family that made it and the node that it was asked about. */
export interface Candidate extends Defect {
  operator: string;
  site: Node;
  omitted?: Omission;
}

export function replace(node: Node, replacement: string, text = replacement): Defect {
  return { node, replacement, written: { node, text } };
}

/** Replaces a token by its entry in a table, if it has one. */
export function swap(token: Node | undefined, table: Swaps): Defect[] {
  const spelling = token?.text.replace(/\s+/g, " ") ?? "";
  return token && Object.hasOwn(table, spelling) ? [replace(token, table[spelling]!)] : [];
}

/** A table that swaps each pair both ways. A pair is two words with a slash between them. */
export function pairs(...list: string[]): Swaps {
  return Object.fromEntries(list.flatMap((pair) => {
    const [one, other] = pair.split("/");
    return [[one, other], [other, one]];
  }));
}

/** The line breaks of a node that `kept` does not have. */
export function lostBreaks(node: Node, kept = ""): string {
  return (node.text.match(/\r?\n/g) ?? []).slice(kept.split("\n").length - 1).join("");
}

/** Replaces an expression. Lost line breaks go inside parentheses. */
export function replaceValue(node: Node, replacement: string, text = replacement): Defect {
  const breaks = lostBreaks(node, text);
  return replace(node, replacement, breaks ? `(${text}${breaks})` : text);
}

/** Code as a sentence quotes it. */
export function quoted({ text }: Node): string {
  return `\`${shorten(text.replace(/\s+/g, " ").replaceAll("`", "'"), 50)}\``;
}
