// The tokens of some code, as far as they show what it is given.
import { isComment, type Node } from "./tree.ts";

export interface Token {
  text: string;
  isValue: boolean;
}

/** The grammars agree well enough on what they call a literal. */
const LITERAL = /string|integer|float|number|_literal$|^(true|false|null|none|nil)$/;

/** Each literal is one token. */
export function tokensIn(node: Node): Token[] {
  if (isComment(node)) return [];
  const isValue = node.isNamed && LITERAL.test(node.type) && !/composite|func/.test(node.type);
  if (isValue || node.childCount === 0) return [{ text: node.text.replaceAll("'", '"'), isValue }];
  return node.children.flatMap((child) => child ? tokensIn(child) : []);
}

/** Its literals, or where it has none, its names. */
export function valuesIn(node: Node): string[] {
  const words = tokensIn(node).filter(({ text, isValue }) => isValue || /^\w/.test(text));
  const literals = words.filter(({ isValue }) => isValue);
  return (literals.length > 0 ? literals : words).map(({ text }) => text);
}
