// A string or a collection is emptied.
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "../code/ancestry.ts";
import { callOf, callTaking, type Dialect, isString } from "../code/expressions.ts";
import {
  type Defect,
  goInstead,
  lostBreaks,
  type Operator,
  replace,
  replaceValue,
} from "./operator.ts";

const EMPTY = new Map([
  ["array", "[]"],
  ["object", "{}"],
  ["list", "[]"],
  ["dictionary", "{}"],
  ["set", "set()"],
  ["list_comprehension", "[]"],
  ["dictionary_comprehension", "{}"],
  ["set_comprehension", "set()"],
  ["tuple", "()"],
]);

export const empty: Operator = {
  name: "empty",
  defects(node, dialect) {
    if (isString(node)) return isValue(node, dialect) ? emptyString(node, dialect) : [];
    if (node.type === "composite_literal") return emptyGoLiteral(node);
    if (callOf(node)?.callee === "vec!") {
      return childrenOf(node.lastChild).length > 0 ? [replaceValue(node, "vec![]")] : [];
    }
    // Without its exports a module fails whatever loads it, which says nothing of the tests.
    if (field(parentOf(node), "left")?.text === "module.exports") return [];
    const text = EMPTY.get(node.type);
    // An emptied tuple that is unpacked only ever raises.
    const isUnpacked = node.type === "tuple" && !/comparison|for_/.test(parentOf(node)!.type);
    return text && !isUnpacked && childrenOf(node).length > 0 ? [replaceValue(node, text)] : [];
  },
};

/** Not a key, a part of a longer string, a tagged template, or a format that `go vet` checks. */
function isValue(node: Node, dialect: Dialect): boolean {
  if (["key", "name", "arguments", "index", "subscript"].some((name) => isField(node, name))) {
    return false;
  }
  if (isString(parentOf(node)) || parentOf(node)!.type === "jsx_attribute") return false;
  return dialect !== "go" || !(callTaking(node)?.callee.endsWith("f") && node.text.includes("%"));
}

function emptyString(node: Node, dialect: Dialect): Defect[] {
  const [, prefix = "", quote = '"'] = /^(\w*)#*(["'`])/.exec(node.text) ?? [];
  if (/^\w*#*(""|''|``|"{6}|'{6})#*$/.test(node.text)) return [];
  const breaks = lostBreaks(node);
  if (dialect === "go" && breaks) return [replace(node, '""', `(${breaks}"")`)];
  // The same quotes, as it may stand inside an f-string. Bytes stay bytes.
  return [replaceValue(node, prefix.replace(/[^bc]/gi, "") + quote + quote)];
}

function emptyGoLiteral(node: Node): Defect[] {
  const type = field(node, "type")!;
  if (!/^(slice|map)_type$/.test(type.type) || !childrenOf(field(node, "body")).length) return [];
  const text = `${type.text}{}`;
  // The address of a literal can be taken, and that of a call cannot.
  const isAddressed = parentOf(node)!.firstChild?.type === "&";
  return isAddressed ? [] : [replace(node, text, goInstead(node, type.text, text))];
}
