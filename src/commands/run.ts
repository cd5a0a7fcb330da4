// One whole run: answers the question, and writes the files that were asked for.
import { RedgreenError } from "../base/errors.ts";
import { readChange } from "../change/read_change.ts";
import { BenchPool } from "../engine/bench_pool.ts";
import { contextOf, type Controls } from "../engine/context.ts";
import type { EvidenceFolder } from "../formats/evidence/folder.ts";
import { checkReportFiles, writeReportFiles } from "../formats/files.ts";
import type { Report } from "../model/report.ts";
import { Storage } from "../workspace/storage.ts";
import { checkChange } from "./check.ts";
import type { Task } from "./task.ts";

export async function runTask(task: Task, controls: Controls = {}): Promise<Report> {
  const { options, repository } = task;
  await checkReportFiles(options);
  if (options.out === undefined) return runAndReport(task, controls);
  const { EvidenceFolder } = await import("../formats/evidence/folder.ts");
  const evidence = await EvidenceFolder.claim(options.out, repository);
  try {
    // A mutant that is tried in a warm process leaves no command, log or tree to record.
    return await runAndReport(
      { ...task, options: { ...options, warm: false } },
      controls,
      evidence,
    );
  } catch (error) {
    // Should this fail too, the folder still says that it is incomplete.
    await evidence.abandon(causeOf(error, controls)).catch(() => {});
    throw error;
  }
}

async function runAndReport(
  task: Task,
  controls: Controls,
  evidence?: EvidenceFolder,
): Promise<Report> {
  const context = contextOf(task, controls);
  const { options, progress, signal } = context;
  await using storage = await Storage.open(task.repository, options);
  progress.step("Reading the change");
  const change = await readChange(context, storage);
  const recorder = evidence &&
    await (await import("../formats/evidence/recorder.ts")).Recorder.start(
      evidence,
      storage,
      change,
    );
  await using pool = new BenchPool(context, storage, change, recorder?.record.bind(recorder));
  const { report, grounds } = await checkChange(task, change, pool);
  signal.throwIfAborted();
  // One of these may lie in the evidence folder, and must then be in its checksums.
  await writeReportFiles(report, options);
  await recorder?.finish(report, grounds, options.repeat);
  if (evidence) progress.note(`The evidence is in ${options.out}`);
  return report;
}

function causeOf(error: unknown, { signal }: Controls): string {
  if (signal?.aborted) return "The run was interrupted.";
  return error instanceof RedgreenError ? error.message : `The run failed: ${error}`;
}
