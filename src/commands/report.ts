// The parts of a report that no test decides.
import type { Change } from "../change/change.ts";
import type { BenchNotes } from "../engine/bench_pool.ts";
import { errorReport } from "../model/error_report.ts";
import { gateOf } from "../model/gate.ts";
import type { ChangeReport, Report } from "../model/report.ts";
import { reproducingCommand } from "./reproduce.ts";
import type { Task } from "./task.ts";

/** Puts a run's findings into a whole report. */
export function reportOf(
  task: Task,
  change: Change,
  notes: BenchNotes,
  findings: Partial<Report>,
): Report {
  const blank = errorReport(task.question, "");
  const tools = { git: task.repository.gitVersion, ...notes.tools };
  return {
    ...blank,
    error: null,
    change: changeReport(change),
    gate: gateOf(task.options),
    reproduce: reproducingCommand(task, change),
    ...task.options.keepWorktree && { workspaces: notes.workspaces },
    environment: { ...blank.environment, tools },
    ...findings,
  };
}

export function changeReport({ range, base, head, files }: Change): ChangeReport {
  return {
    description: range.description,
    base: range.base ?? base.id,
    head: range.head === "commit" ? range.commit! : null,
    tree: head.id,
    files: files.map(({ path, basePath, status, role }) => ({
      path,
      ...status === "renamed" && { oldPath: basePath },
      status,
      role,
    })),
  };
}
