// The parts of a report that no test decides.
import { VERSION } from "../base/version.ts";
import type { Change } from "../change/change.ts";
import { gateOf } from "../check/check.ts";
import type { Question } from "../model/options.ts";
import type { ChangeReport, Report } from "../model/report.ts";
import { reproducingCommand } from "./reproduce.ts";
import type { Session } from "./task.ts";

/** The report of a run that could not be made. */
export function errorReport(command: Question, message: string): Report {
  return {
    schema: 1,
    tool: { name: "redgreen", version: VERSION },
    command,
    outcome: "error",
    finding: null,
    summary: message.split("\n")[0]!,
    advice: "",
    error: { message },
    change: null,
    gate: null,
    tests: [],
    hunks: [],
    mutation: null,
    warnings: [],
    reproduce: null,
    environment: {
      os: Deno.build.os,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      tools: {},
    },
  };
}

/** Puts a run's findings into a whole report. */
export function reportOf(session: Session, change: Change, findings: Partial<Report>): Report {
  const blank = errorReport(session.question, "");
  return {
    ...blank,
    error: null,
    change: changeReport(change),
    gate: gateOf(session.options),
    warnings: [...session.warnings],
    reproduce: reproducingCommand(session, change),
    ...session.options.keepWorktree && { workspaces: session.keptWorkspaces },
    environment: { ...blank.environment, tools: session.tools },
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
