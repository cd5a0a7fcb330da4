// Syntax that says nothing of what a program does: comments, types, imports and the like.
import { field, isComment, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "../code/ancestry.ts";
import { dialectOf, isIf, isKind } from "../code/kinds.ts";
import { isDocstring } from "../code/statements.ts";

/** Whether nothing in this node is to be mutated. */
export function isNotBehaviour(node: Node): boolean {
  return node.isError || isComment(node) || isKind(node, "inert") || isDocstring(node) ||
    (dialectOf(node).isOnlyForTools?.(node) ?? false);
}

/** Whether this is an `if` with such a condition, or any part of it but its `else`. */
export function isGuardedBy(node: Node, condition: RegExp): boolean {
  const guards = (owner: Node | null): boolean =>
    isIf(owner) && !isKind(owner, "elseIf") &&
    condition.test(field(owner, "condition")?.text.replace(/^\(|\)$/g, "") ?? "");
  return (guards(node) && !field(node, "alternative")) ||
    (guards(parentOf(node)) && !isField(node, "alternative"));
}
