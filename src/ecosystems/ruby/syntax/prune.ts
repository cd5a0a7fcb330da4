// One statement that raises as a spec loads stops them all. Takes it out, with the examples in it.
import type { BuildError, Pruned, Source } from "../../../syntax/language.ts";
import { type Broken, cut, holdsLine, lossesOf, pruned } from "../../../syntax/prune.ts";
import { childrenOf, contains, type Node } from "../../../syntax/tree.ts";
import { BODY } from "./nodes.ts";

/** What else needs that statement will raise in its turn, or fail in a run with the fix. */
export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const { declarations, root } = source;
  const broken: Broken = new Map();
  const going = new Map<number, Node>();
  for (const error of errors) {
    const own = declarations.find(({ nodes }) => holdsLine(nodes[0]!, error))?.nodes[0];
    const statement = own ?? statementAt(root, error);
    if (!statement) continue;
    for (const part of declarations.filter(({ nodes }) => contains(statement, nodes[0]!))) {
      broken.set(part, error.message);
    }
    going.set(statement.id, statement);
    if (statement.nextNamedSibling?.type === "heredoc_body") {
      going.set(-statement.id, statement.nextNamedSibling);
    }
  }
  const result = pruned(source, broken, [...going.values()].map((node) => cut(node)));
  return result && { ...result, losses: lossesOf(source, broken, () => false) };
}

/** The innermost one that holds the line. */
function statementAt(node: Node, error: BuildError): Node | undefined {
  const inner = childrenOf(node).find((child) => holdsLine(child, error));
  return inner && (statementAt(inner, error) ?? (BODY.test(node.type) ? inner : undefined));
}
