// Would the tests notice a small defect in the changed lines?
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import type { Mutant } from "../model/mutant.ts";
import type { MutantReport, MutationReport } from "../model/report.ts";
import { inSourceOrder, scoreOf } from "../model/score.ts";
import { shareOf } from "../model/shard.ts";
import { withinBudget } from "./budget.ts";
import { BaselineFailed, type Fate, MutantRun } from "./fates.ts";
import { mutantsOfChange } from "./changed_lines.ts";

export async function tryMutants(
  benches: Benches,
  change: Change,
  plan: Plan,
  hunks: Hunk[],
): Promise<{ mutation: MutationReport; warnings: string[] }> {
  const { options } = benches.context;
  const { byHunk, warnings } = await mutantsOfChange(change, hunks);
  const wanted = byHunk.map((mutants) => mutants.filter(({ ignored }) => !ignored));
  const budgeted = withinBudget(wanted, options.maxMutants);
  const tried = shareOf(byHunk.flat().filter((mutant) => budgeted.has(mutant)), options.shard);
  const untried = shareOf(byHunk.flat().filter((mutant) => !budgeted.has(mutant)), options.shard);
  const run = new MutantRun(benches, change, plan, tried);
  const fates = await run.run().catch((error) => {
    if (error instanceof BaselineFailed) return error;
    throw error;
  });
  const skipped = (mutant: Mutant): MutantReport => {
    const reason = mutant.ignored ? "silenced by a comment" : "over the budget";
    return reportOn(mutant, { status: "skipped", killedBy: [], reason });
  };
  const hasFailed = fates instanceof BaselineFailed;
  const mutants = hasFailed
    ? []
    : [...[...fates].map(([mutant, fate]) => reportOn(mutant, fate)), ...untried.map(skipped)];
  const mutation = {
    score: scoreOf(mutants),
    mutants: inSourceOrder(mutants),
    baselineFailure: hasFailed ? fates.message : null,
    leftOut: hasFailed ? 0 : untried.filter(({ ignored }) => !ignored).length,
    threshold: options.failureThreshold,
    minScore: options.minScore ?? null,
  };
  return { mutation, warnings: [...warnings, ...run.warnings] };
}

function reportOn(mutant: Mutant, fate: Fate): MutantReport {
  const { id, edit, line, column, endLine, endColumn, operator, original, replacement } = mutant;
  return {
    id,
    file: edit.path,
    line,
    column,
    endLine,
    endColumn,
    operator,
    original,
    replacement,
    ...fate,
  };
}

/** Tries these mutants and no others. Undefined where the tests fail without any. */
export async function tryGiven(
  benches: Benches,
  change: Change,
  plan: Plan,
  mutants: Mutant[],
): Promise<MutantReport[] | undefined> {
  try {
    const fates = await new MutantRun(benches, change, plan, mutants).run();
    return [...fates].map(([mutant, fate]) => reportOn(mutant, fate));
  } catch (error) {
    if (!(error instanceof BaselineFailed)) throw error;
  }
}
