// Tells the code that runs as a test file loads from the code that it calls.
import type { Declaration } from "../../../syntax/language.ts";
import { contains, type Node, nodesAround } from "../../../syntax/tree.ts";
import { isFunction } from "./literals.ts";

/** The node at a place in a stack. Without a column that fits, the first on its line. */
export function nodeAt(root: Node, line: number, column: number): Node {
  const text = root.text.split("\n")[line - 1 - root.startPosition.row] ?? "";
  const start = text.length - text.trimStart().length;
  const fits = start < column && column <= text.trimEnd().length;
  const from = { row: line - 1, column: fits ? column - 1 : start };
  return root.descendantForPosition(from, { ...from, column: from.column + 1 }) ?? root;
}

/** Whether every function around a node is there to register tests, as a `describe` body is. */
export function runsOnLoading(node: Node, declarations: Declaration[]): boolean {
  const tests = declarations.filter(({ kind }) => kind === "test");
  return nodesAround(node).filter((each) => each.isNamed && isFunction(each))
    .every((body) => tests.some(({ nodes }) => contains(body, nodes[0]!)));
}

/** The innermost statement that holds a node, or else the root. */
export function statementAround(node: Node): Node {
  const isStatement = /_(statement|declaration)$/.test(node.type);
  return isStatement || !node.parent ? node : statementAround(node.parent);
}
