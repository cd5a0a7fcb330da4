// An audit for a terminal, and as Markdown.
import { bold, cyan, dim, green, red, yellow } from "@std/fmt/colors";
import { printable, shorten } from "../../base/words.ts";
import type { CommitKind } from "../../model/audit.ts";
import type { AuditSource } from "../../model/audit_totals.ts";
import { code, prose, table } from "../markdown_text.ts";
import { shortId } from "../phrases.ts";
import {
  headlineOf,
  KIND_WORDS,
  kindsIn,
  needsALook,
  notesOnAudit,
  notesOnRow,
} from "./phrases.ts";

const PAINTS: Record<CommitKind, (text: string) => string> = {
  "caught": green,
  "new-code": cyan,
  "useless": yellow,
  "untested": yellow,
  "failing": red,
  "undecided": red,
  "no-code": dim,
};

export function* auditText({ head, summaries }: AuditSource): Iterable<string> {
  for (
    const row of summaries.filter(({ kind, silenced }) => kind !== "no-code" || silenced.length > 0)
  ) {
    yield `${dim(shortId(row.commit))}  ${PAINTS[row.kind](row.kind.padEnd(9))}  ${
      printable(shorten(row.subject, 72))
    }\n`;
    const details = needsALook(row) ? [row.summary, notesOnRow(row).join("; ")] : notesOnRow(row);
    for (const detail of details.filter(Boolean)) {
      yield `${" ".repeat(20)}${dim(printable(shorten(detail, 300)))}\n`;
    }
  }
  yield `\n${bold(headlineOf(head.totals))}\n${dim(printable(`Audited ${head.range}`))}\n\n`;
  for (const [kind, amount] of kindsIn(head.totals)) {
    yield `${String(amount).padStart(5)}  ${PAINTS[kind](kind.padEnd(9))}  ${KIND_WORDS[kind]}\n`;
  }
  yield `\n${notesOnAudit(head).join("\n")}\n`;
}

export function* auditMarkdown({ head, summaries }: AuditSource): Iterable<string> {
  const rows = summaries.filter(({ kind, silenced }) => kind !== "no-code" || silenced.length > 0)
    .map((row) => [
      code(shortId(row.commit)),
      prose(shorten(row.subject, 100)),
      row.kind,
      prose([shorten(row.summary, 300), ...notesOnRow(row).map((note) => `(${note})`)].join(" ")),
    ]);
  const blocks = [
    `### redgreen: audit of ${prose(head.range)}`,
    `**${headlineOf(head.totals)}**`,
    table(
      ["Commits", "Kind", "They"],
      kindsIn(head.totals).map(([kind, amount]) => [String(amount), kind, KIND_WORDS[kind]]),
    ),
    ...notesOnAudit(head).map(prose),
    ...rows.length > 0 ? [table(["Commit", "Subject", "Kind", "Result"], rows)] : [],
    `<sub>redgreen ${prose(head.tool.version)}</sub>`,
  ];
  yield `${blocks.join("\n\n")}\n`;
}
