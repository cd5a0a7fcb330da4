// One whole run: answers the question, and writes the files that were asked for.
import { RedgreenError } from "../base/errors.ts";
import { readChange } from "../change/change.ts";
import type { EvidenceFolder } from "../formats/evidence/folder.ts";
import { checkReportFiles, writeReportFiles } from "../formats/files.ts";
import type { Report } from "../model/report.ts";
import { answer } from "./check.ts";
import { type Controls, Session, type Task } from "./task.ts";

export async function runTask(task: Task, controls: Controls = {}): Promise<Report> {
  const { options, repository } = task;
  await checkReportFiles(options);
  if (options.out === undefined) return runSession(task, controls);
  const { EvidenceFolder } = await import("../formats/evidence/folder.ts");
  const evidence = await EvidenceFolder.claim(options.out, repository);
  try {
    // A mutant that is tried in a warm process leaves no command, log or tree to record.
    return await runSession({ ...task, options: { ...options, warm: false } }, controls, evidence);
  } catch (error) {
    // Should this fail too, the folder still says that it is incomplete.
    await evidence.abandon(causeOf(error, controls)).catch(() => {});
    throw error;
  }
}

async function runSession(
  task: Task,
  controls: Controls,
  evidence?: EvidenceFolder,
): Promise<Report> {
  await using session = await Session.open(task, controls);
  session.progress.step("Reading the change");
  const change = await readChange(session);
  const recorder = evidence &&
    await (await import("../formats/evidence/recorder.ts")).Recorder.start(
      evidence,
      session,
      change,
    );
  const report = await answer(session, change);
  session.signal.throwIfAborted();
  // One of these may lie in the evidence folder, and must then be in its checksums.
  await writeReportFiles(report, task.options);
  await recorder?.finish(report);
  if (evidence) session.progress.note(`The evidence is in ${task.options.out}`);
  return report;
}

function causeOf(error: unknown, { signal }: Controls): string {
  if (signal?.aborted) return "The run was interrupted.";
  return error instanceof RedgreenError ? error.message : `The run failed: ${error}`;
}
