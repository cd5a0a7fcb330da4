// `a < b` becomes `a <= b`: only a test at the very limit can tell.
import { descendants, type Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import { operationsOf } from "../code/expressions.ts";
import { type Operator, pairs, swap } from "./operator.ts";

const LIMITS = pairs("</<=", ">/>=");
const RANGES = pairs("../..=");

export const boundary: Operator = {
  name: "boundary",
  defects(node) {
    // In `for` and in an index, either kind of Rust range will do. Elsewhere its type matters.
    if (node.type === "range_expression" && node.namedChildCount === 2) {
      const fits = ["for_expression", "index_expression"].includes(parentOf(node)!.type);
      return fits ? swap(node.child(1)!, RANGES) : [];
    }
    return operationsOf(node).flatMap(({ left, operator, right }) =>
      swap(operator, LIMITS).map((defect) =>
        defect.replacement === "<" && endsInCast(left)
          ? { ...defect, written: { node, text: `(${left.text}) < ${right.text}` } }
          : defect
      )
    );
  },
};

/** Rust reads the `<` of `a as usize < b` as the start of type arguments. */
function endsInCast(node: Node): boolean {
  return descendants(node, "type_cast_expression").some((cast) => cast.endIndex === node.endIndex);
}
