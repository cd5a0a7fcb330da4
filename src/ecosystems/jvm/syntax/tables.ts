// Where a parameterized Java test gets its rows from.
import type { Rows } from "../../../syntax/language.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";
import { annotationName, annotationsOf, argumentOf, strings } from "./annotations.ts";

/** The names of the methods and fields that supply a test's rows. Only strings refer to them. */
export function providersOf(test: Node): string[] {
  const byJUnit = annotationsOf(test, /^(Method|Field)Source$/).flatMap((source) => {
    const named = strings(source).flatMap((name) => name.split(/[.#]/).slice(-2));
    return named.length > 0 ? named : field(test, "name")!.text;
  });
  return [...byJUnit, ...strings(argumentOf(annotationsOf(test, /^Test$/)[0], "dataProvider"))];
}

/** Cases are named by their number, so a table counts only where it alone makes them all. */
export function tablesOf(test: Node): Node[] {
  const [source, ...others] = annotationsOf(test, /Sources?$/);
  if (!source || others.length > 0) return [];
  const table = annotationName(source) === "MethodSource" ? providedTable(test) : ownTable(source);
  return table ? [table] : [];
}

function ownTable(source: Node): Node | undefined {
  const [first] = childrenOf(field(source, "arguments"));
  if (annotationName(source) === "ValueSource") return field(first, "value");
  const isPlainCsv = annotationName(source) === "CsvSource" &&
    !argumentOf(source, "useHeadersInDisplayName");
  return isPlainCsv ? argumentOf(source, "value") : undefined;
}

function providedTable(test: Node): Node | undefined {
  const [name, ...others] = providersOf(test);
  const provider = childrenOf(test.parent).find((member) =>
    member.id !== test.id && field(member, "name")?.text === name
  );
  const body = others.length === 0 ? field(provider, "body") : undefined;
  const last = childrenOf(body).at(-1);
  const [returned] = last?.type === "return_statement" ? childrenOf(last) : [];
  // Rows that code puts together cannot be told apart, but an edit to that code is one to them.
  return returned && rowsOf(returned) ? returned : body;
}

const LIST_MAKER = /^((Int|Long|Double)?Stream\.of|List\.of|Arrays\.asList)$/;

export function rowsOf(node: Node): Rows | undefined {
  const isList = LIST_MAKER.test(`${field(node, "object")?.text}.${field(node, "name")?.text}`);
  const list = isList
    ? field(node, "arguments")
    : node.type === "array_creation_expression"
    ? field(node, "value")
    : node.type === "element_value_array_initializer"
    ? node
    : undefined;
  return list && { nodes: childrenOf(list), ordered: true };
}
