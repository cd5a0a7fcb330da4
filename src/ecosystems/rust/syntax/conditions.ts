// The predicate of a `cfg` attribute, as plain data.
import type { Node } from "../../../syntax/tree.ts";
import { rowsOfTokens, stringIn, tokensOf } from "./tokens.ts";

/** `test`, `feature = "x"`, or `all`, `any` or `not` of other conditions. */
export interface Condition {
  name: string;
  value?: string;
  operands: Condition[];
}

export function conditionsIn(list: Node | undefined): Condition[] {
  return rowsOfTokens(tokensOf(list), ",").map(([name, second, value]) => ({
    name: name!.text,
    value: value && stringIn(value),
    operands: second?.type === "token_tree" ? conditionsIn(second) : [],
  }));
}

/** Undefined stands for "cannot tell", both in what `known` says and in the answer. */
export function holds(
  condition: Condition,
  known: (option: Condition) => boolean | undefined,
): boolean | undefined {
  const { name, operands } = condition;
  if (name !== "all" && name !== "any" && name !== "not") return known(condition);
  const answers = operands.map((operand) => holds(operand, known));
  if (name === "not") return answers[0] === undefined ? undefined : !answers[0];
  const decisive = name === "any";
  if (answers.includes(decisive)) return decisive;
  return answers.includes(undefined) ? undefined : !decisive;
}

/** Whether code under these conditions exists only in a test build. */
export function onlyInTests(conditions: Condition[]): boolean {
  return conditions.some((condition) =>
    holds(condition, ({ name }) => name === "test" ? false : undefined) === false
  );
}

export function featuresIn({ name, value, operands }: Condition): string[] {
  return name === "feature" && value !== undefined ? [value] : operands.flatMap(featuresIn);
}
