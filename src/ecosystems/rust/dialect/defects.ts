// How defects are written in Rust.
import { parentOf } from "../../../mutate/code/ancestry.ts";
import { callOf, sidesOf } from "../../../mutate/code/expressions.ts";
import { onlyArgument } from "../../../mutate/operators/call.ts";
import { onlyQuotes } from "../../../mutate/operators/empty.ts";
import { pairs, replaceValue, swap } from "../../../mutate/operators/operator.ts";
import { inDeadBranch } from "../../../mutate/operators/statement.ts";
import type { OwnDefects } from "../../../syntax/dialect.ts";
import { childrenOf, descendants } from "../../../syntax/tree.ts";
import { returnedValue } from "./returned_value.ts";

const RANGES = pairs("../..=");

export const defects: OwnDefects = {
  returnedValue,
  emptyString: onlyQuotes,
  withoutCall: onlyArgument,
  withoutStatement: inDeadBranch,

  /** In `for` and in an index, either kind of range will do. Elsewhere its type matters. */
  range(node) {
    if (node.type !== "range_expression" || node.namedChildCount !== 2) return [];
    const fits = ["for_expression", "index_expression"].includes(parentOf(node)!.type);
    return fits ? swap(node.child(1)!, RANGES) : [];
  },

  emptyCollection(node) {
    const hasItems = callOf(node)?.callee === "vec!" && childrenOf(node.lastChild).length > 0;
    return hasItems ? [replaceValue(node, "vec![]")] : [];
  },

  optional(node) {
    const call = callOf(node);
    return call?.receiver && /^unwrap_or(_else|_default)?$/.test(call.name.text)
      ? [replaceValue(node, `${call.receiver.text}.unwrap()`)]
      : [];
  },

  /** The `<` of `a as usize < b` would be read as the start of type arguments. */
  unambiguous(defect) {
    if (defect.replacement !== "<") return defect;
    const node = parentOf(defect.node)!;
    const { left, right } = sidesOf(node)!;
    const endsInCast = descendants(left, "type_cast_expression")
      .some((cast) => cast.endIndex === left.endIndex);
    if (!endsInCast) return defect;
    return { ...defect, written: { node, text: `(${left.text}) < ${right.text}` } };
  },
};
