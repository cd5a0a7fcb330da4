// Where a function's own variables are written and read.
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { enclosing, parentOf, remembered } from "./ancestry.ts";
import { alone } from "./expressions.ts";
import {
  allOfKind,
  dialectOf,
  isAssignment,
  isCompoundAssignment,
  isFunction,
  isKind,
} from "./kinds.ts";
import { actionOf } from "./statements.ts";

export interface Write {
  target: Node;
  value: Node;
}

/** What a statement or a declaration gives to which name, where that is one plain name. */
export function writeOf(statement: Node): Write | undefined {
  const [only, ...rest] = isKind(statement, "declarations") ? childrenOf(statement) : [statement];
  if (!only || rest.length > 0) return undefined;
  const write = actionOf(only);
  if (!isWrite(write)) return undefined;
  const target = targetOf(write);
  const value = field(write, "value") ?? field(write, "right");
  return target?.type === "identifier" && value ? { target, value: alone(value) } : undefined;
}

function isWrite(node: Node): boolean {
  return isKind(node, "declaration") || isAssignment(node) || isCompoundAssignment(node);
}

function targetOf(write: Node): Node | undefined {
  const target = field(write, "left") ?? field(write, "name") ?? field(write, "pattern");
  return target && alone(target);
}

/** Every mention of each name in a function, in source order. */
export const namesIn: (scope: Node) => Map<string, Node[]> = remembered((scope) =>
  Map.groupBy(allOfKind(scope, "mention"), ({ text }) => text)
);

/** In the function that this one stands in. */
function mentionsOf(name: Node): Node[] {
  const scope = enclosing(name, isFunction);
  return (scope && namesIn(scope).get(name.text)) ?? [];
}

/** Undefined unless the variable lives and dies in the function that this mention stands in. */
export function readsOf(name: Node): Node[] | undefined {
  const scope = enclosing(name, isFunction);
  const mentions = mentionsOf(name);
  const first = mentions[0] && writeTo(mentions[0]);
  const isLocal = first &&
    (isKind(first, "declaration") || dialectOf(name).makesLocal(first, scope!));
  return isLocal ? mentions.filter((mention) => !writeTo(mention)) : undefined;
}

function writeTo(name: Node): Node | undefined {
  const parent = parentOf(name)!;
  const write = isKind(parent, "values") ? parentOf(parent)! : parent;
  return isWrite(write) && targetOf(write)?.id === name.id ? write : undefined;
}
