// Mutants that would tell a reader what another one on the same spot already does.
import { contains, field, lineOf, type Node } from "../../syntax/tree.ts";
import { parentOf, remembered } from "../code/ancestry.ts";
import {
  alone,
  callOf,
  compares,
  isLogical,
  isNothing,
  isSize,
  operationsOf,
  operatorOf,
  prefixOf,
} from "../code/expressions.ts";
import { isBoolean, isInteger, isKind, isReturn, isString } from "../code/kinds.ts";
import { actionOf, decidedBy, isTested, onlyBranchOf, wholeCondition } from "../code/statements.ts";
import type { Candidate } from "../operators/operator.ts";
import { isOftenHarmless } from "../operators/operators.ts";

/** Whether `other` says all that `candidate` would. */
type Rule = (candidate: Candidate, other: Candidate) => boolean;

const RULES: Record<string, Rule[]> = {
  // `len(a) > 0` with `>=` is always true.
  boundary: [({ site }, other) => isEmptinessTest(site) && made(other, "condition", site)],
  // In a condition each operand is forced, so one swap is enough for `a && b && c`.
  logical: [
    ({ site }, other) =>
      other.operator === "logical" && isTested(site) && other.site.startIndex === site.startIndex &&
      other.site.endIndex < site.endIndex &&
      wholeCondition(other.site).id === wholeCondition(site).id,
    // Swapped, `a == nil || a.b` fails just where it does with its first operand forced.
    ({ site }, other) => {
      const [first] = logicalOperandsOf(site);
      return other.operator === "condition" && guardsUseOfMissing(first!, site) &&
        contains(wholeCondition(site), other.site);
    },
  ],
  // `a + 1` is better probed by `a + 0` than by `a - 1`.
  arithmetic: [
    ({ site }, other) =>
      other.operator === "integer" && isOffset(site) && parentOf(other.site)?.id === site.id,
  ],
  // It survives only where the forced condition does too.
  negation: [
    ({ site }, other) =>
      decidedBy(site) ? isForcedTrue(site, other) : made(other, "condition", site),
  ],
  boolean: [isOperandOfMutated, isOneResultOfSkippedBranch],
  integer: [
    isOperandOfMutated,
    isInEmptied,
    repeatsOnLine,
    isInRow,
    isAnswerOfSkippedBranch,
    isOneResultOfSkippedBranch,
  ],
  empty: [
    isSoughtInForced,
    isOperandOfMutated,
    isInEmptied,
    holdsFinerMutant,
    isInRow,
    isOneResultOfSkippedBranch,
  ],
  return: [holdsFinerMutant, isBodyOfSkippedBranch],
  statement: [
    isBodyOfSkippedBranch,
    ({ site }, other) => made(other, "assignment", actionOf(site)),
    ({ site }, other) => other.node.id === valueOf(actionOf(site))?.id,
  ],
};

/** How far apart in source order two candidates may be, and still be compared. */
const NEIGHBOURS = 32;

/** Takes and gives candidates in source order. */
export function withoutRedundant(candidates: Candidate[]): Candidate[] {
  const kept = new Set(candidates);
  candidates.forEach((candidate, index) => {
    const rules = RULES[candidate.operator] ?? [];
    const isCovered = candidates.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)
      .some((other) =>
        other !== candidate && kept.has(other) && rules.some((rule) => rule(candidate, other))
      );
    if (isCovered) kept.delete(candidate);
  });
  return [...kept];
}

function made(candidate: Candidate, operator: string, site: Node | null | undefined): boolean {
  return candidate.operator === operator && candidate.site.id === site?.id;
}

function isForcedTrue(condition: Node, other: Candidate): boolean {
  return made(other, "condition", condition) && /^true$/i.test(other.replacement);
}

function valueOf(assignment: Node): Node | undefined {
  const value = field(assignment, "right");
  return value && alone(value);
}

function isEmptinessTest(comparison: Node): boolean {
  return operationsOf(comparison).some(({ left, operator, right }) =>
    right.text === "0" && [">", "<="].includes(operator.type) &&
    isSize(left)
  );
}

const logicalOperandsOf: (node: Node) => Node[] = remembered((node) => {
  const [operation] = isLogical(node) ? operationsOf(node) : [];
  return operation ? [operation.left, operation.right].flatMap(logicalOperandsOf) : [node];
});

function guardsUseOfMissing(test: Node, chain: Node): boolean {
  return operationsOf(test).some(({ left, right }) =>
    isNothing(right) && operationsOf(chain)[0]!.right.text.startsWith(`${left.text}.`)
  );
}

function isOffset(node: Node): boolean {
  return ["+", "-"].includes(operatorOf(node));
}

/** The literal in `a < 10`, `a == "b"` or `a *= 2`, whose operator has a mutant. */
function isOperandOfMutated({ site }: Candidate, other: Candidate): boolean {
  if (!isInteger(site) && !isString(site) && !isBoolean(site)) return false;
  const wrapped = prefixOf(parentOf(site)) || isKind(parentOf(site), "values");
  const operation = parentOf(wrapped ? parentOf(site) : site);
  if (other.site.id !== operation?.id) return false;
  return compares(operation) || other.operator === "assignment" ||
    (other.operator === "arithmetic" && !isOffset(operation));
}

/** The second `1` in `a[i - 1] == b[j - 1]`. */
function repeatsOnLine({ node }: Candidate, other: Candidate): boolean {
  return other.node.text === node.text && lineOf(other.node) === lineOf(node) &&
    other.node.startIndex < node.startIndex;
}

/** A line of literals is pinned as a whole or not at all. Its last entry stands for the others. */
function isInRow({ operator, site }: Candidate, other: Candidate): boolean {
  const row = parentOf(site);
  return other.operator === operator && parentOf(other.site)?.id === row?.id &&
    isKind(row, "row") &&
    site.type === other.site.type && (isString(site) || isInteger(site)) &&
    lineOf(other.site) === lineOf(site) && other.site.startIndex > site.startIndex;
}

/** Every text includes "", so `a.includes("")` is one more way to force that condition. */
function isSoughtInForced({ site }: Candidate, other: Candidate): boolean {
  if (other.operator !== "condition") return false;
  const test = prefixOf(other.site)?.operand ?? other.site;
  return SEARCHES.test(callOf(test)?.name.text ?? "") && parentOf(parentOf(site))?.id === test.id;
}

const SEARCHES = /^(includes|contains|(starts|ends)_?with|has(prefix|suffix))$/i;

function isInEmptied({ site }: Candidate, other: Candidate): boolean {
  return other.operator === "empty" && other.site.id !== site.id && contains(other.site, site);
}

/** A coarse mutant survives only where the finer ones inside it do too. */
function holdsFinerMutant({ operator, node }: Candidate, other: Candidate): boolean {
  const isCoarser = operator === "empty" && ["empty", "integer", "return"].includes(other.operator);
  // A literal within a returned value may be no more than a label.
  const saysLess = operator === "return" && isOftenHarmless(other.operator) &&
    other.node.text !== node.text;
  return !isCoarser && !saysLess && contains(node, other.node);
}

/** To drop the only statement of an `if` is to force its condition false. */
function isBodyOfSkippedBranch({ site }: Candidate, other: Candidate): boolean {
  if (other.operator !== "condition" || !/^false$/i.test(other.replacement)) return false;
  const owner = decidedBy(wholeCondition(other.site));
  const [only, ...rest] = onlyBranchOf(owner) ?? [];
  if (!only || rest.length > 0 || !contains(only, site)) return false;
  return only.id === site.id || actionOf(only).id === parentOf(site)?.id;
}

/** The `0` of a guard's `return 0` is one more returned value. */
function isAnswerOfSkippedBranch(candidate: Candidate, other: Candidate): boolean {
  const holder = parentOf(candidate.site)!;
  const site = alone(holder).id === candidate.site.id ? holder : candidate.site;
  return isReturn(parentOf(site)) && isBodyOfSkippedBranch({ ...candidate, site }, other);
}

/** So is the `0` of its `return 0, err`. */
function isOneResultOfSkippedBranch(candidate: Candidate, other: Candidate): boolean {
  const site = parentOf(candidate.site)!;
  return isKind(site, "values") && alone(site) === site && isReturn(parentOf(site)) &&
    isBodyOfSkippedBranch({ ...candidate, site }, other);
}
