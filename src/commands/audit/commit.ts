// The row of one commit.
import { join } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { isFile, removeFolder } from "../../base/folders.ts";
import type { Controls } from "../../engine/context.ts";
import { FILES } from "../../formats/evidence/format.ts";
import type { Commit } from "../../git/commits.ts";
import { isStopped, kindOf, REQUIRES } from "../../model/audit_totals.ts";
import { errorReport } from "../../model/error_report.ts";
import type { Options } from "../../model/options.ts";
import type { Report } from "../../model/report.ts";
import { runTask } from "../run.ts";
import type { Task } from "../task.ts";
import { benchmarkTask } from "./benchmark_task.ts";
import type { StoredRow } from "./stored_rows.ts";

/** A commit that cannot be checked is a row too. */
export async function checkCommit(
  audit: Task,
  commit: Commit,
  controls: Controls,
  differencesFrom: (report: Report) => Promise<string[]>,
): Promise<StoredRow> {
  const task = taskFor(audit, commit.commit);
  const { out } = audit.options;
  const folder = out === undefined ? undefined : join(out, commit.commit);
  // What a stopped audit left there cannot be resumed.
  if (folder && isFile(join(folder, FILES.incomplete))) await removeFolder(folder);
  const orError = (error: unknown): Report => {
    controls.signal?.throwIfAborted();
    return errorReport(
      "check",
      error instanceof RedgreenError ? error.message : `The check failed: ${error}`,
    );
  };
  const report = await runTask(withOptions(task, { out: folder }), controls).catch(orError);

  const isOpen = isStopped(report, "all") && !isStopped(report, "any") &&
    task.options.require !== "useful";
  const underUseful = isOpen
    ? await runTask(withOptions(task, { require: "useful", hunks: false, mutate: false }), controls)
      .catch(orError)
    : report;
  const row = {
    ...commit,
    kind: kindOf(report),
    stoppedBy: REQUIRES.filter((require) =>
      isStopped(require === "useful" ? underUseful : report, require)
    ),
    otherDependencies: await differencesFrom(report),
    report,
  };
  if (audit.options.tasks === undefined || row.kind !== "caught") return { row };
  try {
    const made = await benchmarkTask(task, row, controls);
    const reason = "no test that catches it is both steady and named in the runner's log.";
    return made ? { row, task: made } : { row, noTask: { reason, isError: false } };
  } catch (error) {
    return { row, noTask: { reason: orError(error).summary, isError: true } };
  }
}

function taskFor(audit: Task, commit: string): Task {
  const files = {
    json: undefined,
    markdown: undefined,
    html: undefined,
    sarif: undefined,
    out: undefined,
  };
  return withOptions(audit, {
    range: commit,
    base: undefined,
    head: undefined,
    shard: undefined,
    ...files,
  });
}

function withOptions(task: Task, options: Partial<Options>): Task {
  return { ...task, options: { ...task.options, ...options } };
}
