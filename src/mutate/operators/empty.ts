// A string or a collection is emptied.
import type { Defect } from "../../syntax/dialect.ts";
import { childrenOf, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "../code/ancestry.ts";
import { isString } from "../code/kinds.ts";
import { type Operator, replaceValue } from "./operator.ts";

export const empty: Operator = {
  name: "empty",
  defects(node, { defects }) {
    if (!isString(node)) return defects.emptyCollection(node);
    return isValue(node) && !EMPTY_STRING.test(node.text) ? defects.emptyString(node) : [];
  },
};

const EMPTY_STRING = /^\w*#*(""|''|``|"{6}|'{6})#*$/;

/** Not a key, a part of a longer string, or a tagged template. */
function isValue(node: Node): boolean {
  return !["key", "name", "arguments", "index", "subscript"].some((name) => isField(node, name)) &&
    !isString(parentOf(node));
}

/** Keeps the quotes, as it may stand inside another string. Bytes stay bytes. */
export function onlyQuotes(string: Node): Defect[] {
  const [, prefix = "", quote = '"'] = /^(\w*)#*(["'`])/.exec(string.text) ?? [];
  return [replaceValue(string, prefix.replace(/[^bc]/gi, "") + quote + quote)];
}

/** Replaces a collection that has items by the entry for its type in a table. */
export function emptied(node: Node, table: Map<string, string>): Defect[] {
  const text = table.get(node.type);
  return text && childrenOf(node).length > 0 ? [replaceValue(node, text)] : [];
}
