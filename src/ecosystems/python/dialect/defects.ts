// How defects are written in Python.
import { enclosing, parentOf } from "../../../mutate/code/ancestry.ts";
import { isAssignment, isBlock, isFunction } from "../../../mutate/code/kinds.ts";
import { actionOf } from "../../../mutate/code/statements.ts";
import { namesIn } from "../../../mutate/code/variables.ts";
import { onlyArgument } from "../../../mutate/operators/call.ts";
import { emptied, onlyQuotes } from "../../../mutate/operators/empty.ts";
import { lostBreaks, replace, replaceValue } from "../../../mutate/operators/operator.ts";
import { isReturned } from "../../../mutate/operators/returned_value.ts";
import type { OwnDefects } from "../../../syntax/dialect.ts";
import { field, type Node } from "../../../syntax/tree.ts";

const EMPTY = new Map([
  ["list", "[]"],
  ["dictionary", "{}"],
  ["set", "set()"],
  ["list_comprehension", "[]"],
  ["dictionary_comprehension", "{}"],
  ["set_comprehension", "set()"],
  ["tuple", "()"],
]);

export const defects: OwnDefects = {
  range: () => [],
  optional: () => [],
  returnedValue: (node) => isReturned(node) ? [replaceValue(node, "None")] : [],
  emptyString: onlyQuotes,
  withoutCall: onlyArgument,
  unambiguous: (defect) => defect,

  emptyCollection(node) {
    // An emptied tuple that is unpacked only ever raises.
    const isUnpacked = node.type === "tuple" && !/comparison|for_/.test(parentOf(node)!.type);
    return isUnpacked ? [] : emptied(node, EMPTY);
  },

  withoutStatement(node) {
    const breaks = lostBreaks(node);
    return replace(node, "pass", breaks ? `(${breaks})` : "pass");
  },
};

/** Without its first assignment a name is unknown, which any test that comes by would notice. */
export function isNeeded(statement: Node): boolean {
  const assignment = actionOf(statement);
  if (!isAssignment(assignment)) return false;
  if (!field(assignment, "right")) return true;
  const target = field(assignment, "left")!;
  if (["attribute", "subscript"].includes(target.type)) return false;
  const scope = enclosing(assignment, isFunction);
  return !scope || !isBoundBefore(assignment, target.text, scope);
}

function isBoundBefore(assignment: Node, name: string, scope: Node): boolean {
  return (namesIn(scope).get(name) ?? []).some((use) => {
    if (use.startIndex >= assignment.startIndex) return false;
    const block = enclosing(use, (outer) => isBlock(outer) || isFunction(outer))!;
    return block.endIndex >= assignment.endIndex && parentOf(use)!.type !== "keyword_argument" &&
      field(parentOf(use), "attribute")?.id !== use.id;
  });
}
