// Reads Ruby's calls, names and literals.
import type { Rows } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

/** Holds statements. */
export const BODY: RegExp = /^(program|body_statement|block_body|then|else|begin)$/;
/** Brings in a shared group by its title. */
export const INCLUSION: RegExp = /^(it_\w+|include_examples|include_context)$/;

export function methodOf(node: Node): string {
  return node.type === "call" ? field(node, "method")?.text ?? "" : "";
}

export function argumentsOf(call: Node): Node[] {
  return childrenOf(field(call, "arguments"));
}

/** What a string or a symbol says. Undefined stands for a piece that is computed. */
export function piecesOf(node: Node): (string | undefined)[] {
  if (node.type === "simple_symbol") return [node.text.slice(1)];
  if (node.type === "chained_string") return childrenOf(node).flatMap(piecesOf);
  if (node.type !== "string") {
    return [/constant|scope_resolution/.test(node.type) ? node.text : undefined];
  }
  return childrenOf(node).map(({ type, text }) =>
    type === "string_content"
      ? text.replace(/\\(['\\])/g, "$1")
      : /^\\["\\]$/.test(text)
      ? text[1]
      : undefined
  );
}

export function namesUsed(node: Node): string[] {
  const words = descendants(node, ["identifier", "constant", "hash_key_symbol"])
    // `{ name: }` uses the name, and `{ name: 1 }` does not.
    .filter((each) => each.type !== "hash_key_symbol" || !field(each.parent, "value"))
    .map(({ text }) => /^(is_expected|should(_not)?|its)$/.test(text) ? "subject" : text);
  const included = descendants(node, "call").filter((call) => INCLUSION.test(methodOf(call)))
    .flatMap((call) => argumentsOf(call).slice(0, 1).map((title) => piecesOf(title).join("")));
  return [...new Set([...words, ...included])];
}

export function strings(node: Node): string[] {
  return descendants(node, "string_content").map(({ text }) => text);
}

export function rowsOf(node: Node): Rows | undefined {
  if (methodOf(node) === "freeze") return rowsOf(field(node, "receiver") ?? node.firstChild!);
  const nodes = childrenOf(node);
  const isLiteral = /^((string_|symbol_)?array|hash)$/.test(node.type) &&
    !nodes.some(({ type }) => /splat|heredoc_body/.test(type));
  return isLiteral ? { nodes, ordered: true } : undefined;
}
