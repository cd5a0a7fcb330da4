// Runs the tests without the fix, and gets as many of them to build there as can be.
import { someOf } from "../base/words.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import { withoutFix } from "../change/without_fix.ts";
import type { Attempt, Outcomes, Wanted } from "../engine/recovery.ts";
import type { Edit, Variant } from "../engine/variant.ts";
import { type PrunedOutcomes, runPruned } from "./pruned_run.ts";

export interface RedOutcomes extends PrunedOutcomes {
  /** Says what had to stay as at the head for the tests to run. */
  warning?: string;
}

/** One way to take the fix away. */
export interface RedSide {
  /** For progress: "without the fix". */
  what: string;
  reverted: ChangedFile[];
  /** Applied after those files are reverted. */
  edits?: Edit[];
}

type RedAttempt = Omit<Attempt, "variant">;

export async function runRed(
  change: Change,
  { reverted: fix, edits = [] }: RedSide,
  attempt: RedAttempt,
): Promise<RedOutcomes> {
  const variantWithout = async (files: ChangedFile[]): Promise<Variant> => {
    const red = await withoutFix(change, files);
    return { ...red, edits: [...red.edits, ...edits] };
  };
  const reverted = await runPruned(change, await variantWithout(fix), attempt);
  const manifests = fix.filter(({ path }) => change.kinds.isManifest(path));
  const code = fix.filter((file) => !manifests.includes(file));
  const missing = withoutResult(reverted, attempt.wanted);
  if (missing === 0 || manifests.length === 0 || !code.some(({ holdsFix }) => holdsFix)) {
    return reverted;
  }
  const kept = await runPruned(change, await variantWithout(code), {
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
