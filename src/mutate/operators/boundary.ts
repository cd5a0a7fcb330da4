// `a < b` becomes `a <= b`: only a test at the very limit can tell.
import { operationsOf } from "../code/expressions.ts";
import { type Operator, pairs, swap } from "./operator.ts";

const LIMITS = pairs("</<=", ">/>=");

export const boundary: Operator = {
  name: "boundary",
  defects: (node, dialect) => [
    ...operationsOf(node).flatMap(({ operator }) => swap(operator, LIMITS)),
    ...dialect.defects.range(node),
  ],
};
