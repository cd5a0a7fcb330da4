// Takes out what keeps a test file from loading: a `require`, or a class beside the tests' own.
import type { BuildError, Pruned, Source } from "../../../syntax/language.ts";
import { type Broken, cut, holdsLine, lossesOf, pruned } from "../../../syntax/prune.ts";
import { testsIn } from "../../../syntax/sources.ts";
import { childrenOf, contains, field, type Node } from "../../../syntax/tree.ts";

/** PHP looks up all else only when it runs, so a test that needs it fails by itself. */
export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const broken: Broken = new Map();
  const statements = childrenOf(source.root).flatMap((node) =>
    node.type === "namespace_definition" ? childrenOf(field(node, "body")) : node
  );
  const going = statements.filter((statement) => {
    const error = errors.find((each) => holdsLine(statement, each));
    const holds = ({ nodes }: { nodes: Node[] }): boolean => contains(statement, nodes[0]!);
    if (!error || testsIn(source).some(holds)) return false;
    for (const part of source.declarations.filter(holds)) broken.set(part, error.message);
    return true;
  });
  const result = pruned(source, broken, going.map((node) => cut(node)));
  return result && { ...result, losses: lossesOf(source, broken, () => false) };
}
