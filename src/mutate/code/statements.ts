// One view of the statements and branches that grammars spell differently.
import { childrenOf, codeAfter, field, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "./ancestry.ts";
import { callOf, isKnownCall, isLogical, withParentheses } from "./expressions.ts";
import { dialectOf, isBlock, isIf, isKind, isReturn, isString, isThrow } from "./kinds.ts";

export function isJump(node: Node): boolean {
  return isKind(node, "break") || isKind(node, "continue");
}

/** The statements of a body, with or without braces. */
export function statementsOf(body: Node | undefined): Node[] {
  if (!body) return [];
  if (!isBlock(body) && !isKind(body, "else")) return [body];
  return childrenOf(body).flatMap(statementsOf);
}

/** What a statement does: `f()` for `await f();`. */
export function actionOf(statement: Node): Node {
  const inner = isKind(statement, "wrapper") && childrenOf(statement)[0];
  return inner ? actionOf(inner) : statement;
}

export function exits(statement: Node): boolean {
  return isKnownCall(callOf(actionOf(statement)), "exits");
}

/** Whether the code after it is not reached. */
export function leaves(statement: Node): boolean {
  const action = actionOf(statement);
  return isReturn(action) || isThrow(action) || isJump(action) || exits(action);
}

/** The `if`, loop, conditional expression, filter or guard whose whole condition this is. */
export function decidedBy(node: Node): Node | undefined {
  const whole = withParentheses(node);
  const owner = parentOf(whole);
  if (!owner) return undefined;
  const isCondition = isField(whole, "condition") ||
    dialectOf(owner).decisionOf(owner)?.condition?.id === whole.id;
  return isCondition ? owner : undefined;
}

/** The widest `&&` or `||` expression that has this node as an operand, or the node itself. */
export function wholeCondition(node: Node): Node {
  const outer = parentOf(withParentheses(node));
  return isLogical(outer) ? wholeCondition(outer!) : node;
}

/** Whether this is a condition, or an operand of the `&&` and `||` in one. */
export function isTested(node: Node): boolean {
  return decidedBy(wholeCondition(node)) !== undefined;
}

/** The statements of an `if` that has no `else`. */
export function onlyBranchOf(node: Node | undefined): Node[] | undefined {
  return node && isIf(node) && !isKind(node, "elseIf") && !field(node, "alternative")
    ? firstBranchOf(node)
    : undefined;
}

export function firstBranchOf(branching: Node): Node[] {
  return statementsOf(field(branching, "consequence"));
}

/** Some grammars wrap an `if` or a loop in a statement. */
export function asStatement(node: Node): Node {
  return parentOf(node)?.type === "expression_statement" ? parentOf(node)! : node;
}

export function statementAfter(node: Node): Node | undefined {
  return codeAfter(asStatement(node));
}

/** The statement in whose body this one stands. */
export function ownerOf(statement: Node): Node | undefined {
  let owner = parentOf(statement);
  while (isBlock(owner)) owner = parentOf(owner);
  return owner ?? undefined;
}

/** A string that stands alone: documentation, or a directive. */
export function isDocstring(node: Node): boolean {
  return node.type === "expression_statement" && isString(node.firstChild);
}
