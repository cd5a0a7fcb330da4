// One view of the expressions that grammars spell differently.
import type { Binary, Call, KnownCalls } from "../../syntax/dialect.ts";
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { enclosing, isField, parentOf, remembered } from "./ancestry.ts";
import { allOfKind, dialectOf, isFunction, isKind, isString } from "./kinds.ts";

function isGrouping(node: Node | null): boolean {
  return node?.type === "parenthesized_expression";
}

export function isNothing(node: Node): boolean {
  return dialectOf(node).words.nothing.includes(node.text);
}

export function withoutParentheses(node: Node): Node {
  const inner = isGrouping(node) && childrenOf(node)[0];
  return inner ? withoutParentheses(inner) : node;
}

/** The node with all the parentheses around it. */
export function withParentheses(node: Node): Node {
  return isGrouping(parentOf(node)) ? withParentheses(parentOf(node)!) : node;
}

/** The operations that a node consists of: one, or more for a chain like `a < b < c`. */
export function operationsOf(node: Node | null | undefined): Binary[] {
  return node && isKind(node, "operation") ? dialectOf(node).operationsOf(node) : [];
}

/** For an operation that is no chain. */
export function oneOperation(node: Node): Binary[] {
  const sides = sidesOf(node);
  return sides ? [sides] : [];
}

export function operandsOf(node: Node): Node[] {
  return childrenOf(node).filter((child) => !isKind(child, "filler"));
}

/** The two sides of an operation or an assignment. */
export function sidesOf(node: Node): Binary | undefined {
  const [left, operator, right] = ["left", "operator", "right"].map((name) => field(node, name));
  return left && operator && right && { left, operator, right };
}

/** The operator of a node that has two operands, else "". */
export function operatorOf(node: Node | null | undefined): string {
  return operationsOf(node)[0]?.operator.type ?? "";
}

export function isAnd(node: Node | null | undefined): boolean {
  return isKind(node, "conjunction") || ["&&", "and"].includes(operatorOf(node));
}

export function isLogical(node: Node | null | undefined): boolean {
  return isAnd(node) || ["||", "or"].includes(operatorOf(node));
}

export function compares(node: Node | null | undefined): boolean {
  const operator = operatorOf(node);
  return !!node && (operator in dialectOf(node).equalities || /^[<>]=?$/.test(operator));
}

/** The sign and the operand of `!a`, `not a` or `-a`. */
export function prefixOf(node: Node | null): { sign: string; operand: Node } | undefined {
  if (!node || !isKind(node, "prefix")) return;
  const operand = childrenOf(node).at(-1);
  return operand && { sign: node.firstChild!.type, operand };
}

/** A call of a function, a constructor or a macro. */
export function callOf(node: Node | null | undefined): Call | undefined {
  return node && isKind(node, "call") ? dialectOf(node).callOf(node) : undefined;
}

/** The call of what `target` names. */
export function callTo(target: Node | undefined, values: Node[]): Call | undefined {
  if (!target) return undefined;
  const parts = isKind(target, "member") ? operandsOf(target) : [target];
  return {
    callee: pathOf(target),
    name: parts.at(-1)!,
    receiver: parts.length > 1 ? parts[0] : undefined,
    arguments: values,
  };
}

function pathOf(node: Node): string {
  if (isKind(node, "call")) return `${callOf(node)?.callee ?? ""}()`;
  if (!isKind(node, "member")) return node.childCount === 0 ? node.text : "…";
  const separator = node.children.some((token) => token?.type === "::") ? "::" : ".";
  return operandsOf(node).map(pathOf).join(separator);
}

/** Whether it calls one of these parts of its language's library. */
export function isKnownCall(call: Call | undefined, kind: keyof KnownCalls): boolean {
  return !!call && dialectOf(call.name).calls[kind].some((pattern) => pattern.test(call.callee));
}

/** The call that has this node as an argument. */
export function callTaking(node: Node): Call | undefined {
  const list = parentOf(node);
  return isKind(list, "arguments") ? callOf(parentOf(list)) : undefined;
}

/** What is called with this node as the argument at this place, from 0. Else "". */
export function calleeTaking(node: Node, place: number): string {
  const call = callTaking(node);
  return call?.arguments[place]?.id === node.id ? call.callee : "";
}

/** A length, or a variable that is named as one. */
export function isSize(node: Node): boolean {
  return callOf(node)?.name.text === "len" ||
    /(\.(length|size)|(^|_)len|[a-z]Len(gth)?|_length)$/.test(node.text);
}

/** Apart from what its calls may do, it sets no variable and waits for nothing. */
export function onlyReads(node: Node): boolean {
  return (["assignment", "compoundAssignment", "step", "wrapper"] as const)
    .every((kind) => allOfKind(node, kind).length === 0);
}

/** To work it out twice, or not at all, changes nothing else. */
export function isPure(node: Node): boolean {
  return onlyReads(node) &&
    allOfKind(node, "call").every((call) =>
      /^(len|length|size)$/.test(callOf(call)?.name.text ?? "")
    );
}

/** The variable, property or keyword that gets this value, in snake case. */
export function nameGivenTo(value: Node): string {
  if (!isField(value, "value") && !isField(value, "right")) return "";
  const owner = parentOf(value)!;
  if (isKind(owner, "operation") || isKind(owner, "for")) return "";
  const name = ["name", "left", "key", "pattern", "field"].map((part) => field(owner, part))
    .find((part) => part !== undefined);
  return (name?.text ?? "").replace(/([a-z])([A-Z])|\./g, "$1_$2").replace(/["']/g, "")
    .toLowerCase();
}

/** Some grammars wrap even a single value in a list. */
export function alone(node: Node): Node {
  const values = isKind(node, "values") ? childrenOf(node) : [];
  return values.length === 1 ? values[0]! : node;
}

const NAMES_TEXT = /(^|_)(format|fmt|template|text|prefix|suffix)$/;
const MAKES_TEXT = /^(str|[sS]tring)$|\.(join|format|to_?[sS]tring)$/;

/** Whether the syntax shows it to be text or a list, where `+` is no arithmetic. */
export const isSequence: (expression: Node) => boolean = remembered((expression) => {
  const node = withoutParentheses(alone(expression));
  if (isString(node) || isKind(node, "list")) return true;
  const call = callOf(node);
  if (call) return MAKES_TEXT.test(call.callee) || isKnownCall(call, "makesText");
  if (node.type === "identifier") return NAMES_TEXT.test(node.text) || isDeclaredAsText(node);
  if (isKind(node, "choice")) return isSequence(childrenOf(node).at(-1)!);
  const [sum] = operationsOf(node);
  return /^(\+|\|\||\?\?|or)$/.test(operatorOf(node)) &&
    (isSequence(sum!.right) || isSequence(sum!.left));
});

function isDeclaredAsText(name: Node): boolean {
  const scope = enclosing(name, isFunction);
  return !!scope && textVariablesOf(scope).has(name.text);
}

const textVariablesOf = remembered((scope) => {
  const declarations = allOfKind(scope, "typedName").filter((declaration) => {
    const value = field(declaration, "value") ?? field(declaration, "right");
    // Several variables can share one type.
    const type = field(declaration, "type") ?? field(parentOf(declaration), "type");
    return /^(: *|&)?(str|[sS]tring)$/.test(type?.text ?? "") ||
      (!!value && isString(alone(value)));
  });
  return new Set(declarations.flatMap(childrenOf).map(({ text }) => text));
});
