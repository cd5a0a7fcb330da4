// Adds the hunks and the mutants to what the check found.
import type { Change } from "../change/change.ts";
import { type Hunk, hunksOf } from "../change/fix_hunks.ts";
import type { Plan } from "../change/plan.ts";
import { Benches } from "../engine/tester_pool.ts";
import { tryHunks } from "../hunks/hunks.ts";
import type { Conclusion, Report } from "../model/report.ts";
import { concludeAll, inSourceOrder } from "../model/score.ts";
import { readShard } from "../model/shard.ts";
import { reproducingCommand } from "./reproduce.ts";
import type { Session } from "./task.ts";

const LARGEST_SHOWN_FILE = 1024 * 1024;

/** `check` is null for `mutate`. */
export async function answerFinerQuestions(
  session: Session,
  change: Change,
  plan: Plan,
  check: Conclusion | null,
): Promise<Partial<Report>> {
  const { question, options, config } = session;
  const all = await hunksOf(session.store, change);
  const benches = new Benches(session, change);
  const wantsHunks = options.hunks && plan.planned.length > 0;
  const hunks = wantsHunks ? inSourceOrder(await tryHunks(benches, plan, all)) : [];
  const mutation = options.mutate || question === "mutate"
    ? await (await import("../mutate/mutation.ts")).tryMutants(benches, plan, all)
    : null;
  const shard = options.shard === undefined ? undefined : {
    ...readShard(options.shard),
    command: reproducingCommand(
      { question, config, options: { ...options, shard: undefined } },
      change,
    ),
    check,
  };
  const evidence = { hunks, mutation, ...shard && { shard } };
  return { ...concludeAll(check, evidence), ...evidence, ...await shownCode(change, all) };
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
