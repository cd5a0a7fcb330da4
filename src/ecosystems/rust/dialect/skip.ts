// The Rust code that is not worth mutating.
import { isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { asksFor } from "../../../mutate/skip/unpinned.ts";
import { field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [/^build\.rs$|\.pb(\.gw)?\.rs$/];

export function isNotBehaviour(node: Node): boolean {
  return isField(node, "length") || isField(node, "field") || isPattern(node);
}

/** Another pattern would leave a `match` incomplete. */
function isPattern(node: Node): boolean {
  const owner = parentOf(node);
  if (owner?.type === "match_pattern") return !isField(node, "condition");
  return owner?.type === "let_condition" && isField(node, "pattern");
}

export function isUnpinned(node: Node, path: string): boolean {
  return describesForPeople(node, path) || asksFor(node, /^cfg!/);
}

/** An `impl` that puts an error into words, or shows a value to a programmer. */
function describesForPeople(node: Node, path: string): boolean {
  if (node.type !== "impl_item") return false;
  const part = (name: string): string => field(node, name)?.text ?? "";
  const isOfError = /Error/.test(part("type")) || /(^|\/)errors?\.rs$/.test(path);
  return /\bDebug$/.test(part("trait")) || (/\bDisplay$/.test(part("trait")) && isOfError);
}
