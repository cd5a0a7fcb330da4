// Reads calls and decorators.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

/** The last word of what an expression names or calls: `c` for `a.b.c(…)`. */
export function lastWord(node: Node | undefined): string {
  if (node?.type === "call") return lastWord(field(node, "function"));
  if (node?.type === "subscript") return lastWord(field(node, "value"));
  if (node?.type === "attribute") return lastWord(field(node, "attribute"));
  return node?.type === "identifier" ? node.text : "";
}

export function callsTo(node: Node, words: string[]): Node[] {
  return descendants(node, "call").filter((call) => words.includes(lastWord(call)));
}

/** The argument that is given by this keyword, or else at this position. */
export function argumentOf(call: Node, keyword: string, position = -1): Node | undefined {
  const given = childrenOf(field(call, "arguments"));
  const isNamed = ({ type }: Node): boolean => type === "keyword_argument";
  const named = given.find((each) => isNamed(each) && field(each, "name")?.text === keyword);
  return field(named, "value") ?? given.filter((each) => !isNamed(each))[position];
}

/** The function or class of a statement, without its decorators. */
export function undecorated(statement: Node): Node {
  return field(statement, "definition") ?? statement;
}

/** The expressions after each `@`. */
export function decoratorsOf(statement: Node): Node[] {
  if (statement.type !== "decorated_definition") return [];
  return childrenOf(statement).filter(({ type }) => type === "decorator")
    .flatMap((decorator) => childrenOf(decorator));
}

export function fixtureDecorator(statement: Node): Node | undefined {
  return decoratorsOf(statement).find((decorator) => /^(\w+_)?fixture$/.test(lastWord(decorator)));
}
