// Runs the tests without the fix, and gets as many of them to build there as can be.
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { fixIn, withoutFix } from "../change/without_fix.ts";
import type { Attempt, Outcomes, Wanted } from "../engine/recovery.ts";
import { type PrunedOutcomes, runPruned } from "./pruned_run.ts";

export interface RedOutcomes extends PrunedOutcomes {
  /** Says what had to stay as at the head for the tests to run. */
  warning?: string;
}

type RedAttempt = Omit<Attempt, "variant">;

export async function runRed(
  change: Change,
  attempt: RedAttempt,
): Promise<RedOutcomes> {
  const fix = fixIn(change);
  const reverted = await runPruned(change, await withoutFix(change, fix), attempt);
  const manifests = fix.filter(({ path }) => change.kinds.isManifest(path));
  const code = fix.filter((file) => !manifests.includes(file));
  const missing = withoutResult(reverted, attempt.wanted);
  if (missing === 0 || manifests.length === 0 || !code.some(({ holdsFix }) => holdsFix)) {
    return reverted;
  }
  const kept = await runPruned(change, await withoutFix(change, code), {
    ...attempt,
    first: undefined,
  });
  if (withoutResult(kept, attempt.wanted) >= missing) return reverted;
  const names = someOf(manifests.map(({ path }) => path));
  const warning = `The tests do not run with ${names} reverted, so the red run kept that change.`;
  return { ...kept, warning };
}

function withoutResult({ cases }: Outcomes, wanted: Wanted[]): number {
  return wanted.filter(({ known }) => {
    const result = known && cases.get(known.id)?.result;
    return known?.result.status === "passed" &&
      (!result || !/^(passed|failed)$/.test(result.status) || result.failure?.kind === "build");
  }).length;
}
