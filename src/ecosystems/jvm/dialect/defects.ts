// How defects are written in Java, where they have to keep their types.
import { enclosing, parentOf } from "../../../mutate/code/ancestry.ts";
import { callOf } from "../../../mutate/code/expressions.ts";
import { isBoolean, isFunction, isLoop, isReturn } from "../../../mutate/code/kinds.ts";
import { decidedBy } from "../../../mutate/code/statements.ts";
import { onlyArgument } from "../../../mutate/operators/call.ts";
import { onlyQuotes } from "../../../mutate/operators/empty.ts";
import {
  lostBreaks,
  pairs,
  replace,
  replaceValue,
  swap,
} from "../../../mutate/operators/operator.ts";
import type { Defect, OwnDefects } from "../../../syntax/dialect.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

export const defects: OwnDefects = {
  optional: withoutCare,
  returnedValue: (node) => isReturn(parentOf(node)) ? emptyResult(node) : [],
  emptyString: onlyQuotes,
  withoutCall: onlyArgument,
  withoutStatement: (node) => replace(node, "", `{${lostBreaks(node)}}`),

  range(node) {
    const call = callOf(node);
    const isRange = /^(Int|Long)Stream\./.test(call?.callee ?? "");
    return isRange ? swap(call!.name, pairs("range/rangeClosed")) : [];
  },

  emptyCollection(node) {
    if (node.type === "array_initializer" && childrenOf(node).length > 0) {
      return [replace(node, "{}", `{${lostBreaks(node)}}`)];
    }
    const call = callOf(node);
    const isLiteral = /^((List|Set|Map|Stream)\.of|Arrays\.asList)$/.test(call?.callee ?? "");
    return isLiteral && call!.arguments.length > 0 ? [replaceValue(node, `${call!.callee}()`)] : [];
  },

  /** The compiler refuses the body of a loop that it can see never to run. */
  unambiguous(defect) {
    const { node, replacement, written } = defect;
    if (replacement !== "false" || !isLoop(decidedBy(node))) return defect;
    return { ...defect, written: { node, text: written.text.replace("false", "Boolean.FALSE") } };
  },
};

function withoutCare(node: Node): Defect[] {
  const call = callOf(node);
  const [first] = call?.arguments ?? [];
  if (!call || !first) return [];
  if (/\brequireNonNullElse(Get)?$/.test(call.callee)) return [onlyArgument(node, first)];
  if (!call.receiver) return [];
  const name = call.name.text;
  if (name === "getOrDefault") {
    return [replaceValue(node, `${call.receiver.text}.get(${first.text})`)];
  }
  if (/^orElse(Get)?$/.test(name) && first.text !== "null") {
    return [replaceValue(node, `${call.receiver.text}.orElse(null)`)];
  }
  return swap(call.name, { ofNullable: "of" });
}

/** By type, the empty value, with its package where it needs one. Any other type's is null. */
const EMPTY: [type: RegExp, value: string, home?: string][] = [
  [/^boolean$/, "false"],
  [/^(byte|short|int|long|char|float|double)$/, "0"],
  [/^String$/, '""'],
  [/^Optional$/, "Optional.empty()", "java.util."],
  [/^(List|Collection|Iterable)$/, "Collections.emptyList()", "java.util."],
  [/^Set$/, "Collections.emptySet()", "java.util."],
  [/^Map$/, "Collections.emptyMap()", "java.util."],
  [/^Stream$/, "Stream.empty()", "java.util.stream."],
];
const IS_EMPTY = /^(null|0(\.0*)?[LlFfDd]?|""|([\w.]+\.)?(of|empty\w*)\(\))$/;

function emptyResult(value: Node): Defect[] {
  // A lambda does not say what it returns.
  const type = field(enclosing(value, isFunction), "type")?.text.replace(/<.*>$/s, "");
  if (!type || isBoolean(value) || IS_EMPTY.test(value.text)) return [];
  const [, empty = "null", home = ""] = EMPTY.find(([pattern]) => pattern.test(type)) ?? [];
  return [replaceValue(value, empty, home + empty)];
}
