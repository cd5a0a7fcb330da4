// `a + b` becomes `a - b`, and so for the other operations on numbers and bits.
import type { Swaps } from "../../syntax/dialect.ts";
import { isSequence, operationsOf } from "../code/expressions.ts";
import { type Operator, swap } from "./operator.ts";

export const OTHER_OPERATION: Swaps = {
  "+": "-",
  "-": "+",
  "*": "/",
  "/": "*",
  "//": "*",
  "%": "/",
  "**": "*",
  "<<": ">>",
  ">>": "<<",
  "&": "|",
  "|": "&",
  "^": "&",
};

export const arithmetic: Operator = {
  name: "arithmetic",
  defects: (node) =>
    operationsOf(node)
      .filter(({ operator }) => operator.type in OTHER_OPERATION)
      .filter(({ left, right }) => !isSequence(right) && !isSequence(left))
      .flatMap(({ operator }) => swap(operator, OTHER_OPERATION)),
};
