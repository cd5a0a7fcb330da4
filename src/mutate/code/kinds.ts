// Tells the kind of a node, by the dialect of the file that it stands in.
import type { Dialect, NodeTypes } from "../../syntax/dialect.ts";
import { descendants, type Node } from "../../syntax/tree.ts";

const dialects = new WeakMap<object, Dialect>();

/** Comes before any question about a tree, so that a node alone is enough to ask it. */
export function setDialect(root: Node, dialect: Dialect): void {
  dialects.set(root.tree, dialect);
}

export function dialectOf(node: Node): Dialect {
  return dialects.get(node.tree)!;
}

export function isKind(node: Node | null | undefined, kind: keyof NodeTypes): boolean {
  // A keyword can have the type of a node, as `await` has.
  return !!node && dialectOf(node).nodes[kind].includes(node.type) && node.isNamed;
}

/** The nodes of a kind, at any depth, `node` included. */
export function allOfKind(node: Node, kind: keyof NodeTypes): Node[] {
  return descendants(node, dialectOf(node).nodes[kind]);
}

function testFor(kind: keyof NodeTypes): (node: Node | null | undefined) => boolean {
  return (node) => isKind(node, kind);
}

export const isString = testFor("string");
export const isInteger = testFor("integer");
export const isBoolean = testFor("boolean");
export const isAssignment = testFor("assignment");
export const isCompoundAssignment = testFor("compoundAssignment");
export const isFunction = testFor("function");
export const isBlock = testFor("block");
export const isIf = testFor("if");
export const isLoop = testFor("loop");
export const isReturn = testFor("return");
export const isThrow = testFor("throw");
