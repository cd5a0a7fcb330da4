// What the formats of an audit for people have in common.
import { count, someOf } from "../../base/words.ts";
import type { AuditHead, AuditTotals, CommitKind } from "../../model/audit.ts";
import { REQUIRES, type RowSummary } from "../../model/audit_totals.ts";

export const KIND_WORDS: Record<CommitKind, string> = {
  "caught": "came with a test that fails without the change",
  "new-code": "came with tests that only build with the change",
  "useless": "came with tests that pass without the change",
  "untested": "came with no test",
  "failing": "came with a test that fails, or is unstable",
  "undecided": "could not be decided",
  "no-code": "changed no code",
};

export function headlineOf({ commits, kinds }: AuditTotals): string {
  const changes = commits - kinds["no-code"];
  return `Of ${
    count(commits, "commit")
  }, ${changes} changed code. ${kinds.caught} of those ${KIND_WORDS.caught}.`;
}

/** Each kind of change to code that occurs or is always worth a line, with its count. */
export function kindsIn({ kinds }: AuditTotals): [CommitKind, number][] {
  const always: CommitKind[] = ["caught", "useless", "untested"];
  return (Object.entries(kinds) as [CommitKind, number][]).filter(([kind, amount]) =>
    kind !== "no-code" && (amount > 0 || always.includes(kind))
  );
}

export function gatesIn({ stoppedBy }: AuditTotals): string {
  const [first, ...others] = REQUIRES;
  const rest = others.map((require) => `${require} ${stoppedBy[require]}`).join(", ");
  return `--require ${first} would have stopped ${count(stoppedBy[first!], "commit")}, ${rest}.`;
}

export function notesOnRow({ stoppedBy, silenced, otherDependencies }: RowSummary): string[] {
  return [
    ...stoppedBy.length > 0 ? [`stopped by ${stoppedBy.join(", ")}`] : [],
    ...silenced.length > 0 ? [`silences ${someOf(silenced)}`] : [],
    ...otherDependencies.length > 0
      ? [`ran on other dependencies than its ${someOf(otherDependencies, 2)}`]
      : [],
  ];
}

export function notesOnAudit({ totals, shard }: AuditHead): string[] {
  const { silenced, otherDependencies } = totals;
  return [
    gatesIn(totals),
    `${
      silenced === 0
        ? "No old test was"
        : silenced === 1
        ? "1 old test was"
        : `${silenced} old tests were`
    } silenced.`,
    ...otherDependencies > 0
      ? [
        `${count(otherDependencies, "commit")} ran on the checkout's dependencies, which are not ${
          otherDependencies === 1 ? "its" : "their"
        } own. --setup can install those.`,
      ]
      : [],
    ...shard
      ? [
        `This is shard ${shard.index}/${shard.total}. Give the JSON of all shards to redgreen merge.`,
      ]
      : [],
  ];
}

/** A maintainer would want to look at it. */
export function needsALook({ kind, stoppedBy, silenced }: RowSummary): boolean {
  return kind === "undecided" || kind === "failing" || stoppedBy.length > 0 || silenced.length > 0;
}
