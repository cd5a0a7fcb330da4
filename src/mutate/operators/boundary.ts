// `a < b` becomes `a <= b`: only a test at the very limit can tell.
import type { Defect, Dialect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { isPure, operationsOf } from "../code/expressions.ts";
import { inPlaceOfTest } from "./condition.ts";
import { lostBreaks, type Operator, pairs, quoted, swap } from "./operator.ts";

const LIMITS = pairs("</<=", ">/>=");

export const boundary: Operator = {
  name: "boundary",
  defects: (node, dialect) => [
    ...operationsOf(node).flatMap(({ left, operator, right }) =>
      swap(operator, LIMITS).map((defect) => ({
        ...defect,
        input: `${quoted(left)} equal to ${quoted(right)}`,
        detector: detectorOf(node, dialect),
      }))
    ),
    ...dialect.defects.range(node),
  ],
};

/** It does not ask `==`, which may compare identities. */
function detectorOf(node: Node, { words: { and, or, failure } }: Dialect): Defect["detector"] {
  const [only, ...rest] = operationsOf(node);
  if (rest.length > 0 || lostBreaks(node) || !isPure(node)) return undefined;
  const [left, right] = [only!.left.text, only!.right.text];
  const isAtLimit = `${left} <= ${right} ${and} ${left} >= ${right}`;
  return inPlaceOfTest(node, `${isAtLimit} ${and} ${failure} ${or} ${node.text}`);
}
