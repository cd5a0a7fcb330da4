// The Java code that is not worth mutating.
import { parentOf } from "../../../mutate/code/ancestry.ts";
import { callTaking } from "../../../mutate/code/expressions.ts";
import { isInteger } from "../../../mutate/code/kinds.ts";
import { field, type Node } from "../../../syntax/tree.ts";
import { annotationsOf } from "../syntax/annotations.ts";

/** Another constant in a `case` could occur twice. */
export function mustStay(node: Node): boolean {
  return parentOf(node)?.type === "switch_label" && node.type !== "guard";
}

/** Only the serializer reads that number. */
export function isOnlyForTools(node: Node): boolean {
  return annotationsOf(node, /^Generated$/).length > 0 ||
    (node.type === "variable_declarator" && field(node, "name")?.text === "serialVersionUID");
}

export function isCapacity(node: Node): boolean {
  const grows = /^(Array(List|Deque)|\w*Hash(Map|Set)|StringBu(ilder|ffer)|ByteArrayOutputStream)$/;
  return grows.test(callTaking(node)?.callee ?? "") &&
    (isInteger(node) || /\.(length\b|size\(\))/.test(node.text));
}
