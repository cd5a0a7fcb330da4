// Would the tests notice a small defect in the changed lines?
import { fileNameOf, folderOf, isUnder } from "../base/paths.ts";
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import type { Mutant } from "../model/mutant.ts";
import type { MutantReport, MutationReport } from "../model/report.ts";
import { inSourceOrder, OVER_THE_BUDGET, scoreOf } from "../model/score.ts";
import { shareOf } from "../model/shard.ts";
import { withinBudget } from "./budget.ts";
import { mutantsOfChange } from "./changed_lines.ts";
import type { Fate } from "./fate.ts";
import { BaselineFailed, MutantRun, UNLOADED_EXAMPLE } from "./mutant_run.ts";
import { examplesAround } from "./skip/files.ts";

export async function tryMutants(
  benches: Benches,
  change: Change,
  plan: Plan,
  hunks: Hunk[],
): Promise<{ mutation: MutationReport; warnings: string[] }> {
  const { options } = benches.context;
  const { byHunk, warnings } = await mutantsOfChange(change, hunks);
  const isWanted = ({ omitted }: Mutant): boolean => options.allMutants || !omitted;
  const excuses = await excusesOf(change, byHunk.flat());
  const budgeted = withinBudget(
    byHunk.map((mutants) => mutants.filter((mutant) => isWanted(mutant) && !excuses.has(mutant))),
    options.maxMutants,
  );
  const all = byHunk.flat().filter(isWanted);
  const tried = shareOf(all.filter((mutant) => budgeted.has(mutant)), options.shard);
  const untried = shareOf(all.filter((mutant) => !budgeted.has(mutant)), options.shard);
  const omitted = Map.groupBy(
    byHunk.flat().filter((each) => !isWanted(each)),
    (each) => each.omitted!,
  );
  const run = new MutantRun(benches, change, plan, tried);
  const fates = await run.run().catch((error) => {
    if (error instanceof BaselineFailed) return error;
    throw error;
  });
  const skipped = (mutant: Mutant): MutantReport => {
    const reason = excuses.get(mutant) ?? OVER_THE_BUDGET;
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
    leftOut: hasFailed ? 0 : untried.filter((mutant) => !excuses.has(mutant)).length,
    omitted: Object.fromEntries([...omitted].map(([reason, { length }]) => [reason, length])),
    threshold: options.failureThreshold,
    minScore: options.minScore ?? null,
  };
  return { mutation, warnings: [...warnings, ...run.warnings] };
}

/** Why some mutants are skipped, whatever the budget. */
async function excusesOf(change: Change, mutants: Mutant[]): Promise<Map<Mutant, string>> {
  const excuses = new Map<Mutant, string>();
  for (const [path, inFile] of Map.groupBy(mutants, ({ edit }) => edit.path)) {
    const isUnused = await isUnusedExample(change, path);
    for (const mutant of inFile) {
      if (mutant.ignored) excuses.set(mutant, "silenced by a comment");
      else if (isUnused) excuses.set(mutant, UNLOADED_EXAMPLE);
    }
  }
  return excuses;
}

/** No test lies among these examples, and neither a test nor the code around names their folder. */
async function isUnusedExample({ head, roles, kinds }: Change, path: string): Promise<boolean> {
  const folder = examplesAround(path);
  if (folder === undefined) return false;
  const naming = await head.containing([fileNameOf(folder)]);
  // Below the top, the folder may be part of a package, through which tests load it.
  const around = folderOf(folder);
  const mayLoad = (each: string): boolean =>
    kinds.isCode(each) && isUnder(around, each) && !isUnder(folder, each);
  if (around !== "" && naming.some(mayLoad)) return false;
  return ![...naming, ...head.paths.filter((each) => isUnder(folder, each))]
    .some((each) => roles.mayHoldTestCode(each) && kinds.isTestPath(each));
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
