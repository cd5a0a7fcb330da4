// How defects are written in JavaScript, and in TypeScript, where they may have to pass a type check.
import { parentOf } from "../../../mutate/code/ancestry.ts";
import { operationsOf } from "../../../mutate/code/expressions.ts";
import { onlyArgument } from "../../../mutate/operators/call.ts";
import { emptied, onlyQuotes } from "../../../mutate/operators/empty.ts";
import { lostBreaks, replace, replaceValue } from "../../../mutate/operators/operator.ts";
import { isReturned } from "../../../mutate/operators/returned_value.ts";
import type { Defect, OwnDefects } from "../../../syntax/dialect.ts";
import { field, type Node } from "../../../syntax/tree.ts";

const EMPTY = new Map([["array", "[]"], ["object", "{}"]]);

export function defectsFor({ typed }: { typed: boolean }): OwnDefects {
  const nothing = typed ? "undefined as any" : "undefined";
  return {
    range: () => [],
    emptyCollection: (node) => isExports(node) ? [] : emptied(node, EMPTY),
    optional: (node) => withoutCare(node, typed ? "!" : ""),
    returnedValue: (node) => isReturned(node) ? [replaceValue(node, "undefined", nothing)] : [],
    emptyString: (node) => parentOf(node)!.type === "jsx_attribute" ? [] : onlyQuotes(node),
    withoutCall: onlyArgument,
    withoutStatement: (node) => replace(node, "", `;${lostBreaks(node)}`),
    unambiguous: (defect) => defect,
  };
}

/** Without its exports a module fails whatever loads it, which says nothing of the tests. */
function isExports(node: Node): boolean {
  return field(parentOf(node), "left")?.text === "module.exports";
}

/** `trust` keeps a type checker from refusing the mutant, and does nothing at run time. */
function withoutCare(node: Node, trust: string): Defect[] {
  const [operation] = operationsOf(node);
  if (operation?.operator.type === "??") {
    return [replaceValue(node, operation.left.text, operation.left.text + trust)];
  }
  if (!/^(member|subscript|call)_expression$/.test(node.type)) return [];
  const [object, token] = node.children;
  if (token?.text !== "?.") return [];
  const plain = node.type === "member_expression" ? "." : "";
  return [replace(token, plain, (object!.endIndex === token.startIndex ? trust : "") + plain)];
}
