// Checks each commit of a history.
import { join } from "@std/path";
import { createHash } from "node:crypto";
import { RedgreenError } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import { count } from "../../base/words.ts";
import { contextOf, type Controls } from "../../engine/context.ts";
import { shortId } from "../../formats/phrases.ts";
import { type Commit, firstParentLine } from "../../git/commits.ts";
import { commitNamed } from "../../git/range.ts";
import { type AuditSource, summaryOf, totalsOf } from "../../model/audit_totals.ts";
import { keyOf, OPTION_GROUPS } from "../../model/option_table.ts";
import { readShard, shareOf } from "../../model/shard.ts";
import { Storage } from "../../workspace/storage.ts";
import type { Task } from "../task.ts";
import type { BenchmarkTask } from "./benchmark_task.ts";
import { checkCommit } from "./commit.ts";
import { collectGarbage } from "./garbage.ts";
import { otherDependencies, toolsOf } from "./installed.ts";
import { type StoredRow, StoredRows } from "./stored_rows.ts";

const DEFAULT_COMMITS = 50;

/** Its rows lie in the cache, until it is disposed of. */
export interface FinishedAudit extends AuditSource, AsyncDisposable {
  tasks(): AsyncIterable<BenchmarkTask>;
}

export async function runAudit(task: Task, controls: Controls): Promise<FinishedAudit> {
  const { options, repository } = task;
  const { progress, signal } = contextOf(task, controls);
  const { range, all } = await commitsOf(task);
  const commits = shareOf(all, options.shard);

  await using resources = new AsyncDisposableStack();
  const storage = resources.use(
    await Storage.open(repository, { ...options, keepWorktree: false }),
  );
  const checkout = await storage.store.tree(
    await storage.store.treeOf(await commitNamed(repository, "HEAD")),
  );
  const question = questionOf(task);
  const stored = new StoredRows(
    join(
      storage.cache.folder,
      "audits",
      digestOf([question, await toolsOf(task, checkout, signal)]),
    ),
  );
  const open = commits.filter(({ commit }) => !stored.has(commit));
  if (open.length < commits.length) {
    progress.note(
      `${commits.length - open.length} of ${count(commits.length, "commit")} were checked before.`,
    );
  }

  progress.step(`Checking ${count(open.length, "commit")}`);
  for (const [done, commit] of open.entries()) {
    progress.advance("Commits", done, open.length);
    progress.output(`${shortId(commit.commit)} ${commit.subject}\n`);
    await stored.write(
      await checkCommit(
        task,
        commit,
        { signal, leastLimitMs: controls.leastLimitMs },
        (report) => otherDependencies(task, storage.store, checkout, report),
      ),
    );
    collectGarbage();
  }

  async function* entries(): AsyncIterable<StoredRow> {
    for (const { commit } of commits) yield await stored.read(commit);
  }
  const summaries = await Array.fromAsync(entries(), ({ row, noTask }) => {
    if (noTask) progress.note(`${shortId(row.commit)} gives no task: ${noTask.reason}`);
    return summaryOf(row);
  });
  const shard = options.shard && { ...readShard(options.shard), whole: digestOf([question, all]) };
  const owned = resources.move();
  return {
    head: {
      schema: 1,
      tool: { name: "redgreen", version: VERSION },
      range,
      totals: totalsOf(summaries),
      ...shard && { shard },
    },
    summaries,
    async *rows() {
      for await (const { row } of entries()) yield row;
    },
    async *tasks() {
      for await (const { task } of entries()) if (task) yield task;
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

async function commitsOf({ options, repository }: Task): Promise<{ range: string; all: Commit[] }> {
  if (options.staged) {
    throw new RedgreenError(
      "Cannot audit --staged: name commits, as in: redgreen audit v1.0..main",
    );
  }
  const [, from, to] = /^(.*?)\.{2,3}(.*)$/s.exec(options.range ?? "") ?? [];
  const start = from === undefined ? options.base : from || "HEAD";
  const tip = (from === undefined ? options.range ?? options.head : to) || "HEAD";
  const all = await firstParentLine(
    repository,
    start,
    tip,
    options.last ?? (start === undefined ? DEFAULT_COMMITS : undefined),
  );
  const line = start === undefined ? tip : `${start}..${tip}`;
  return {
    all,
    range: start === undefined || options.last
      ? `the last ${count(all.length, "commit")} of ${line}`
      : line,
  };
}

/** All that decides a row, but for the commit and the tools. */
function questionOf({ options }: Task): unknown {
  const { "The change": _naming, Output: _output, ...deciding } = OPTION_GROUPS;
  const specs = Object.values(deciding).flat().filter(({ flag, local }) =>
    !local && flag !== "shard"
  );
  return [
    VERSION,
    specs.map((spec) => options[keyOf(spec)]),
    options.runnerArgs,
    options.tasks !== undefined,
  ];
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}
