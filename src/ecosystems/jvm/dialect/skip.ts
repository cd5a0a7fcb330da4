// The Java code that is not worth mutating.
import { parentOf } from "../../../mutate/code/ancestry.ts";
import { callTaking } from "../../../mutate/code/expressions.ts";
import { isInteger } from "../../../mutate/code/kinds.ts";
import { asksFor } from "../../../mutate/skip/unpinned.ts";
import { field, type Node } from "../../../syntax/tree.ts";
import { annotationsOf } from "../syntax/annotations.ts";

/** Another constant in a `case` could occur twice. */
export function isNotBehaviour(node: Node): boolean {
  return parentOf(node)?.type === "switch_label" && node.type !== "guard";
}

export function isUnpinned(node: Node): boolean {
  return isArbitrary(node) || isCapacity(node) || annotationsOf(node, /^Generated$/).length > 0 ||
    asksFor(node, /^System\.getProperty\("(os|java)\./);
}

/** Any other number would serve as well. */
function isArbitrary(node: Node): boolean {
  const name = field(node, "name")?.text;
  return node.type === "method_declaration"
    ? name === "hashCode"
    : node.type === "variable_declarator" && name === "serialVersionUID";
}

function isCapacity(node: Node): boolean {
  const grows = /^(Array(List|Deque)|\w*Hash(Map|Set)|StringBu(ilder|ffer)|ByteArrayOutputStream)$/;
  return grows.test(callTaking(node)?.callee ?? "") &&
    (isInteger(node) || /\.(length\b|size\(\))/.test(node.text));
}
