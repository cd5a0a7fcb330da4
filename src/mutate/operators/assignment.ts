// `a += b` becomes `a -= b`, and `a++` becomes `a--`.
import { isSequence, sidesOf } from "../code/expressions.ts";
import { isCompoundAssignment, isKind } from "../code/kinds.ts";
import { OTHER_OPERATION } from "./arithmetic.ts";
import { type Operator, pairs, swap } from "./operator.ts";

const ASSIGNMENTS = {
  ...Object.fromEntries(
    Object.entries(OTHER_OPERATION).map(([from, to]) => [`${from}=`, `${to}=`]),
  ),
  ...pairs("&&=/||="),
  "??=": "&&=",
};
const STEPS = pairs("++/--");

export const assignment: Operator = {
  name: "assignment",
  defects(node) {
    if (isKind(node, "step")) return node.children.flatMap((token) => swap(token!, STEPS));
    const sides = isCompoundAssignment(node) ? sidesOf(node) : undefined;
    if (!sides || isSequence(sides.right) || isSequence(sides.left)) return [];
    return swap(sides.operator, ASSIGNMENTS);
  },
};
