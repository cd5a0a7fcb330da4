// Takes the test code that does not compile out of a file, so that the rest can run.
import type { BuildError, Pruned, Source } from "../../../syntax/language.ts";
import { addUsers, blank, brokenBy, lossesOf, pruned } from "../../../syntax/prune.ts";
import { lastLineOf, lineOf } from "../../../syntax/tree.ts";

/** The compiler names the users of what went. A run with the fix finds those that only change their meaning. */
export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const broken = brokenBy(
    errors,
    ({ line }) =>
      source.declarations.filter(({ nodes }) =>
        lineOf(nodes[0]!) <= line && line <= lastLineOf(nodes.at(-1)!)
      ),
  );
  // Without its rows, a test still compiles.
  addUsers(
    source,
    broken,
    ({ names }) => ({ alsoUses = [] }) => names.some((name) => alsoUses.includes(name)),
  );
  const blanks = [...broken.keys()].map(({ nodes }) =>
    blank(source, nodes[0]!.startIndex, nodes.at(-1)!.endIndex)
  );
  const result = pruned(source, broken, blanks);
  return result && { ...result, losses: lossesOf(source, broken, () => false) };
}
