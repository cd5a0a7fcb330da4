// `a && b` becomes `a || b`, and the reverse.
import { operationsOf } from "../code/expressions.ts";
import { type Operator, pairs, quoted, swap } from "./operator.ts";

const OPPOSITES = pairs("&&/||", "and/or");

export const logical: Operator = {
  name: "logical",
  defects: (node) =>
    operationsOf(node).flatMap(({ left, operator, right }) =>
      swap(operator, OPPOSITES).map((defect) => ({
        ...defect,
        input: `just one of ${quoted(left)} and ${quoted(right)} true`,
      }))
    ),
};
