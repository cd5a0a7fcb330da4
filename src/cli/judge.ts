// The commands `check` and `mutate`.
import { join, relative } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { pathWithin } from "../base/paths.ts";
import { print } from "../base/streams.ts";
import { runTask } from "../commands/run.ts";
import { resolveTask } from "../commands/task.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { renderJson, writeReportFiles } from "../formats/files.ts";
import { errorReport } from "../model/error_report.ts";
import type { Question, Settings } from "../model/options.ts";
import { EXIT_STATUS, type Report } from "../model/report.ts";
import { type Invocation, withRange } from "./invocation.ts";
import { withProgress } from "./progress.ts";

export async function runQuestion(question: Question, invocation: Invocation): Promise<number> {
  let settings = invocation.settings;
  try {
    const task = await resolveTask(ECOSYSTEMS, question, withRange(invocation));
    settings = task.options;
    const report = await withProgress(
      task.options,
      (progress) => runTask(task, { progress, signal: invocation.signal }),
    );
    await printReport(report, settings, task.repository.root);
    return EXIT_STATUS[report.outcome];
  } catch (error) {
    if (!(error instanceof RedgreenError) || invocation.signal.aborted) throw error;
    // A report from an earlier run must not be left to pass for this one's.
    await writeReportFiles(errorReport(question, error.message), settings).catch(() => {});
    error.wantsJson = settings.format === "json";
    throw error;
  }
}

export function formatOf({ format }: Settings): NonNullable<Settings["format"]> {
  return format ?? (Deno.stdout.isTerminal() ? "text" : "md");
}

/** Paths in the report start at `root`. */
export async function printReport(report: Report, settings: Settings, root: string): Promise<void> {
  const format = formatOf(settings);
  if (format === "json") return print(renderJson(report));
  if (format === "md") {
    return print((await import("../formats/markdown.ts")).renderMarkdown(report));
  }
  const isInside = pathWithin(root, Deno.cwd()) !== undefined;
  const locate = (path: string): string => isInside ? relative(Deno.cwd(), join(root, path)) : path;
  const { renderText } = await import("../formats/text.ts");
  print(renderText(report, { locate }));
}
