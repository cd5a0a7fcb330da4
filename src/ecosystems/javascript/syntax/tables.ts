// The tables that supply a test's cases, and their rows.
import type { Rows } from "../../../syntax/language.ts";
import { childrenOf, contains, descendants, field, type Node } from "../../../syntax/tree.ts";
import { isSubtest } from "./calls.ts";
import { argumentsOf, isFunction, keyOf, methodCall, unwrap } from "./literals.ts";

export function rowsOf(expression: Node): Rows | undefined {
  const node = unwrap(expression);
  const nodes = childrenOf(node);
  const isSpread = nodes.some(({ type }) => type === "spread_element");
  switch (node.type) {
    case "array":
      return { nodes, ordered: !isSpread };
    case "object":
      // Keys that are numbers come first, wherever they stand.
      return { nodes, ordered: !isSpread && !nodes.some((row) => /^[\d[]/.test(keyOf(row) ?? "")) };
    case "template_string":
      // No node spans a row, so the cells after the heading stand in for the rows.
      return isTagged(node) ? { nodes: nodes.slice(1), ordered: false } : undefined;
    case "new_expression":
    case "call_expression":
      return wrappedRows(node);
    case "statement_block":
      return {
        nodes: subtestsIn(node),
        ordered: subtestsIn(node).length === subtestCalls(node).length,
      };
    case "identifier":
      return namesFunction(node) ? { nodes: callsTo(node), ordered: false } : undefined;
  }
}

function isTagged(template: Node): boolean {
  return template.parent?.type === "call_expression";
}

function wrappedRows(node: Node): Rows | undefined {
  const wrapper = (field(node, "constructor") ?? field(node, "function"))!.text;
  const [inner] = /^(Map|Set|Object\.(freeze|entries|keys|values))$/.test(wrapper)
    ? argumentsOf(node)
    : [];
  return inner && rowsOf(inner);
}

function namesFunction(identifier: Node): boolean {
  const { parent } = identifier;
  return !!parent && field(parent, "name")?.id === identifier.id &&
    (isFunction(parent) || isFunction(field(parent, "value")));
}

/** The calls to a function, from anywhere else in its file. */
export function callsTo(name: Node): Node[] {
  return descendants(name.tree.rootNode, "call_expression").filter((call) =>
    field(call, "function")!.text === name.text && !contains(name.parent!, call)
  );
}

export interface Loop {
  /** Everything but the body. */
  head: Node[];
  table?: Node;
  body: Node;
}

/** A `for` statement, or a call of `forEach` or `map`. */
export function loopOf(node: Node): Loop | undefined {
  if (/^(for|for_in|while)_statement$/.test(node.type)) {
    const body = field(node, "body")!;
    const head = childrenOf(node).filter(({ id }) => id !== body.id);
    return { head, table: field(node, "right"), body };
  }
  const method = methodCall(node);
  const [callback] = method && /^(forEach|map|flatMap)$/.test(method.name) ? argumentsOf(node) : [];
  if (!method || !isFunction(callback)) return undefined;
  const parameters = field(callback, "parameters") ?? field(callback, "parameter")!;
  return {
    head: [method.object, parameters],
    table: method.object,
    body: field(callback, "body")!,
  };
}

const RESHAPING = /^(filter|map|flatMap|flat|slice|concat|sort|toSorted|reverse|toReversed)$/;

/** What lies behind `Object.entries(table)` or `table.filter(...)`. */
export function tablesBehind(expression: Node | undefined): Node[] {
  if (!expression) return [];
  const node = unwrap(expression);
  const method = methodCall(node);
  if (!method) return [node];
  if (/^(entries|keys|values)$/.test(method.name)) {
    return tablesBehind(method.object.text === "Object" ? argumentsOf(node)[0] : method.object);
  }
  // With two tables, nobody takes a row's position for its case's.
  return RESHAPING.test(method.name) ? [...tablesBehind(method.object), node] : [node];
}

/** The tables that a test goes through in its own body, and its subtests if it lists them. */
export function tablesWithin(callback: Node | undefined): Node[] {
  const body = field(callback, "body");
  if (!body) return [];
  const locals = descendants(body, "variable_declarator");
  const looped = descendants(body, ["for_in_statement", "call_expression"]).flatMap((node) => {
    const loop = loopOf(node);
    if (!loop) return [];
    const makesCases = subtestCalls(loop.body).length > 0;
    return tablesBehind(loop.table).flatMap((table) => {
      const local = locals.find((each) => field(each, "name")?.text === table.text);
      if (makesCases) return field(local, "value") ?? table;
      return table.type === "identifier" && !local ? table : [];
    });
  });
  return subtestsIn(body).length > 0 ? [body, ...looped] : looped;
}

/** The statements of a block that are nothing but a subtest. */
function subtestsIn(block: Node): Node[] {
  return childrenOf(block).filter((statement) =>
    statement.type === "expression_statement" && isSubtest(unwrap(childrenOf(statement)[0]!))
  );
}

function subtestCalls(node: Node): Node[] {
  return descendants(node, "call_expression").filter(isSubtest);
}
