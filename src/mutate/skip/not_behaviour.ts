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

/** Whether this is the condition or the first branch of an `if` with such a condition. */
export function isGuardedBy(node: Node, condition: RegExp): boolean {
  const owner = parentOf(node);
  if (!isIf(owner) || isKind(owner, "elseIf") || isField(node, "alternative")) return false;
  return condition.test(field(owner, "condition")?.text.replace(/^\(|\)$/g, "") ?? "");
}
