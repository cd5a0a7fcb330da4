// A function is swapped for its counterpart: `min` for `max`, `any` for `all`.
import { callOf } from "../code/expressions.ts";
import { type Operator, replace, swap } from "./operator.ts";

export const pair: Operator = {
  name: "pair",
  defects(node, dialect) {
    const call = callOf(node);
    if (!call) return [];
    const { functions, methods } = dialect.counterparts;
    if (Object.hasOwn(functions, call.callee)) {
      return [replace(call.name, functions[call.callee]!.split(/\.|::/).at(-1)!)];
    }
    return call.receiver ? swap(call.name, methods) : [];
  },
};
