// How defects are written in Go, which refuses a variable or an import that is not used.
import { enclosing, parentOf } from "../../../mutate/code/ancestry.ts";
import { callOf, callTaking, isNothing } from "../../../mutate/code/expressions.ts";
import { isBoolean, isFunction, isReturn } from "../../../mutate/code/kinds.ts";
import { onlyQuotes } from "../../../mutate/operators/empty.ts";
import { lostBreaks, replace, replaceValue } from "../../../mutate/operators/operator.ts";
import { inDeadBranch } from "../../../mutate/operators/statement.ts";
import type { Defect, OwnDefects } from "../../../syntax/dialect.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

/** What the tidying functions of each package give. */
const TIDIED: Record<string, string> = { strings: "string", bytes: "[]byte", math: "float64" };

export const defects: OwnDefects = {
  range: () => [],
  optional: () => [],
  returnedValue: (node) => isReturn(node) ? zeroResult(node) : [],
  withoutStatement: inDeadBranch,
  unambiguous: (defect) => defect,

  emptyCollection(node) {
    if (node.type !== "composite_literal") return [];
    const type = field(node, "type")!;
    if (!/^(slice|map)_type$/.test(type.type) || !childrenOf(field(node, "body")).length) return [];
    const text = `${type.text}{}`;
    // The address of a literal can be taken, and that of a call cannot.
    const isAddressed = parentOf(node)!.firstChild?.type === "&";
    return isAddressed ? [] : [replace(node, text, instead(node, type.text, text))];
  },

  emptyString(node) {
    // `go vet` checks a format against its arguments.
    if (callTaking(node)?.callee.endsWith("f") && node.text.includes("%")) return [];
    // A line break after a value would end the statement.
    const breaks = lostBreaks(node);
    return breaks ? [replace(node, '""', `(${breaks}"")`)] : onlyQuotes(node);
  },

  withoutCall(call, { text }) {
    const type = TIDIED[callOf(call)!.receiver!.text]!;
    return replaceValue(call, text, instead(call, type, text));
  },
};

/** Code that gives `value`, yet still uses the variables and imports that `node` does. */
function instead(node: Node, type: string, value: string): string {
  return `func() ${type} { if false { return ${node.text} }; return ${value} }()`;
}

function zeroResult(statement: Node): Defect[] {
  const values = childrenOf(childrenOf(statement)[0]);
  const types = resultTypes(field(enclosing(statement, isFunction), "result"));
  if (values.length !== types.length) return [];

  const fails = types.at(-1) === "error" && !isNothing(values.at(-1)!);
  const [value, type] = [values.at(fails ? -1 : 0), types.at(fails ? -1 : 0)];
  if (!value || !type || isNothing(value) || isBoolean(value)) return [];
  if (value.type === "composite_literal" && !field(value, "body")?.namedChildCount) return [];
  const isPointer = value.firstChild?.type === "&";
  const zero = isPointer
    ? "nil"
    : field(value, "type")?.text === type && field(value, "body")
    ? `${type}{}`
    : zeroOf(type);
  // A constant of a named type, or of another package's, is often its zero already.
  const constant = new RegExp(`^${/^\w+\./.exec(type)?.[0] ?? ""}[A-Z]\\w*$`);
  if (zero.startsWith("*new") && constant.test(value.text)) return [];
  return [replace(value, zero, instead(value, type, zero))];
}

function resultTypes(result: Node | undefined): string[] {
  if (result?.type !== "parameter_list") return result ? [result.text] : [];
  return childrenOf(result).flatMap((group) =>
    Array(group.childrenForFieldName("name").length || 1).fill(field(group, "type")?.text)
  );
}

function zeroOf(type: string): string {
  if (/^(\*|\[\]|map\[|func\(|chan |interface\b|(error|any)$)/.test(type)) return "nil";
  if (/^(u?int\d*|float\d+|byte|rune)$/.test(type)) return "0";
  return type === "string" ? '""' : type === "bool" ? "false" : `*new(${type})`;
}
