// A condition is forced true or false. In `a && b` each operand is, so that it no longer counts.
import type { Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import {
  type Dialect,
  isAnd,
  isBoolean,
  isLogical,
  ofType,
  operatorOf,
  withParentheses,
} from "../code/expressions.ts";
import { decidedBy, isLoop, isTested, leaves, onlyBranchOf } from "../code/statements.ts";
import { type Defect, type Operator, replace, replaceValue } from "./operator.ts";

// The body needs the names that the first three bind.
const cannotBeForced = ofType(
  "let_condition let_chain named_expression assignment_expression",
  "parenthesized_expression empty_statement line_continuation",
);

export const condition: Operator = {
  name: "condition",
  defects(node, dialect) {
    if (!isTested(node) || isLogical(node) || isBoolean(node) || cannotBeForced(node)) return [];
    if (node.descendantsOfType("named_expression").length > 0) return [];
    return valuesFor(node).map((value) => force(node, value, dialect));
  },
};

function valuesFor(node: Node): boolean[] {
  const owner = decidedBy(node);
  if (!owner) return [isAnd(parentOf(withParentheses(node)))];
  // An endless loop, or a guard that turns everything away, fails any test at all.
  if (isLoop(owner) || onlyBranchOf(owner)?.some(leaves)) return [false];
  // An equality singles out one case. Whether a test has that case is all there is to ask.
  const operator = operatorOf(node);
  if (/^(===?|is|in)$/.test(operator)) return [false];
  return /^(!==?|is not|not in)$/.test(operator) ? [true] : [false, true];
}

function force(node: Node, value: boolean, dialect: Dialect): Defect {
  if (dialect === "python") return replaceValue(node, value ? "True" : "False");
  if (dialect !== "go" && dialect !== "rust") return replaceValue(node, `${value}`);
  // What the condition names stays in use, which these compilers insist on.
  const text = `${value} ${value ? "||" : "&&"} ${node.text}`;
  return replace(node, `${value}`, decidedBy(node) ? text : `(${text})`);
}
