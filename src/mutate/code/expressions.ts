// One view of the expressions that the four grammars spell differently.
import { childrenOf, descendants, field, type Node } from "../../syntax/tree.ts";
import { enclosing, isField, parentOf, remembered } from "./ancestry.ts";

/** The languages that can be mutated. TypeScript is JavaScript that may have to pass a type check. */
export type Dialect = "javascript" | "typescript" | "python" | "go" | "rust";

export interface Binary {
  left: Node;
  operator: Node;
  right: Node;
}

export interface Call {
  /** The names before the arguments, without any earlier arguments: `a.b().c`. */
  callee: string;
  /** The last part of that: `c`. */
  name: Node;
  /** The rest of it: `a.b`. */
  receiver?: Node;
  arguments: Node[];
}

/** Makes a test for nodes of the types that these lists name, separated by white space. */
export function ofType(...lists: string[]): (node: Node | null | undefined) => boolean {
  const types = new Set(lists.join(" ").split(/\s+/));
  return (node) => !!node?.isNamed && types.has(node.type);
}

export const isString = ofType(
  "string template_string concatenated_string",
  "interpreted_string_literal raw_string_literal string_literal",
);
export const isInteger = ofType("number integer int_literal integer_literal");
export const isBoolean = ofType("true false boolean_literal");
export const isComparison = ofType("comparison_operator");
export const isAssignment = ofType("assignment assignment_expression assignment_statement");
export const isCompoundAssignment = ofType(
  "augmented_assignment augmented_assignment_expression compound_assignment_expr",
  "assignment_statement",
);
export const isFunction = ofType(
  "function_declaration function_expression arrow_function method_definition",
  "generator_function generator_function_declaration function_definition lambda",
  "method_declaration func_literal function_item closure_expression async_block",
);
const isBinary = ofType("binary_expression binary_operator boolean_operator");
const CALLS = "call call_expression new_expression macro_invocation";
const isCall = ofType(CALLS);
const isMember = ofType(
  "member_expression attribute selector_expression field_expression scoped_identifier",
);
const isGrouping = ofType("parenthesized_expression");

export function isNothing(node: Node): boolean {
  return ["undefined", "null", "None", "nil"].includes(node.text);
}

export function withoutParentheses(node: Node): Node {
  const inner = isGrouping(node) && childrenOf(node)[0];
  return inner ? withoutParentheses(inner) : node;
}

/** The node with all the parentheses around it. */
export function withParentheses(node: Node): Node {
  return isGrouping(parentOf(node)) ? withParentheses(parentOf(node)!) : node;
}

/** The operations that a node consists of: one, or more for Python's `a < b < c`. */
export function operationsOf(node: Node | null | undefined): Binary[] {
  if (!node) return [];
  if (isComparison(node)) {
    const operands = operandsOf(node);
    return node.childrenForFieldName("operators").flatMap((operator, index) => {
      const [left, right] = operands.slice(index);
      return operator && left && right ? [{ left, operator, right }] : [];
    });
  }
  const operation = isBinary(node) ? sidesOf(node) : undefined;
  return operation ? [operation] : [];
}

function operandsOf(node: Node): Node[] {
  return childrenOf(node).filter(({ type }) => type !== "line_continuation");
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
  return node?.type === "let_chain" || ["&&", "and"].includes(operatorOf(node));
}

export function isLogical(node: Node | null | undefined): boolean {
  return isAnd(node) || ["||", "or"].includes(operatorOf(node));
}

export function compares(node: Node | null | undefined): boolean {
  return isComparison(node) || /^([=!]==?|[<>]=?)$/.test(operatorOf(node));
}

/** The sign and the operand of `!a`, `not a` or `-a`. */
export function prefixOf(node: Node | null): { sign: string; operand: Node } | undefined {
  if (!node || !/^(unary_expression|unary_operator|not_operator)$/.test(node.type)) return;
  const operand = childrenOf(node).at(-1);
  return operand && { sign: node.firstChild!.type, operand };
}

/** A call of a function, a constructor or a Rust macro. A macro's arguments are only tokens. */
export function callOf(node: Node | null | undefined): Call | undefined {
  if (!node || !isCall(node)) return undefined;
  let target = field(node, "function") ?? field(node, "constructor") ?? field(node, "macro");
  if (target?.type === "generic_function") target = field(target, "function");
  if (!target) return undefined;
  const parts = isMember(target) ? operandsOf(target) : [target];
  const list = field(node, "arguments");
  return {
    callee: pathOf(target) + (field(node, "macro") ? "!" : ""),
    name: parts.at(-1)!,
    receiver: parts.length > 1 ? parts[0] : undefined,
    arguments: list?.type === "generator_expression" ? [list] : childrenOf(list),
  };
}

function pathOf(node: Node): string {
  if (isCall(node)) return `${callOf(node)?.callee ?? ""}()`;
  if (!isMember(node)) return node.childCount === 0 ? node.text : "…";
  const names = operandsOf(node).filter(({ type }) => type !== "optional_chain").map(pathOf);
  return names.join(node.type === "scoped_identifier" ? "::" : ".");
}

/** The call that has this node as an argument. */
export function callTaking(node: Node): Call | undefined {
  const list = parentOf(node);
  return list && /^(arguments|argument_list)$/.test(list.type) ? callOf(parentOf(list)) : undefined;
}

/** A length, or a variable that is named as one. */
export function isSize(node: Node): boolean {
  return callOf(node)?.name.text === "len" ||
    /(\.(length|size)|(^|_)len|[a-z]Len(gth)?|_length)$/.test(node.text);
}

export function holdsCall(node: Node): boolean {
  return descendants(node, CALLS.split(" ")).length > 0;
}

/** The variable, property or keyword that gets this value, in snake case. */
export function nameGivenTo(value: Node): string {
  if (!isField(value, "value") && !isField(value, "right")) return "";
  const owner = parentOf(value)!;
  if (/binary|boolean_operator|^for/.test(owner.type)) return "";
  const name = ["name", "left", "key", "pattern", "field"].map((part) => field(owner, part))
    .find((part) => part !== undefined);
  return (name?.text ?? "").replace(/([a-z])([A-Z])|\./g, "$1_$2").replace(/["']/g, "")
    .toLowerCase();
}

/** Go wraps even a single value in a list. */
export function alone(node: Node): Node {
  const values = node.type === "expression_list" ? childrenOf(node) : [];
  return values.length === 1 ? values[0]! : node;
}

const isChoice = ofType("conditional_expression ternary_expression");
const isList = ofType("list tuple list_comprehension");
const NAMES_TEXT = /(^|_)(format|fmt|template|text|prefix|suffix)$/;
const MAKES_TEXT =
  /(^(str|String|string|repr|format!)|\.(join|format|Sprintf?|Join|to_?[sS]tring))$/;

/** Whether the syntax shows it to be text or a list, where `+` is no arithmetic. */
export const isSequence: (expression: Node) => boolean = remembered((expression) => {
  const node = withoutParentheses(alone(expression));
  if (isString(node) || isList(node) || MAKES_TEXT.test(callOf(node)?.callee ?? "")) return true;
  if (node.type === "identifier") return NAMES_TEXT.test(node.text) || isDeclaredAsText(node);
  if (isChoice(node)) return isSequence(childrenOf(node).at(-1)!);
  const [sum] = operationsOf(node);
  return /^(\+|\|\||\?\?|or)$/.test(operatorOf(node)) &&
    (isSequence(sum!.right) || isSequence(sum!.left));
});

const DECLARATIONS = [
  ...["parameter_declaration", "var_spec", "short_var_declaration", "parameter", "let_declaration"],
  ...["required_parameter", "variable_declarator", "typed_parameter", "assignment"],
];

function isDeclaredAsText(name: Node): boolean {
  const scope = enclosing(name, isFunction);
  return !!scope && textVariablesOf(scope).has(name.text);
}

const textVariablesOf = remembered((scope) => {
  const declarations = descendants(scope, DECLARATIONS).filter((declaration) => {
    const value = field(declaration, "value") ?? field(declaration, "right");
    return /^(: *|&)?(str|[sS]tring)$/.test(field(declaration, "type")?.text ?? "") ||
      (!!value && isString(alone(value)));
  });
  return new Set(declarations.flatMap(childrenOf).map(({ text }) => text));
});
