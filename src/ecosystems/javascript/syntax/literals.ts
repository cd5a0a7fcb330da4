// Reads the expressions whose value the syntax alone shows.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

export const FUNCTIONS = [
  "arrow_function",
  "function_expression",
  "function_declaration",
  "generator_function",
  "generator_function_declaration",
  "method_definition",
];

export function isFunction(node: Node | undefined): boolean {
  return node !== undefined && FUNCTIONS.includes(node.type);
}

export function isString(node: Node | undefined): boolean {
  return node?.type === "string" || node?.type === "template_string";
}

/** An expression without its brackets and its type assertions. */
export function untyped(node: Node): Node {
  const inner = /^(parenthesized|as|satisfies|non_null)_expression$/.test(node.type)
    ? childrenOf(node)[0]
    : node.type === "type_assertion" && childrenOf(node).at(-1);
  return inner ? untyped(inner) : node;
}

/** Like `untyped`, and without its `await`. */
export function unwrap(expression: Node): Node {
  const node = untyped(expression);
  const [awaited] = node.type === "await_expression" ? childrenOf(node) : [];
  return awaited ? unwrap(awaited) : node;
}

export function argumentsOf(call: Node): Node[] {
  const list = field(call, "arguments");
  return list?.type === "template_string" ? [list] : childrenOf(list);
}

/** The parts of `object.name(...)`. */
export function methodCall(node: Node): { object: Node; name: string } | undefined {
  const callee = node.type === "call_expression" ? field(node, "function") : undefined;
  if (callee?.type !== "member_expression") return undefined;
  return { object: field(callee, "object")!, name: field(callee, "property")!.text };
}

/** A string as its fixed texts, and the expressions that are put between them. */
export function piecesOf(expression: Node): (string | Node)[] {
  const node = unwrap(expression);
  if (node.type === "binary_expression" && field(node, "operator")?.text === "+") {
    const pieces = [field(node, "left")!, field(node, "right")!].flatMap(piecesOf);
    return pieces.some((piece) => typeof piece === "string") ? pieces : [node];
  }
  if (!isString(node)) return [node];
  return childrenOf(node).map((part) => {
    if (part.type === "template_substitution") return childrenOf(part)[0] ?? part;
    return part.type === "escape_sequence" ? unescape(part.text) : part.text.replace(/\r\n/g, "\n");
  });
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v" };

function unescape(sequence: string): string {
  const body = sequence.slice(1);
  const code = /^[xu]./.test(body)
    ? parseInt(body.replace(/[xu{}]/g, ""), 16)
    : /^[0-7]/.test(body)
    ? parseInt(body, 8)
    : NaN;
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  return ESCAPES[body] ?? (/^[\r\n]/.test(body) ? "" : body);
}

/** A string's value, with `${...}` for what is only known at run time. */
export function textOf(node: Node): string {
  return piecesOf(node)
    .map((piece) => typeof piece === "string" ? piece : `\${${piece.text.replace(/\s+/g, " ")}}`)
    .join("");
}

export function stringsIn(node: Node): string[] {
  return descendants(node, ["string", "template_string"]).map(textOf);
}

/** The key of an object's member, without quotes. */
export function keyOf(member: Node): string | undefined {
  const key = field(member, "key") ?? field(member, "name");
  if (!key) return member.type.startsWith("shorthand") ? member.text : undefined;
  return isString(key) ? textOf(key) : key.text;
}
