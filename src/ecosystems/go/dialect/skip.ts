// The Go code that is not worth mutating.
import { isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { callTaking } from "../../../mutate/code/expressions.ts";
import { isInteger } from "../../../mutate/code/kinds.ts";
import { isLog as isLogCall } from "../../../mutate/skip/logging.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [/\.pb(\.gw)?\.go$/];

/** Another number in a `case` could occur twice. */
export function mustStay(node: Node): boolean {
  return isField(node, "field") ||
    (isInteger(node) && parentOf(parentOf(node))?.type === "expression_case");
}

export function isLog(action: Node): boolean {
  return action.type === "defer_statement" && isLogCall(childrenOf(action)[0]!);
}

export function isCapacity(node: Node): boolean {
  const call = callTaking(node);
  if (call?.callee !== "make") return false;
  return call.arguments[call.arguments[0]!.type === "slice_type" ? 2 : 1]?.id === node.id;
}

export function isWording(node: Node): boolean {
  return node.type === "method_declaration" && field(node, "name")?.text === "Error" &&
    field(node, "result")?.text === "string";
}
