// `a == b` becomes `a != b`, and so for identity and membership.
import { operationsOf } from "../code/expressions.ts";
import { type Operator, swap } from "./operator.ts";

export const equality: Operator = {
  name: "equality",
  defects: (node, { equalities }) =>
    operationsOf(node).flatMap(({ operator }) => swap(operator, equalities)),
};
