// A whole number is off by one.
import { parentOf } from "../code/ancestry.ts";
import { prefixOf } from "../code/expressions.ts";
import { isInteger } from "../code/kinds.ts";
import { type Operator, replace } from "./operator.ts";

// Numbers in other bases are masks, modes and magic values, which are not off by one.
const DECIMAL = /^(0|[1-9][\d_]*?)([nlL]|_?[iu](?:\d+|size))?$/;

export const integer: Operator = {
  name: "integer",
  defects(node) {
    const [, digits, suffix = ""] = (isInteger(node) && DECIMAL.exec(node.text)) || [];
    if (digits === undefined) return [];
    const value = BigInt(digits.replaceAll("_", ""));
    // Towards zero, so that the number still fits its type, and 1 changes its truth and sign.
    const text = `${value === 0n ? 1n : value - 1n}${suffix}`;
    const isMinusOne = value === 1n && prefixOf(parentOf(node))?.sign === "-";
    return [replace(isMinusOne ? parentOf(node)! : node, text)];
  },
};
