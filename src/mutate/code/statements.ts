// One view of the statements and branches that the four grammars spell differently.
import { childrenOf, codeAfter, field, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "./ancestry.ts";
import { callOf, isLogical, ofType, withParentheses } from "./expressions.ts";

/** A node that only holds statements or members. */
export const isBlock = ofType(
  "program module source_file block statement_block statement_list declaration_list class_body",
);
export const isIf = ofType("if_statement if_expression elif_clause");
export const isLoop = ofType(
  "for_statement for_in_statement for_clause while_statement do_statement",
  "for_expression while_expression loop_expression",
);
export const isReturn = ofType("return_statement return_expression");
export const isThrow = ofType("throw_statement raise_statement");
export const isJump = ofType(
  "break_statement continue_statement break_expression continue_expression",
);
const isWrapper = ofType("expression_statement await_expression await try_expression");

/** The statements of a body, with or without braces. */
export function statementsOf(body: Node | undefined): Node[] {
  if (!body) return [];
  if (!isBlock(body) && body.type !== "else_clause") return [body];
  return childrenOf(body).flatMap(statementsOf);
}

/** What a statement does: `f()` for `await f();`. */
export function actionOf(statement: Node): Node {
  const inner = isWrapper(statement) && childrenOf(statement)[0];
  return inner ? actionOf(inner) : statement;
}

export function panics(statement: Node): boolean {
  return /^(panic!?|bail!|(os|process|sys)(\.|::)[eE]xit)$/
    .test(callOf(actionOf(statement))?.callee ?? "");
}

/** Whether the code after it is not reached. */
export function leaves(statement: Node): boolean {
  const action = actionOf(statement);
  return isReturn(action) || isThrow(action) || isJump(action) || panics(action);
}

/** The `if`, loop, conditional expression, filter or guard whose whole condition this is. */
export function decidedBy(node: Node): Node | undefined {
  const whole = withParentheses(node);
  const owner = parentOf(whole);
  if (!owner) return undefined;
  return isField(whole, "condition") || unnamedConditionOf(owner)?.id === whole.id
    ? owner
    : undefined;
}

function unnamedConditionOf(owner: Node): Node | undefined {
  switch (owner.type) {
    case "conditional_expression":
      return childrenOf(owner)[1];
    case "if_clause":
      return childrenOf(owner)[0];
    case "expression_list": {
      const choice = parentOf(owner)?.type === "expression_case" && parentOf(parentOf(owner));
      return choice && !field(choice, "value") ? childrenOf(owner)[0] : undefined;
    }
    case "for_statement": {
      const [header, body] = childrenOf(owner);
      return body?.type === "block" && !header!.type.endsWith("_clause") && !field(owner, "left")
        ? header
        : undefined;
    }
  }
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
  return node && isIf(node) && node.type !== "elif_clause" && !field(node, "alternative")
    ? firstBranchOf(node)
    : undefined;
}

export function firstBranchOf(branching: Node): Node[] {
  return statementsOf(field(branching, "consequence"));
}

/** Rust wraps an `if` or a loop in a statement. */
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
