// Joins the audits of all shards into the one that a single run would give.
import { RedgreenError } from "../../base/errors.ts";
import type { Audit } from "../../model/audit.ts";
import { type AuditSource, summaryOf, totalsOf } from "../../model/audit_totals.ts";
import { requireOneRun } from "../shards.ts";

export function mergeAudits(named: [string, Audit][]): AuditSource {
  const shards = named.map(([name, audit]) => {
    if (audit.shard) return { ...audit.shard, name, audit };
    throw new RedgreenError(
      `Cannot merge ${name}: it is no shard. Make each part with --shard K/N.`,
    );
  }).toSorted((a, b) => a.index - b.index);
  requireOneRun(shards, [[
    "audited different commits, or with different options",
    ({ whole }) => whole,
  ]]);
  // The commits were dealt out in turn.
  const rows = shards[0]!.audit.commits.flatMap((_, turn) =>
    shards.flatMap(({ audit }) => audit.commits[turn] ?? [])
  );
  const summaries = rows.map(summaryOf);
  const { schema, tool, range } = shards[0]!.audit;
  return {
    head: { schema, tool, range, totals: totalsOf(summaries) },
    summaries,
    rows: () => rows,
  };
}
