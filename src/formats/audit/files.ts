// Renders an audit piece by piece, so that no more than one report is ever in memory.
import type { AuditSource } from "../../model/audit_totals.ts";
import type { Settings } from "../../model/options.ts";
import { writePieces } from "../files.ts";
import { auditMarkdown } from "./text.ts";

export async function* auditJson({ head, rows }: AuditSource): AsyncIterable<string> {
  yield `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "commits": [`;
  let separator = "";
  for await (const row of rows()) {
    yield `${separator}\n    ${JSON.stringify(row, null, 2).replaceAll("\n", "\n    ")}`;
    separator = ",";
  }
  yield "\n  ]\n}\n";
}

export async function writeAuditFiles(
  audit: AuditSource,
  { json, markdown, html }: Settings,
): Promise<void> {
  if (json !== undefined) await writePieces("json", json, auditJson(audit));
  if (markdown !== undefined) await writePieces("markdown", markdown, auditMarkdown(audit));
  if (html !== undefined) {
    await writePieces("html", html, (await import("./html.ts")).auditHtml(audit));
  }
}
