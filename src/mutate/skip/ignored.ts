// The comment `redgreen: ignore` silences a line, or the statement or block that starts there.
import type { Source } from "../../syntax/language.ts";
import { isComment, lastLineOf, lineOf, type Node } from "../../syntax/tree.ts";
import { enclosing, parentOf } from "../code/ancestry.ts";
import { isBlock, isKind } from "../code/kinds.ts";

/** Lines count from 1. */
export function ignoredLines({ text, root }: Source): Set<number> {
  const ignored = new Set<number>();
  for (const { index } of text.matchAll(/redgreen: ?ignore\b/g)) {
    const found = root.descendantForIndex(index)!;
    const comment = enclosing(found, isComment) ?? found;
    if (!isComment(comment)) continue;
    const lineStart = text.lastIndexOf("\n", comment.startIndex) + 1;
    const code = firstCodeFrom(root, text, lineStart);
    if (!code) continue;
    for (let line = lineOf(code); line <= endOfWhatStarts(code); line++) ignored.add(line);
  }
  return ignored;
}

/** The first token at or after an offset that is no comment and no annotation. */
function firstCodeFrom(root: Node, text: string, offset: number): Node | undefined {
  const visible = /\S/g;
  visible.lastIndex = offset;
  for (let match; (match = visible.exec(text));) {
    const token = root.descendantForIndex(match.index, match.index + 1)!;
    const isAside = (node: Node): boolean => isComment(node) || isKind(node, "annotation");
    const aside = enclosing(token, isAside) ?? (isAside(token) ? token : undefined);
    if (!aside) return token;
    visible.lastIndex = aside.endIndex;
  }
}

/** The last line of the widest construct that starts on this token's line. */
function endOfWhatStarts(token: Node): number {
  const line = lineOf(token);
  // In `} else {`, what starts is the branch after the brace.
  const next = token.type === "}" ? parentOf(token)?.nextNamedSibling : undefined;
  let node: Node | null = next && lineOf(next) === line ? next : token;
  let last = lineOf(node) === line ? lastLineOf(node) : line;
  for (; node && lineOf(node) === line && !isBlock(node); node = parentOf(node)) {
    last = Math.max(last, lastLineOf(node));
  }
  return last;
}
