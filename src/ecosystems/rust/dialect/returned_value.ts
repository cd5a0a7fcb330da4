// A Rust function gives the empty value of its type in place of its result.
import { enclosing, isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { callOf } from "../../../mutate/code/expressions.ts";
import { isBoolean, isFunction, isReturn } from "../../../mutate/code/kinds.ts";
import { replace } from "../../../mutate/operators/operator.ts";
import type { Defect } from "../../../syntax/dialect.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

export function returnedValue(value: Node): Defect[] {
  if (!isResult(value)) return [];
  const empty = emptyValueOf(field(enclosing(value, isFunction), "return_type"));
  const neverReturns = /^(panic|unreachable|todo|unimplemented)!$/.test(
    callOf(value)?.callee ?? "",
  );
  if (!empty || neverReturns || isBoolean(value)) return [];
  // The dead branch keeps variables in use, for crates that deny warnings.
  return [replace(value, empty, `if false { ${value.text} } else { ${empty} }`)];
}

const PASS_ON_RESULT = new Set([
  "block",
  "unsafe_block",
  "if_expression",
  "else_clause",
  "match_expression",
  "match_block",
  "match_arm",
  "expression_statement",
]);

/** Whether it follows `return`, or is the last expression on some path through a function. */
function isResult(node: Node): boolean {
  if (PASS_ON_RESULT.has(node.type) || /^(return|loop|while|for)_|;$/.test(node.type)) return false;
  for (let inner = node, outer; (outer = parentOf(inner)); inner = outer) {
    if (isReturn(outer)) return true;
    if (outer.type === "function_item") return isField(inner, "body");
    if (!PASS_ON_RESULT.has(outer.type) || !givesValueOf(outer, inner)) return false;
  }
  return false;
}

function givesValueOf(outer: Node, inner: Node): boolean {
  if (outer.type === "match_block" || isField(inner, "consequence")) return true;
  return outer.lastChild?.type !== ";" && inner.lastChild?.type !== ";" &&
    childrenOf(outer).at(-1)?.id === inner.id;
}

const EMPTY = new Map([
  ["()", "()"],
  ["bool", "false"],
  ["Option", "None"],
  ["String", "String::new()"],
  ["Vec", "Vec::new()"],
]);

function emptyValueOf(type: Node | undefined): string | undefined {
  if (!type) return undefined;
  if (type.type === "reference_type") return field(type, "type")?.text === "str" ? '""' : undefined;
  if (/^[iuf](\d+|size)$/.test(type.text)) return type.text.startsWith("f") ? "0.0" : "0";
  if (type.text.endsWith("fmt::Result")) return "Ok(())";
  const name = (field(type, "type") ?? type).text.split("::").at(-1)!;
  if (name !== "Result") return EMPTY.get(name);
  const inner = emptyValueOf(childrenOf(field(type, "type_arguments"))[0]);
  return inner && `Ok(${inner})`;
}
