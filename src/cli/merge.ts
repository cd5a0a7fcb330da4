// The command `merge`.
import { mergeAuditFiles, mergeFiles } from "../commands/merge.ts";
import { checkReportFiles, writeReportFiles } from "../formats/files.ts";
import { EXIT_STATUS } from "../model/report.ts";
import { showAudit } from "./audit.ts";
import type { Invocation } from "./invocation.ts";
import { printReport } from "./judge.ts";

export async function merge({ operands, settings }: Invocation): Promise<number> {
  await checkReportFiles(settings);
  const audit = await mergeAuditFiles(operands);
  if (audit) {
    await showAudit(audit, settings);
    return 0;
  }
  const report = await mergeFiles(operands, settings);
  await writeReportFiles(report, settings);
  await printReport(report, settings, Deno.cwd());
  return EXIT_STATUS[report.outcome];
}
