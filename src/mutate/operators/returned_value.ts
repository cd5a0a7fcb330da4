// A function returns nothing, or the empty value of its type, in place of its result.
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { enclosing, isField, parentOf } from "../code/ancestry.ts";
import { callOf, isBoolean, isFunction, isNothing, ofType } from "../code/expressions.ts";
import { isBlock, isReturn } from "../code/statements.ts";
import { type Defect, goInstead, type Operator, replace, replaceValue } from "./operator.ts";

export const returnedValue: Operator = {
  name: "return",
  defects(node, dialect) {
    if (dialect === "go") return isReturn(node) ? inGo(node) : [];
    if (dialect === "rust") return isRustResult(node) ? inRust(node) : [];
    const isBody = isFunction(parentOf(node)) && isField(node, "body") && !isBlock(node);
    if (!(isBody || isReturn(parentOf(node))) || isNothing(node)) return [];
    if (dialect === "python") return [replaceValue(node, "None")];
    return [
      replaceValue(node, "undefined", `undefined${dialect === "typescript" ? " as any" : ""}`),
    ];
  },
};

const NUMBER = /^(u?int\d*|float\d+|byte|rune|[iuf](\d+|size))$/;

function inGo(statement: Node): Defect[] {
  const values = childrenOf(childrenOf(statement)[0]);
  const types = goResultTypes(field(enclosing(statement, isFunction), "result"));
  if (values.length !== types.length) return [];

  const fails = types.at(-1) === "error" && !isNothing(values.at(-1)!);
  const [value, type] = [values.at(fails ? -1 : 0), types.at(fails ? -1 : 0)];
  if (!value || !type || isNothing(value) || isBoolean(value)) return [];
  if (value.type === "composite_literal" && !field(value, "body")?.namedChildCount) return [];
  const isPointer = value.firstChild?.type === "&";
  const zero = isPointer
    ? "nil"
    : field(value, "type")?.text === type && field(value, "body")
    ? `${type}{}`
    : goZero(type);
  // A constant of a named type, or of another package's, is often its zero already.
  const constant = new RegExp(`^${/^\w+\./.exec(type)?.[0] ?? ""}[A-Z]\\w*$`);
  if (zero.startsWith("*new") && constant.test(value.text)) return [];
  return [replace(value, zero, goInstead(value, type, zero))];
}

function goResultTypes(result: Node | undefined): string[] {
  if (result?.type !== "parameter_list") return result ? [result.text] : [];
  return childrenOf(result).flatMap((group) =>
    Array(group.childrenForFieldName("name").length || 1).fill(field(group, "type")?.text)
  );
}

function goZero(type: string): string {
  if (/^(\*|\[\]|map\[|func\(|chan |interface\b|(error|any)$)/.test(type)) return "nil";
  if (NUMBER.test(type)) return "0";
  return type === "string" ? '""' : type === "bool" ? "false" : `*new(${type})`;
}

const passesOnResult = ofType(
  "block unsafe_block if_expression else_clause match_expression match_block match_arm",
  "expression_statement",
);

/** Whether it follows `return`, or is the last expression on some path through a function. */
function isRustResult(node: Node): boolean {
  if (passesOnResult(node) || /^(return|loop|while|for)_|;$/.test(node.type)) return false;
  for (let inner = node, outer; (outer = parentOf(inner)); inner = outer) {
    if (isReturn(outer)) return true;
    if (outer.type === "function_item") return isField(inner, "body");
    if (!passesOnResult(outer) || !givesValueOf(outer, inner)) return false;
  }
  return false;
}

function givesValueOf(outer: Node, inner: Node): boolean {
  if (outer.type === "match_block" || isField(inner, "consequence")) return true;
  return outer.lastChild?.type !== ";" && inner.lastChild?.type !== ";" &&
    childrenOf(outer).at(-1)?.id === inner.id;
}

function inRust(value: Node): Defect[] {
  const empty = rustEmpty(field(enclosing(value, isFunction), "return_type"));
  const neverReturns = /^(panic|unreachable|todo|unimplemented)!$/.test(
    callOf(value)?.callee ?? "",
  );
  if (!empty || neverReturns || isBoolean(value)) return [];
  // The dead branch keeps variables in use, for crates that deny warnings.
  return [replace(value, empty, `if false { ${value.text} } else { ${empty} }`)];
}

const RUST_EMPTY = new Map([
  ["()", "()"],
  ["bool", "false"],
  ["Option", "None"],
  ["String", "String::new()"],
  ["Vec", "Vec::new()"],
]);

function rustEmpty(type: Node | undefined): string | undefined {
  if (!type) return undefined;
  if (type.type === "reference_type") return field(type, "type")?.text === "str" ? '""' : undefined;
  if (NUMBER.test(type.text)) return type.text.startsWith("f") ? "0.0" : "0";
  if (type.text.endsWith("fmt::Result")) return "Ok(())";
  const name = (field(type, "type") ?? type).text.split("::").at(-1)!;
  if (name !== "Result") return RUST_EMPTY.get(name);
  const inner = rustEmpty(childrenOf(field(type, "type_arguments"))[0]);
  return inner && `Ok(${inner})`;
}
