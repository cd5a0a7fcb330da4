// A call that only tidies a value is dropped: `name.trim()` becomes `name`.
import type { Defect } from "../../syntax/dialect.ts";
import type { Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import { callOf, isKnownCall } from "../code/expressions.ts";
import { isKind } from "../code/kinds.ts";
import { type Operator, quoted, replaceValue } from "./operator.ts";

export const call: Operator = {
  name: "call",
  defects(node, { calls, defects }) {
    const found = callOf(node);
    if (!found || parentOf(node)?.type === "expression_statement") return [];
    const input = `a value that ${quoted(found.name)} changes`;
    if (isKnownCall(found, "tidyingFunctions")) {
      const [value] = found.arguments;
      return value && !isKind(value, "spread")
        ? [{ ...defects.withoutCall(node, value), input }]
        : [];
    }
    const tidies = calls.tidyingMethods.some((pattern) => pattern.test(found.name.text));
    return tidies && found.receiver ? [{ ...replaceValue(node, found.receiver.text), input }] : [];
  },
};

/** Replaces a call by its argument, where nothing else in the call has to stay. */
export function onlyArgument(call: Node, argument: Node): Defect {
  return replaceValue(call, isKind(argument, "primary") ? argument.text : `(${argument.text})`);
}
