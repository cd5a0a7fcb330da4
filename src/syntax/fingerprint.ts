// Reduces code to what it means to a compiler, so that reformatting it is no change.
import type { Tokens } from "./language.ts";
import { isComment, type Node } from "./tree.ts";

/** What formatters add, drop and swap. The shape of the tree keeps their meaning. */
const PUNCTUATION = new Set([",", ";", '"', "'", "\n"]);

/** Grammars give the escapes in these a node each, but not the text between them. */
const LITERAL_TEXT = /string_(content|literal)$/;

/** The tokens and the shape of some code, without comments, layout and the nodes in `leaveOut`. */
export function fingerprint(
  nodes: Node[],
  language: Tokens,
  leaveOut: Node[] = [],
): string {
  const skipped = new Set(leaveOut.map((node) => node.id));
  const parts: string[] = [];
  // A stack, as generated code can nest deeper than calls may.
  const pending: (Node | string)[] = nodes.toReversed();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "string") {
      parts.push(node);
    } else if (skipped.has(node.id) || isLayout(node, language)) {
      continue;
    } else if (isComment(node)) {
      if (language.isSignificantComment?.(node)) parts.push(node.text.trim());
    } else if (language.isWrapper?.(node)) {
      pending.push(...piecesOf(node).toReversed());
    } else {
      const token = tokenOf(node, language);
      parts.push(token?.replaceAll("\r\n", "\n") ?? `(${node.type}`);
      if (token !== undefined) continue;
      pending.push(")");
      for (const piece of piecesOf(node).toReversed()) pending.push(piece);
    }
  }
  return parts.join("\0");
}

/** The children, and any text that none of them holds, such as the number in `10px`. */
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

/** Undefined for a node that counts by its parts. */
function tokenOf(node: Node, language: Tokens): string | undefined {
  return language.tokenOf?.(node) ??
    (node.childCount === 0 || LITERAL_TEXT.test(node.type) ? node.text : undefined);
}

function isLayout(node: Node, language: Tokens): boolean {
  if (!PUNCTUATION.has(node.type)) return language.isLayout?.(node) ?? false;
  const isMark = node.type === "," || node.type === ";";
  return !(isMark && language.isSignificantMark?.(node, node.parent!));
}
