// `true` becomes `false`, and the reverse.
import { isBoolean } from "../code/kinds.ts";
import { type Operator, pairs, swap } from "./operator.ts";

export const boolean: Operator = {
  name: "boolean",
  defects: (node, { words }) =>
    isBoolean(node) ? swap(node, pairs(`${words.true}/${words.false}`)) : [],
};
