// The tables that give a Python test its cases.
import type { Rows } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { argumentOf, callsTo, lastWord } from "./calls.ts";

const COLLECTIONS = ["list", "tuple", "expression_list", "dictionary", "set"];

export function rowsOf(node: Node): Rows | undefined {
  if (!COLLECTIONS.includes(node.type)) return undefined;
  const nodes = childrenOf(node);
  return { nodes, ordered: node.type !== "set" && !nodes.some(({ type }) => /splat/.test(type)) };
}

/** Decorators of parameterized, ddt and absl: they make a method for each row, named after it. */
export function makesMethods(decorator: Node): boolean {
  return /^(expand|i?data|(file|named)_data|(named_)?parameters)$/.test(lastWord(decorator));
}

/** `decorators` are the test's own and those of its classes. */
export function tablesOf(test: Node, decorators: Node[]): Node[] {
  const given = decorators.flatMap((decorator) => {
    if (lastWord(decorator) === "expand") return argumentOf(decorator, "input", 0) ?? [];
    if (lastWord(decorator) !== "parametrize") return [];
    const ids = argumentOf(decorator, "ids");
    return [argumentOf(decorator, "argvalues", 1) ?? [], ids && rowsOf(ids) ? ids : []].flat();
  });
  // To search the syntax of each test takes long in a file that has a thousand.
  const loops = /\b(subTest|test)\b/.test(test.text) ? descendants(test, "for_statement") : [];
  const looped = loops
    .filter((loop) => callsTo(loop, ["subTest", "test"]).length > 0)
    .flatMap((loop) => field(loop, "right") ?? []);
  return [
    ...given.flatMap(sourcesOf),
    ...looped.flatMap(sourcesOf).map((table) => localValue(test, table) ?? table),
  ];
}

/** Looks through what only passes rows on. */
function sourcesOf(table: Node): Node[] {
  const word = lastWord(table);
  if (table.type === "parenthesized_expression") return childrenOf(table).flatMap(sourcesOf);
  if (table.type === "binary_operator" && field(table, "operator")?.text === "+") {
    return childrenOf(table).flatMap(sourcesOf);
  }
  if (table.type === "attribute" && /^(self|cls)$/.test(field(table, "object")!.text)) {
    return [field(table, "attribute")!];
  }
  const inner = table.type !== "call"
    ? undefined
    : /^(items|values|keys)$/.test(word)
    ? field(field(table, "function"), "object")
    : /^(enumerate|list|tuple)$/.test(word) && argumentOf(table, "iterable", 0);
  return inner ? sourcesOf(inner) : [table];
}

/** The value of a variable that the test sets once and reads once. */
function localValue(test: Node, name: Node): Node | undefined {
  if (name.type !== "identifier") return undefined;
  const mentions = descendants(test, "identifier").filter(({ text }) => text === name.text);
  const assignment = mentions.length === 2 ? mentions[0]!.parent : undefined;
  return assignment?.type === "assignment" ? field(assignment, "right") : undefined;
}
