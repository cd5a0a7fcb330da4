// A test's title as the source writes it, and the titles that it can become at run time.
import { field, type Node } from "../../../syntax/tree.ts";
import type { Registration } from "./calls.ts";
import { isFunction, piecesOf, textOf } from "./literals.ts";

/** Between a group's title and what it holds, in every name. */
export const JOINT = " › ";

export interface Title {
  text: string;
  /** A regular expression, unless the text is all that the title can be. */
  pattern?: string;
}

/** What `.each` fills in: `%s` and its kin, `$name.path`, `$0` and `$#`. */
const PLACEHOLDER = /%[sdifjoOpc#$%]|\$[\p{L}\d_#][\p{L}\d_.]*/u;

export function titleOf({ title, table, indirect }: Registration): Title {
  const node = title as Node;
  const ownName = isFunction(node) ? field(node, "name")?.text : undefined;
  if (isFunction(node)) return ownName ? { text: ownName } : { text: "(unnamed)", pattern: ".*" };
  const pieces = piecesOf(node).flatMap((piece) => {
    if (typeof piece !== "string") return [undefined];
    const fixed = table ? piece.split(PLACEHOLDER) : [piece];
    return fixed.flatMap((text, index) => index === 0 ? [text] : [undefined, text]);
  });
  const text = textOf(node);
  if (!table && !indirect && !pieces.includes(undefined)) return { text };
  const all = [...indirect ? [undefined] : [], ...pieces, ...indirect ? [undefined] : []]
    .filter((piece) => piece !== "");
  const pattern = all.filter((piece, index) => piece !== undefined || index === 0 || all[index - 1])
    .map((piece) => piece === undefined ? ".*" : escape(piece)).join("");
  return { text, pattern };
}

export function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** `open` says that unknown groups may lie around the titles. */
export function fullName(titles: Title[], open: boolean): { name: string; pattern?: string } {
  const name = titles.map(({ text }) => text).join(JOINT);
  if (!open && titles.every(({ pattern }) => pattern === undefined)) return { name };
  const parts = titles.map(({ text, pattern }) => pattern ?? escape(text));
  return { name, pattern: `^${open ? `(?:.*${JOINT})?` : ""}${parts.join(JOINT)}$` };
}
