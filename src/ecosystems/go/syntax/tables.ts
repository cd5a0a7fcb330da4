// Where a Go test gets its cases from: tables that it loops over, subtests, and fuzz seeds.
import type { Rows } from "../../../syntax/language.ts";
import { childrenOf, contains, descendants, field, type Node } from "../../../syntax/tree.ts";
import { localsIn, namesDeclaredBy } from "./names.ts";

export function tablesOf(test: Node): Node[] {
  const body = field(test, "body");
  if (!body) return [];
  const makers = caseMakersIn(body);
  // A test that makes no cases itself checks its rows in place, or hands them to a helper.
  const tables = descendants(body, "range_clause")
    .filter(({ parent }) => makers.length === 0 || makers.some((call) => contains(parent!, call)))
    .map((clause) => valueOf(field(clause, "right")!, test));
  const distinct = [...new Map(tables.map((table) => [table.id, table])).values()];
  return casesWrittenOut(body).length > 0 ? [...distinct, body] : distinct;
}

export function rowsOf(node: Node): Rows | undefined {
  if (node.type === "block") return { nodes: casesWrittenOut(node), ordered: true };
  if (node.type !== "composite_literal") return undefined;
  const nodes = childrenOf(field(node, "body"));
  const isKeyed = nodes.some(({ type }) => type === "keyed_element");
  return { nodes, ordered: !isKeyed && field(node, "type")?.type !== "map_type" };
}

/** The statements of a function that each make one case, leaving out those that hold a table. */
function casesWrittenOut(body: Node): Node[] {
  const statements = childrenOf(body)
    .flatMap((child) => child.type === "statement_list" ? childrenOf(child) : child);
  return statements.filter((statement) =>
    statement.type === "expression_statement" && makesCase(statement.firstNamedChild!) &&
    !descendants(statement, "range_clause").some(({ parent }) => caseMakersIn(parent!).length > 0)
  );
}

function caseMakersIn(node: Node): Node[] {
  return descendants(node, "call_expression").filter(makesCase);
}

/** `t.Run(name, f)` on the test's own parameter or receiver, or `f.Add(seed)`. */
function makesCase(call: Node): boolean {
  const callee = field(call, "function");
  const method = field(callee, "field")?.text;
  if (method !== "Run" && method !== "Add") return false;
  for (let outer = call.parent; outer; outer = outer.parent) {
    const [parameter] = childrenOf(field(outer, "receiver") ?? field(outer, "parameters"));
    if (!parameter || field(parameter, "name")?.text !== field(callee, "operand")?.text) continue;
    const type = field(parameter, "type")?.text ?? "";
    return method === "Add" ? /\bF$/.test(type) : /\bT$/.test(type) || !!field(outer, "receiver");
  }
  return false;
}

/** What a local variable was defined as. Any other expression stands for itself. */
function valueOf(expression: Node, test: Node): Node {
  const at = expression.startIndex;
  const name = localsIn(test)
    .findLast(({ name, from, to }) => name.text === expression.text && from <= at && at < to)?.name;
  if (!name) return expression;
  const declaration = name.parent!.type === "expression_list" ? name.parent!.parent! : name.parent!;
  const values = childrenOf(field(declaration, "right") ?? field(declaration, "value"));
  const value = values[namesDeclaredBy(declaration).findIndex(({ id }) => id === name.id)];
  return value && declaration.type !== "range_clause" ? value : declaration;
}
