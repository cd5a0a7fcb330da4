// The Rust code that is not worth mutating.
import { isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { calleeTaking } from "../../../mutate/code/expressions.ts";
import { field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [/^build\.rs$|\.pb(\.gw)?\.rs$/];

/** The `mut` of a variable only allows changes. That of a reference is part of its type. */
export function isOnlyForTools(node: Node): boolean {
  return node.type === "mutable_specifier" &&
    ["let_declaration", "parameter"].includes(parentOf(node)!.type);
}

export function mustStay(node: Node): boolean {
  return isField(node, "length") || isField(node, "field") || isPattern(node);
}

/** Another pattern would leave a `match` incomplete. */
function isPattern(node: Node): boolean {
  const owner = parentOf(node);
  if (owner?.type === "match_pattern") return !isField(node, "condition");
  return owner?.type === "let_condition" && isField(node, "pattern");
}

export function isWording(node: Node): boolean {
  const part = (name: string): string => field(node, name)?.text ?? "";
  const macroOf = (tokens: Node | null): string => field(parentOf(tokens), "macro")?.text ?? "";
  if (node.type === "token_tree") {
    return /\b(panic|bail|anyhow|todo|unimplemented)$/.test(macroOf(node));
  }
  if (node.type === "string_literal" && node.previousSibling?.text === ",") {
    return /\b(assert|ensure)$/.test(macroOf(parentOf(node)));
  }
  return node.type === "impl_item" && /\bDisplay$/.test(part("trait")) &&
    /Error/.test(part("type"));
}

export function isCapacity(node: Node): boolean {
  return /^(Vec|VecDeque|String|Hash(Map|Set))::with_capacity$/.test(calleeTaking(node, 0));
}
