// The second step: runs the tests, or merges the shards, and tells GitHub. It has no token.
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { messageFor } from "../cli/failure.ts";
import { progressFor } from "../cli/progress.ts";
import { mergeFiles } from "../commands/merge.ts";
import { runTask } from "../commands/run.ts";
import { resolveTask } from "../commands/task.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { writeReportFiles } from "../formats/files.ts";
import { renderMarkdown } from "../formats/markdown.ts";
import { survivorsIn } from "../formats/survivors.ts";
import { renderText } from "../formats/text.ts";
import { errorReport } from "../model/error_report.ts";
import { EXIT_STATUS, type Report, type Verdict } from "../model/report.ts";
import { annotationsFor } from "./annotations.ts";
import { annotate, fitted, stopCommands, variable, writeOutputs } from "./github.ts";
import { type Job, JobFolder } from "./job.ts";

const LARGEST_SUMMARY = 1024 * 1024;

/** Tokens that the workflow set for the whole job, and the files through which a step steers it. */
const HIDDEN_FROM_TESTS =
  /^((GH|GITHUB)_(ENTERPRISE_)?TOKEN|ACTIONS_\w*TOKEN\w*|GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)|REDGREEN_JOB)$/;

export async function judge(signal: AbortSignal): Promise<number> {
  const folder = new JobFolder(variable("REDGREEN_JOB"));
  const [outputFile, summaryFile] = [variable("GITHUB_OUTPUT"), variable("GITHUB_STEP_SUMMARY")];
  for (const name of Object.keys(Deno.env.toObject())) {
    if (HIDDEN_FROM_TESTS.test(name)) Deno.env.delete(name);
  }
  const job = await folder.read();
  const report = await loggedReport(job, folder, signal);
  await writeReportFiles(report, folder.files);
  await Deno.writeTextFile(summaryFile, fitted(renderMarkdown(report), LARGEST_SUMMARY));
  await writeOutputs(outputFile, { ...outputsOf(report), report: folder.files.markdown });

  const { annotations, failOn, settings } = job.inputs;
  if (annotations && !settings.shard) annotationsFor(report).forEach(annotate);
  const fails = failOn.includes(report.outcome);
  if (fails || report.error) {
    annotate({ level: "error", message: report.error?.message ?? report.summary });
  }
  return fails ? EXIT_STATUS[report.outcome] : 0;
}

async function loggedReport(job: Job, folder: JobFolder, signal: AbortSignal): Promise<Report> {
  using _stopped = stopCommands();
  const report = await reportFor(job, folder, signal).catch((error) => {
    signal.throwIfAborted();
    return errorReport(job.inputs.question, messageFor(error));
  });
  // An error reaches the log as an annotation.
  if (!report.error) print(renderText(report, { locate: (path) => path }));
  return report;
}

async function reportFor(job: Job, folder: JobFolder, signal: AbortSignal): Promise<Report> {
  if (job.error !== undefined) throw new RedgreenError(job.error);
  if (job.inputs.merge) return mergeShards(folder);
  // The page needs the diff, which a report holds only when a page is asked for.
  const config = { html: folder.files.html, ...job.config };
  const task = await resolveTask(ECOSYSTEMS, job.inputs.question, job.inputs.settings, config);
  using progress = progressFor(task.options);
  return await runTask(task, { progress, signal });
}

async function mergeShards(folder: JobFolder): Promise<Report> {
  const reports = await folder.shardReports();
  if (reports.length > 0) return mergeFiles(reports);
  throw new RedgreenError(
    'Cannot merge: no shard uploaded a report. List their job under "needs", and give both the same name.',
  );
}

function outputsOf(report: Report): Record<string, unknown> {
  const { outcome, summary, tests, mutation } = report;
  const testsThat = (verdict: Verdict): number =>
    tests.filter((test) => test.verdict === verdict).length;
  return {
    outcome,
    summary,
    "caught": testsThat("caught"),
    "not-caught": testsThat("not-caught"),
    "cant-build": testsThat("needs-build"),
    "silenced": report.oldTests?.filter(({ status }) => status === "silenced").length ?? 0,
    "score": mutation?.score,
    "survived": survivorsIn(report).length,
  };
}
