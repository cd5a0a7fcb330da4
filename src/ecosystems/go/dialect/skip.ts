// The Go code that is not worth mutating.
import { enclosing, isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { callTaking, isNothing } from "../../../mutate/code/expressions.ts";
import { isFunction, isInteger, isReturn, isString } from "../../../mutate/code/kinds.ts";
import { asksFor, isIncidentalAction, isNamedAsTuning } from "../../../mutate/skip/unpinned.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [/\.pb(\.gw)?\.go$/];

/** Another number in a `case` could occur twice. */
export function isNotBehaviour(node: Node): boolean {
  return isField(node, "field") ||
    (isInteger(node) && parentOf(parentOf(node))?.type === "expression_case");
}

export function isIncidental(action: Node): boolean {
  return action.type === "defer_statement" && isIncidentalAction(childrenOf(action)[0]!);
}

export function isUnpinned(node: Node): boolean {
  return isCapacity(node) || isDuration(node) || isBesideError(node) || describesForPeople(node) ||
    isLabel(node) || asksFor(node, /^runtime\.GO(OS|ARCH)\b/);
}

function isCapacity(node: Node): boolean {
  const call = callTaking(node);
  if (call?.callee !== "make") return false;
  return call.arguments[call.arguments[0]!.type === "slice_type" ? 2 : 1]?.id === node.id;
}

function isDuration(node: Node): boolean {
  return isNamedAsTuning(node) && /^[\d_\s*<]+\*\s*time\.\w+$/.test(node.text);
}

/** Beside an error, the other results of a function mean nothing. */
function isBesideError(node: Node): boolean {
  const results = parentOf(node);
  if (results?.type !== "expression_list" || !isReturn(parentOf(results))) return false;
  const last = childrenOf(results).at(-1)!;
  const signature = field(enclosing(node, isFunction), "result")?.text ?? "";
  return last.id !== node.id && !isNothing(last) && /\berror\)$/.test(signature);
}

/** A method that puts an error into words, or shows a value to a programmer. */
function describesForPeople(node: Node): boolean {
  if (node.type !== "method_declaration") return false;
  const part = (name: string): string => field(node, name)?.text ?? "";
  return part("result") === "string"
    ? /^(Error|GoString|DebugString)$/.test(part("name"))
    : part("name") === "Dump" && part("result") === "" && !/Writer\b/.test(part("parameters"));
}

/** The text of a constant of a named type only stands for itself. */
function isLabel(node: Node): boolean {
  const owner = isString(node) ? parentOf(parentOf(node)) : undefined;
  return owner?.type === "const_spec" && (field(owner, "type")?.text ?? "string") !== "string";
}
