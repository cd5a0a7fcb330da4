// `!a`, `not a` and `-a` become `a`.
import { parentOf } from "../code/ancestry.ts";
import { prefixOf } from "../code/expressions.ts";
import { isInteger } from "../code/kinds.ts";
import { type Operator, replaceValue } from "./operator.ts";

export const negation: Operator = {
  name: "negation",
  defects(node) {
    const prefix = prefixOf(node);
    if (!prefix || !["!", "not", "-"].includes(prefix.sign)) return [];
    // `-1` is one number to a reader, and either half of `!!a` gives the same mutant.
    if (isInteger(prefix.operand) || prefixOf(parentOf(node))?.sign === prefix.sign) return [];
    return [replaceValue(node, prefix.operand.text)];
  },
};
