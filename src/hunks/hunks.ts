// `--hunks`: reverts each hunk of the fix alone, and runs the changed tests.
import { count, someOf } from "../base/words.ts";
import { lacksAddedName } from "../change/added_names.ts";
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import { type Plan, targetsOf } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import { isNoticed, namesOf, type Reaction } from "../engine/reaction.ts";
import { discountTextReaders, type Trial } from "../engine/source_text/text_readers.ts";
import { TesterPool } from "../engine/tester_pool.ts";
import type { Variant } from "../engine/variant.ts";
import type { HunkReport } from "../model/report.ts";
import type { Failure } from "../model/results.ts";
import { inSourceOrder } from "../model/score.ts";
import { shareOf } from "../model/shard.ts";
import { warningOf } from "../syntax/obstacles.ts";
import { type Effect, effectsOf } from "./cosmetic.ts";

export async function tryHunks(
  benches: Benches,
  change: Change,
  plan: Plan,
  all: Hunk[],
): Promise<{ hunks: HunkReport[]; warnings: string[] }> {
  const { options, progress } = benches.context;
  const warnings = all.flatMap(({ file, obstacle }) =>
    obstacle ? warningOf(file, obstacle, "it is reverted as one hunk") : []
  );
  const effects = await effectOfEach(
    change,
    all.filter(({ file }) => !change.kinds.isLockFile(file)),
  );
  const real = [...effects].filter(([, effect]) => effect !== "cosmetic").map(([hunk]) => hunk);
  // Mutants are dealt from the first shard on, so hunks go from the last.
  const hunks = shareOf(real, options.shard, "last first");
  const reactions = new Map(hunks.map((hunk): [Hunk, Reaction[]] => [hunk, []]));
  const runnable = hunks.filter((hunk) => effects.get(hunk) === "real");
  for (const { suite, files } of runnable.length > 0 ? plan.planned : []) {
    progress.step(`Reverting ${count(runnable.length, "hunk")}, each alone (${suite.runner.name})`);
    await using pool = await TesterPool.open(
      benches,
      { suite, targets: targetsOf(files) },
      runnable.length,
    );
    warnings.push(...pool.warnings);
    if (pool.lead.passing.size === 0) continue;
    const trials: (Trial & { hunk: Hunk })[] = [];
    const variantOf = (hunk: Hunk): Variant => ({
      name: `hunk-${real.indexOf(hunk) + 1}`,
      edits: hunk.edits,
    });
    await pool.tryEach(
      runnable,
      (tester, hunk) => tester.run(variantOf(hunk), "run"),
      (hunk, reaction) => {
        const { file: path, line, endLine, reverted: text } = hunk;
        const lines = { start: line - 1, end: endLine };
        trials.push({ hunk, variant: variantOf(hunk), path, lines, text, reaction });
        progress.advance("Hunks", trials.length, runnable.length);
      },
    );
    warnings.push(...await discountTextReaders(change, pool, trials));
    for (const { hunk, reaction } of trials) reactions.get(hunk)!.push(reaction);
  }
  const reports: HunkReport[] = [];
  const unknown: string[] = [];
  for (const hunk of hunks) {
    const status = effects.get(hunk) === "real" ? await statusOf(change, reactions.get(hunk)!) : {
      status: "entangled" as const,
      guardedBy: [],
      reason: "the file does not parse without it",
    };
    if (status) {
      reports.push({ file: hunk.file, line: hunk.line, endLine: hunk.endLine, ...status });
    } else unknown.push(`${hunk.file}:${hunk.line}`);
  }
  if (unknown.length > 0) {
    warnings.push(`No changed test could judge these hunks: ${someOf(unknown)}.`);
  }
  return { hunks: inSourceOrder(reports), warnings };
}

async function effectOfEach(change: Change, hunks: Hunk[]): Promise<Map<Hunk, Effect>> {
  const effects = new Map<Hunk, Effect>();
  for (const [path, inFile] of Map.groupBy(hunks, ({ file }) => file)) {
    const found = await effectsOf(change, inFile, await change.head.text(path));
    inFile.forEach((hunk, index) => effects.set(hunk, found[index]!));
  }
  return effects;
}

async function statusOf(
  change: Change,
  reactions: Reaction[],
): Promise<Pick<HunkReport, "status" | "guardedBy" | "reason"> | undefined> {
  const weighed = await Promise.all(reactions.map((each) => withoutMissingNames(change, each)));
  const noticed = weighed.filter(isNoticed);
  if (noticed[0]) {
    return { status: "guarded", guardedBy: noticed.flatMap(namesOf), reason: noticed[0].reason };
  }
  const broken = weighed.find(({ kind }) => kind === "unbuildable");
  if (broken) return { status: "entangled", guardedBy: [], reason: broken.reason };
  const isUnguarded = weighed.length > 0 && weighed.every(({ kind }) => kind === "passed");
  return isUnguarded ? { status: "unguarded", guardedBy: [], reason: "" } : undefined;
}

/** A test that only misses a name of the change has not built, whatever its language says. */
async function withoutMissingNames(change: Change, reaction: Reaction): Promise<Reaction> {
  const real = async <Each extends { file: string; failure?: Failure }>(
    all: Each[],
  ): Promise<Each[]> => {
    const lacks = await Promise.all(
      all.map(({ file, failure }) => failure && lacksAddedName(change, file, failure)),
    );
    return all.filter((_, index) => !lacks[index]);
  };
  const { failed: allFailed, thrown: allThrown = [] } = reaction;
  const [failed, thrown] = [await real(allFailed), await real(allThrown)];
  const isAllMissing = failed.length + thrown.length === 0 &&
    allFailed.length + allThrown.length > 0;
  return { ...reaction, failed, thrown, kind: isAllMissing ? "unbuildable" : reaction.kind };
}
