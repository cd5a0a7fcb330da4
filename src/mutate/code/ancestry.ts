// Where a node stands. Tree-sitter finds a parent by searching from the root, so we remember them.
import { childrenOf, field, type Node } from "../../syntax/tree.ts";

/** Answers a question once for each node of a tree. */
export function remembered<Answer>(find: (node: Node) => Answer): (node: Node) => Answer {
  const byTree = new WeakMap<object, Map<number, Answer>>();
  return (node) => {
    const answers = byTree.get(node.tree) ?? new Map<number, Answer>();
    byTree.set(node.tree, answers);
    if (!answers.has(node.id)) answers.set(node.id, find(node));
    return answers.get(node.id)!;
  };
}

const linkOf = remembered((): { parent?: Node | null } => ({}));

export function parentOf(node: Node | null | undefined): Node | null {
  return node ? linkOf(node).parent ??= node.parent : null;
}

/** A node's children, whose parent is known from then on. */
export function stepInto(node: Node): Node[] {
  const children = childrenOf(node);
  for (const child of children) linkOf(child).parent = node;
  return children;
}

export function isField(node: Node, name: string): boolean {
  return field(parentOf(node), name)?.id === node.id;
}

export function enclosing(node: Node, test: (node: Node) => boolean): Node | undefined {
  let outer = parentOf(node);
  while (outer && !test(outer)) outer = parentOf(outer);
  return outer ?? undefined;
}
