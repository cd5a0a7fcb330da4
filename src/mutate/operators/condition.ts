// A condition is forced true or false. In `a && b` each operand is, so that it no longer counts.
import type { Defect, Dialect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import { isAnd, isLogical, operatorOf, withParentheses } from "../code/expressions.ts";
import { isAssignment, isBoolean, isIf, isKind, isLoop } from "../code/kinds.ts";
import { decidedBy, isTested, leaves, onlyBranchOf, statementsOf } from "../code/statements.ts";
import { inPlaceOfTest, tellingInput } from "./detector.ts";
import { type Operator, quoted, replace, replaceValue } from "./operator.ts";

export const condition: Operator = {
  name: "condition",
  defects(node, dialect) {
    if (!isTested(node) || isLogical(node) || isBoolean(node)) return [];
    if (node.type === "parenthesized_expression" || !dialect.canForce(node)) return [];
    return valuesFor(node).map((value) => ({
      ...force(node, value, dialect),
      isCoarse: value && isGuard(decidedBy(node)),
      skips: branchSkippedBy(node, value),
      ...tellingInput(
        node,
        `${quoted(node)} ${!value}`,
        (failure) => detectorOf(node, value, failure, dialect),
      ),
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

function detectorOf(
  node: Node,
  value: boolean,
  failure: string,
  { words }: Dialect,
): string | undefined {
  if (isKind(node, "choice") || isAssignment(node)) return undefined;
  return value
    ? `${node.text} ${words.or} ${failure} ${words.and} ${words.false}`
    : `${node.text} ${words.and} (${failure} ${words.or} ${words.true})`;
}

/** The statements that never run with a whole condition forced to this value. */
function branchSkippedBy(condition: Node, value: boolean): Node[] {
  const owner = decidedBy(condition);
  if (!isIf(owner) && !isLoop(owner)) return [];
  return (value ? ["alternative"] : ["consequence", "body"])
    .flatMap((name) => owner!.childrenForFieldName(name))
    .flatMap((part) => statementsOf(part ?? undefined));
}
