// A condition is forced true or false. In `a && b` each operand is, so that it no longer counts.
import type { Defect, Dialect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import { isAnd, isLogical, operatorOf, withParentheses } from "../code/expressions.ts";
import { isAssignment, isBoolean, isKind, isLoop } from "../code/kinds.ts";
import { decidedBy, isTested, leaves, onlyBranchOf } from "../code/statements.ts";
import { type Operator, quoted, replace, replaceValue } from "./operator.ts";

export const condition: Operator = {
  name: "condition",
  defects(node, dialect) {
    if (!isTested(node) || isLogical(node) || isBoolean(node)) return [];
    if (node.type === "parenthesized_expression" || !dialect.canForce(node)) return [];
    return valuesFor(node).map((value) => ({
      ...force(node, value, dialect),
      isCoarse: value && isGuard(decidedBy(node)),
      input: `${quoted(node)} ${value ? "false" : "true"}`,
      detector: detectorOf(node, value, dialect),
    }));
  },
};

function valuesFor(node: Node): boolean[] {
  const owner = decidedBy(node);
  if (!owner) return [isAnd(parentOf(withParentheses(node)))];
  // An endless loop fails any test at all.
  if (isLoop(owner)) return [false];
  // An equality singles out one case. Whether a test has that case is all there is to ask.
  const operator = operatorOf(node);
  if (/^(===?|is|in)$/.test(operator)) return [false];
  if (!/^(!==?|is not|not in)$/.test(operator)) return [false, true];
  // What a guard singles out is the case that it turns away.
  return [!isGuard(owner)];
}

function isGuard(owner: Node | undefined): boolean {
  return onlyBranchOf(owner)?.some(leaves) ?? false;
}

function force(node: Node, value: boolean, { words, mindsUnusedNames }: Dialect): Defect {
  const constant = value ? words.true : words.false;
  if (!mindsUnusedNames) return replaceValue(node, constant);
  // What the condition names stays in use.
  const text = `${constant} ${value ? words.or : words.and} ${node.text}`;
  return { ...replace(node, constant), written: inPlaceOfTest(node, text) };
}

function detectorOf(node: Node, value: boolean, { words }: Dialect): Defect["detector"] {
  if (isKind(node, "choice") || isAssignment(node)) return undefined;
  return inPlaceOfTest(node, `${node.text} ${value ? words.or : words.and} ${words.failure}`);
}

/** A compiler may object to parentheses around a whole condition. */
export function inPlaceOfTest(node: Node, text: string): Defect["written"] {
  return { node, text: decidedBy(node) ? text : `(${text})` };
}
