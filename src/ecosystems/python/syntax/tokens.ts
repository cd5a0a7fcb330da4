// What in Python's syntax is meaning, and what is layout.
import type { Tokens } from "../../../syntax/language.ts";
import type { Node } from "../../../syntax/tree.ts";

export const tokens: Tokens = {
  /** A tuple of one, as in `(a,) = b`. */
  isSignificantMark: (_, list) => list.type === "tuple_pattern" && list.namedChildCount === 1,
  isLayout: (node) => node.type === "line_continuation" || isDocstring(node),

  /** So that a parameter without its type is the same as one that never had any. */
  isWrapper: ({ type }) => /^(typed|default|typed_default)_parameter$/.test(type),
  tokenOf(node) {
    if (/^string_(start|end)$/.test(node.type)) return node.text.replaceAll("'", '"');
    // The grammar gives its fields a node each, but not the text between them.
    return node.type === "format_specifier" ? node.text : undefined;
  },
};

/** A string that stands alone, and runs no code. */
function isDocstring(node: Node): boolean {
  const string = node.type === "expression_statement" && node.childCount === 1 && node.firstChild;
  return !!string && string.firstChild?.type === "string_start" &&
    !string.children.some((part) => part?.type === "interpolation");
}
