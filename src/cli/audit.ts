// The command `audit`.
import { RedgreenError } from "../base/errors.ts";
import { print, printAside } from "../base/streams.ts";
import { runAudit } from "../commands/audit/audit.ts";
import { resolveTask } from "../commands/task.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { auditJson, writeAuditFiles } from "../formats/audit/files.ts";
import { auditMarkdown, auditText } from "../formats/audit/text.ts";
import { checkReportFiles, emptyFile, writePieces } from "../formats/files.ts";
import type { AuditSource } from "../model/audit_totals.ts";
import type { Settings } from "../model/options.ts";
import { type Invocation, namesRef, withRange } from "./invocation.ts";
import { formatOf, runQuestion } from "./judge.ts";
import { withProgress } from "./progress.ts";

export async function audit(invocation: Invocation): Promise<number> {
  const { settings, signal } = invocation;
  if (
    settings.last === undefined && settings.tasks === undefined &&
    await namesRef("audit", invocation)
  ) {
    printAside(
      'redgreen: "audit" is a ref here, so that is checked. For the command, give a range or --last N.\n',
    );
    return runQuestion("check", { ...invocation, operands: ["audit"] });
  }
  if (settings.sarif !== undefined) {
    throw new RedgreenError(
      "Cannot write an audit as SARIF, which describes one commit. Use --json, --markdown or --html.",
    );
  }
  const task = await resolveTask(ECOSYSTEMS, "check", withRange(invocation));
  const { options } = task;
  await checkReportFiles(options);
  // Where the file cannot be written, that must not show only at the end.
  if (options.tasks !== undefined) await emptyFile("tasks", options.tasks);
  await using finished = await withProgress(
    options,
    (progress) => runAudit(task, { progress, signal }),
  );
  if (options.tasks !== undefined) {
    await writePieces("tasks", options.tasks, linesOf(finished.tasks()));
  }
  await showAudit(finished, options);
  return 0;
}

export async function showAudit(audit: AuditSource, settings: Settings): Promise<void> {
  await writeAuditFiles(audit, settings);
  const render = { text: auditText, md: auditMarkdown, json: auditJson }[formatOf(settings)];
  for await (const piece of render(audit)) print(piece);
}

async function* linesOf(values: AsyncIterable<unknown>): AsyncIterable<string> {
  for await (const value of values) yield `${JSON.stringify(value)}\n`;
}
