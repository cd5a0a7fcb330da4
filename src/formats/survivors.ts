// Which survivors a report leads with. People read few findings.
import type { MutantReport, Report } from "../model/report.ts";
import { FILE_NOT_LOADED, isDetected, isSurvivor } from "../model/score.ts";

const MOST_LEADING = 7;

export function survivorsIn({ mutation }: Report): MutantReport[] {
  return mutation?.mutants.filter(isSurvivor) ?? [];
}

/**
 * The most telling survivor of each line and of each gap goes first, up to a limit. The others are
 * to be folded. So are the doubtful, unless the report would then show none.
 */
export function survivorsByInterest(
  report: Report,
): { leading: MutantReport[]; rest: MutantReport[] } {
  const all = survivorsIn(report);
  const gapOf = gapsAmong(report.mutation?.mutants ?? []);
  const leading: MutantReport[] = [];
  const skipsBranch = (mutant: MutantReport): number =>
    Number(isReached(mutant) && !!mutant.covers);
  const inOrder = all.toSorted((a, b) =>
    (a.rank ?? 0) - (b.rank ?? 0) || skipsBranch(b) - skipsBranch(a)
  );
  for (const mutant of inOrder) {
    if (leading.length >= (mutant.doubtful ? 1 : MOST_LEADING)) break;
    const gap = gapOf(mutant);
    const isTold = leading.some((other) =>
      other.file === mutant.file && (other.line === mutant.line || gapOf(other) === gap)
    );
    if (!isTold) leading.push(mutant);
  }
  return { leading, rest: all.filter((mutant) => !leading.includes(mutant)) };
}

/** Names the gap in the tests that each survivor lies in, by the survivor that covers most of it. */
function gapsAmong(mutants: MutantReport[]): (survivor: MutantReport) => MutantReport {
  const stretches = stretchesOf(mutants);
  const covers = (outer: MutantReport, inner: MutantReport): boolean => {
    if (outer.file !== inner.file) return false;
    if (outer.reason === FILE_NOT_LOADED) return true;
    const { line = 0, endLine = 0 } = outer.covers ?? {};
    return line <= inner.line && inner.line <= endLine &&
      (isReached(outer) || (!isReached(inner) && stretches.get(outer) === stretches.get(inner)));
  };
  const widestFirst = mutants.filter(isSurvivor).toSorted((a, b) => widthOf(b) - widthOf(a));
  const gaps = new Map<MutantReport, MutantReport>();
  const gapOf = (survivor: MutantReport): MutantReport => {
    if (!gaps.has(survivor)) {
      const outer = widestFirst.find((each) => each === survivor || covers(each, survivor))!;
      gaps.set(survivor, outer === survivor ? outer : gapOf(outer));
    }
    return gaps.get(survivor)!;
  };
  return gapOf;
}

/** A condition is wider than the branch that it skips, and than what lies in that. */
function widthOf({ line, covers }: MutantReport): number {
  return covers ? covers.endLine - Math.min(line, covers.line) + 1 : 0;
}

/** Mutants come in source order. Those with none between them that a test reached share a number. */
function stretchesOf(mutants: MutantReport[]): Map<MutantReport, number> {
  let reached = 0;
  return new Map(mutants.map((mutant) => [mutant, reached += Number(isReached(mutant))]));
}

/** A survivor has a reason only where no test came to it. */
function isReached(mutant: MutantReport): boolean {
  return isDetected(mutant) || (isSurvivor(mutant) && !mutant.reason);
}
