// Chooses which mutants to try when there are more than `--max-mutants`. All pure.
import type { Mutant } from "../model/mutant.ts";

/**
 * Takes one from every hunk in turn, the most telling first, and among equals spreads over the
 * hunk's lines. A budget of 0 is no limit.
 */
export function withinBudget(byHunk: Mutant[][], budget: number): Set<Mutant> {
  const queued = byHunk.flatMap((mutants) =>
    inOrderOfWorth(mutants).map((mutant, turn) => ({ mutant, turn }))
  ).toSorted((a, b) => a.turn - b.turn || a.mutant.rank - b.mutant.rank);
  return new Set(queued.slice(0, budget || Infinity).map(({ mutant }) => mutant));
}

function inOrderOfWorth(mutants: Mutant[]): Mutant[] {
  const byRank = mutants.toSorted((a, b) => a.rank - b.rank);
  return [...Map.groupBy(byRank, ({ line }) => line).values()]
    .flatMap((onLine) => onLine.map((mutant, nth) => ({ mutant, nth })))
    .toSorted((a, b) =>
      a.mutant.rank - b.mutant.rank || a.nth - b.nth || a.mutant.line - b.mutant.line
    )
    .map(({ mutant }) => mutant);
}
