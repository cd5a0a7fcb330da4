// What the mutants and hunks come to. All pure, so that merged shards conclude as one run does.
import { count } from "../base/words.ts";
import type { Conclusion, HunkReport, MutantReport, MutationReport, Report } from "./report.ts";

export const OVER_THE_BUDGET = "over the budget";
export const FILE_NOT_LOADED = "no test loads its file";

export function isDetected({ status }: MutantReport): boolean {
  return status === "killed" || status === "timeout";
}

export function isSurvivor({ status }: MutantReport): boolean {
  return status === "survived" || status === "no-coverage";
}

export function scoreOf(mutants: MutantReport[]): number | null {
  const detected = mutants.filter(isDetected).length;
  const counted = detected + mutants.filter(isSurvivor).length;
  return counted === 0 ? null : 100 * detected / counted;
}

/** Rounded down, so that a score below a threshold never reads as reaching it. */
export function percent(score: number): string {
  return `${Math.floor(score * 10) / 10}%`;
}

export function inSourceOrder<Item extends MutantReport | HunkReport>(items: Item[]): Item[] {
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return items.toSorted((a, b) =>
    order(a.file, b.file) || a.line - b.line ||
    ("id" in a && "id" in b ? a.column - b.column || order(a.id, b.id) : a.endLine - b.endLine)
  );
}

type Evidence = Pick<Report, "hunks" | "mutation" | "shard">;

/** `check` is what the red and green runs concluded, or null where there were none. */
export function concludeAll(
  check: Conclusion | null,
  { hunks, mutation, shard }: Evidence,
): Conclusion {
  const own = mutation ? concludeMutation(mutation, shard !== undefined) : undefined;
  const unguarded = hunks.filter(({ status }) => status === "unguarded");
  // No test is expected of a workflow or a .gitignore.
  const worst = unguarded.find(({ file }) => !/(^|\/)\.|\.(ya?ml|toml|json|cfg|ini)$/.test(file));
  const hunkSummary = unguarded.length > 0 &&
    `${unguarded.length} of ${count(hunks.length, "hunk")} can be reverted unnoticed.`;
  const isCounted = mutation?.score !== null || mutation.baselineFailure !== null;
  const fails = own?.outcome === "fail" && (isCounted || !check);
  const outcome = fails ? "fail" : (check ?? own!).outcome;
  const summaries =
    check?.outcome === "nothing" || (check && check.finding === null && check.outcome === "fail")
      ? [check.summary]
      : [check?.summary, hunkSummary, own?.summary];
  const advice = [
    check?.outcome !== "pass" && check?.advice,
    (fails || mutation?.mutants.some(isSurvivor)) && own?.advice,
    worst &&
    `Add a test that needs ${worst.file}:${worst.line}, or drop that hunk.`,
    check?.advice,
    own?.advice,
  ].find(Boolean) as string;
  return {
    outcome,
    finding: check?.finding ?? null,
    summary: summaries.filter(Boolean).join(" "),
    advice,
  };
}

function concludeMutation(mutation: MutationReport, isShard: boolean): Omit<Conclusion, "finding"> {
  const { score, mutants, baselineFailure, threshold, minScore } = mutation;
  if (baselineFailure !== null) {
    const summary = `The tests fail before any mutation: ${baselineFailure}`;
    return { outcome: "fail", summary, advice: "Make the tests pass first." };
  }
  const survivors = mutants.filter(isSurvivor).length;
  const detected = mutants.filter(isDetected).length;
  const tally = `The tests noticed ${detected} of ${count(detected + survivors, "mutant")}`;
  if (isShard) {
    const advice = "Give the JSON reports of all shards to redgreen merge.";
    return { outcome: "pass", summary: `${tally} in this shard.`, advice };
  }
  if (score === null) return withoutScore(mutation);
  const isLow = threshold === "score" && score < minScore!;
  return {
    outcome: isLow || (threshold === "survivors" && survivors > 0) ? "fail" : "pass",
    summary: `${tally} (${percent(score)}${isLow ? `, below the ${minScore}% required` : ""}).`,
    advice: survivors > 0
      ? 'Add a test for each survivor that would be a bug, and comment "redgreen: ignore" on the others.'
      : mutation.leftOut > 0
      ? "To try the mutants that were left out, raise --max-mutants."
      : "There is nothing to do.",
  };
}

function withoutScore(
  { mutants, threshold, omitted = {} }: MutationReport,
): Omit<Conclusion, "finding"> {
  const wereTried = mutants.some(({ status }) => status !== "skipped");
  const cause = wereTried
    ? "No mutant builds"
    : mutants.length > 0
    ? "Every mutant is skipped"
    : "The change has nothing to mutate";
  return {
    outcome: wereTried && threshold === "score" ? "fail" : "nothing",
    summary: `${cause}, so there is no score: that is missing evidence, not a pass.`,
    advice: mutants.length === 0 && Object.keys(omitted).length > 0
      ? "To mutate logs and wording too, add --all-mutants."
      : "Try redgreen check --hunks, which works on any change.",
  };
}
