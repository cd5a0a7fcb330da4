// Reads token trees: the arguments of macros and attributes, which the grammar leaves flat.
import { descendants, isComment, type Node } from "../../../syntax/tree.ts";

/** What lies between a token tree's brackets. */
export function tokensOf(tree: Node | undefined): Node[] {
  return (tree?.children ?? []).slice(1, -1)
    .filter((token): token is Node => !!token && !isComment(token));
}

/** The stretches between separators. */
export function rowsOfTokens(tokens: Node[], separator: string): Node[][] {
  const rows: Node[][] = [[]];
  for (const token of tokens) {
    if (token.type === separator) rows.push([]);
    else rows.at(-1)!.push(token);
  }
  return rows.filter((row) => row.length > 0);
}

/** Tokens read as items, each of which ends with a block or a semicolon. */
export function itemsOfTokens(tokens: Node[]): Node[][] {
  const items: Node[][] = [[]];
  for (const token of tokens) {
    items.at(-1)!.push(token);
    if (token.type === ";" || token.firstChild?.type === "{") items.push([]);
  }
  return items.filter((item) => item.length > 0);
}

/** The names that follow one of these keywords: `a` in `fn a`. */
export function namesAfter(tokens: Node[], keywords: string[]): string[] {
  return tokens.filter((token, index) =>
    isWord(token) && keywords.includes(tokens[index - 1]?.text ?? "")
  )
    .map(({ text }) => text);
}

export function isWord({ type }: Node): boolean {
  return type === "identifier" || type === "primitive_type";
}

export function stringIn(literal: Node): string {
  return descendants(literal, ["string_content", "escape_sequence"])
    .map(({ text }) => text === "\\\\" ? "\\" : text).join("");
}
