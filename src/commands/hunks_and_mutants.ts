// Adds the hunks and the mutants to what the check found.
import type { Change } from "../change/change.ts";
import { type Hunk, hunksOf } from "../change/fix_hunks.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import { tryHunks } from "../hunks/hunks.ts";
import type { Conclusion, Report } from "../model/report.ts";
import { concludeAll } from "../model/score.ts";
import { readShard } from "../model/shard.ts";
import { reproducingCommand } from "./reproduce.ts";
import type { Task } from "./task.ts";

const LARGEST_SHOWN_FILE = 1024 * 1024;

/** `check` is null for `mutate`. */
export async function addHunksAndMutants(
  { question, options, config }: Task,
  benches: Benches,
  change: Change,
  plan: Plan,
  check: Conclusion | null,
): Promise<Partial<Report> & Pick<Report, "warnings">> {
  const all = await hunksOf(change);
  const reverted = options.hunks && plan.planned.length > 0
    ? await tryHunks(benches, change, plan, all)
    : { hunks: [], warnings: [] };
  const mutated = options.mutate || question === "mutate"
    ? await (await import("../mutate/mutation.ts")).tryMutants(benches, change, plan, all)
    : { mutation: null, warnings: [] };
  const shard = options.shard === undefined ? undefined : {
    ...readShard(options.shard),
    command: reproducingCommand(
      { question, config, options: { ...options, shard: undefined } },
      change,
    ),
    check,
  };
  const evidence = { hunks: reverted.hunks, mutation: mutated.mutation, ...shard && { shard } };
  const warnings = [...reverted.warnings, ...mutated.warnings];
  return {
    ...concludeAll(check, evidence),
    ...evidence,
    ...await shownCode(change, all),
    warnings,
  };
}

async function shownCode(change: Change, hunks: Hunk[]): Promise<Pick<Report, "diff" | "sources">> {
  const sources = new Map<string, string>();
  for (const path of new Set(hunks.map(({ file }) => file))) {
    const text = await change.head.text(path);
    if (text !== undefined && text.length <= LARGEST_SHOWN_FILE && !text.includes("\0")) {
      sources.set(path, text);
    }
  }
  const diff = hunks.map(({ file, line, endLine, removed, added }) => {
    const size = [...removed, ...added].reduce((sum, { length }) => sum + length, 0);
    return {
      file,
      line,
      endLine,
      ...size > LARGEST_SHOWN_FILE ? { removed: [], added: [] } : { removed, added },
    };
  });
  return { diff, sources: Object.fromEntries(sources) };
}
