// Reduces code to what it means to a compiler, so that reformatting it is no change.
import type { Language } from "./language.ts";
import { isComment, type Node } from "./tree.ts";

/** What formatters add, drop and swap. The shape of the tree keeps their meaning. */
const PUNCTUATION = new Set([",", ";", '"', "'", "\n", "line_continuation"]);

/** Grammars give the escapes or fields in these a node each, but not the text between them. */
const LITERAL_TEXT = /string_content|string_literal$|^format_specifier$/;

/** The tokens and the shape of some code, without comments, layout and the nodes in `leaveOut`. */
export function fingerprint(
  nodes: Node[],
  language: Pick<Language, "isSignificantComment">,
  leaveOut: Node[] = [],
): string {
  const skipped = new Set(leaveOut.map((node) => node.id));
  const parts: string[] = [];
  // A stack, as generated code can nest deeper than calls may.
  const pending: (Node | string)[] = nodes.toReversed();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "string") {
      parts.push(node);
    } else if (skipped.has(node.id) || isLayout(node)) {
      continue;
    } else if (isComment(node)) {
      if (language.isSignificantComment?.(node)) parts.push(node.text.trim());
    } else if (node.childCount === 0 || LITERAL_TEXT.test(node.type)) {
      const text = node.text.replaceAll("\r\n", "\n");
      parts.push(/^string_(start|end)$/.test(node.type) ? text.replaceAll("'", '"') : text);
    } else {
      parts.push(`(${node.type}`);
      pending.push(")");
      for (const piece of piecesOf(node).toReversed()) pending.push(piece);
    }
  }
  return parts.join("\0");
}

/** The children, and any text that none of them holds, such as the number in CSS's `10px`. */
function piecesOf(node: Node): (Node | string)[] {
  const { text, startIndex } = node;
  const pieces: (Node | string)[] = [];
  let done = 0;
  const takeUpTo = (end: number): void => {
    const loose = text.slice(done, end).replace(/\\\r?\n/g, "").trim();
    if (loose !== "") pieces.push(loose);
  };
  for (const child of node.children) {
    if (!child) continue;
    takeUpTo(child.startIndex - startIndex);
    pieces.push(child);
    done = child.endIndex - startIndex;
  }
  takeUpTo(text.length);
  return pieces;
}

function isLayout(node: Node): boolean {
  return PUNCTUATION.has(node.type) ? !isTelling(node) : isDocstring(node);
}

/** Punctuation without which the tree has the same shape, and another meaning. */
function isTelling(mark: Node): boolean {
  if (mark.type !== ";" && mark.type !== ",") return false;
  const list = mark.parent!;
  // Rust's `[0; 3]` and `[0, 3]`.
  if (mark.type === ";") return /^(array_expression|token_tree)$/.test(list.type);
  // A hole in JavaScript's `[, b]`.
  if (/^array(_pattern)?$/.test(list.type)) return /^[[,]$/.test(mark.previousSibling!.type);
  // A tuple of one, as in Python's `(a,) = b`.
  return /^tuple_(pattern|type)$/.test(list.type) && list.namedChildCount === 1;
}

/** A Python string that stands alone, and runs no code. */
function isDocstring(node: Node): boolean {
  const string = node.type === "expression_statement" && node.childCount === 1 && node.firstChild;
  return !!string && string.firstChild?.type === "string_start" &&
    !string.children.some((part) => part?.type === "interpolation");
}
