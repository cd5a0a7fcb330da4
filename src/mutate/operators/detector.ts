// The input that tells a condition from its mutant, in words and as code that fails on it.
import type { Defect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import { isAnd, isLogical, onlyReads, operandsOf, withParentheses } from "../code/expressions.ts";
import { dialectOf } from "../code/kinds.ts";
import { decidedBy } from "../code/statements.ts";
import { lostBreaks, quoted } from "./operator.ts";

/**
 * `input` makes `node` itself differ. That counts only where `node` decides: in `a && b`, while `b`
 * is true. `detect` gets an operand that fails in just that case, and gives the detector's code.
 */
export function tellingInput(
  node: Node,
  input: string,
  detect: (failure: string) => string | undefined,
): Pick<Defect, "input" | "detector"> {
  const { words, canForce } = dialectOf(node);
  const later = laterOperandsOf(node);
  const canCopy = later.every(({ operand }) =>
    !lostBreaks(operand) && canForce(operand) && onlyReads(operand)
  );
  const failure = later.reduceRight(
    (inner, { operand, value }) => `(${operand.text} ${value ? words.and : words.or} ${inner})`,
    words.failure,
  );
  const code = canCopy && detect(failure);
  const needs = later.map(({ operand, value }) => `${quoted(operand)} is ${value}`).join(" and ");
  return {
    input: needs ? `${input} while ${needs}` : input,
    detector: code ? inPlaceOfTest(node, code) : undefined,
  };
}

/** The operands after this one, each with the value that leaves the decision to this one. */
function laterOperandsOf(node: Node): { operand: Node; value: boolean }[] {
  const outer = parentOf(withParentheses(node));
  if (!outer || !isLogical(outer)) return [];
  const own = operandsOf(outer).filter(({ startIndex }) => startIndex >= node.endIndex);
  return [...own.map((operand) => ({ operand, value: isAnd(outer) })), ...laterOperandsOf(outer)];
}

/** A compiler may object to parentheses around a whole condition. */
export function inPlaceOfTest(node: Node, text: string): Defect["written"] {
  return { node, text: decidedBy(node) ? text : `(${text})` };
}
