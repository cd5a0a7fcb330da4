// A function returns nothing, or the empty value of its type, in place of its result.
import type { Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "../code/ancestry.ts";
import { isNothing } from "../code/expressions.ts";
import { isBlock, isFunction, isReturn } from "../code/kinds.ts";
import type { Operator } from "./operator.ts";

export const returnedValue: Operator = {
  name: "return",
  defects: (node, dialect) => dialect.defects.returnedValue(node),
};

/** Whether it follows `return` or is a function's whole body, and is not nothing already. */
export function isReturned(node: Node): boolean {
  const parent = parentOf(node);
  const isBody = isFunction(parent) && isField(node, "body") && !isBlock(node);
  return (isBody || isReturn(parent)) && !isNothing(node);
}
