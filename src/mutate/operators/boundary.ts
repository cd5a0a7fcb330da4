// `a < b` becomes `a <= b`: only a test at the very limit can tell.
import type { Dialect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { isPure, operationsOf } from "../code/expressions.ts";
import { tellingInput } from "./detector.ts";
import { lostBreaks, type Operator, pairs, quoted, swap } from "./operator.ts";

const LIMITS = pairs("</<=", ">/>=");

export const boundary: Operator = {
  name: "boundary",
  defects: (node, dialect) => [
    ...operationsOf(node).flatMap(({ left, operator, right }) =>
      swap(operator, LIMITS).map((defect) => ({
        ...defect,
        ...tellingInput(
          node,
          `${quoted(left)} equal to ${quoted(right)}`,
          (failure) => detectorOf(node, failure, dialect),
        ),
      }))
    ),
    ...dialect.defects.range(node),
  ],
};

/** It does not ask `==`, which may compare identities. */
function detectorOf(node: Node, failure: string, { words }: Dialect): string | undefined {
  const { and, or } = words;
  const [only, ...rest] = operationsOf(node);
  if (rest.length > 0 || lostBreaks(node) || !isPure(node)) return undefined;
  const [left, right] = [only!.left.text, only!.right.text];
  const isAtLimit = `${left} <= ${right} ${and} ${left} >= ${right}`;
  return `${isAtLimit} ${and} ${failure} ${and} ${words.false} ${or} ${node.text}`;
}
