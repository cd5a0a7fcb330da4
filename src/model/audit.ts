// The JSON of an audit: what `check` says of each commit of a history.
import type { Gate, Report } from "./report.ts";

/** What an audit found. Fields are only ever added to it. */
export interface Audit extends AuditHead {
  /** Oldest first. */
  commits: AuditRow[];
}

export interface AuditHead {
  schema: 1;
  tool: { name: "redgreen"; version: string };
  /** As the user named it. */
  range: string;
  totals: AuditTotals;
  /** Under `--shard`. All shards must agree on `whole`, which stands for the commits and the options. */
  shard?: { index: number; total: number; whole: string };
}

export interface AuditRow {
  commit: string;
  subject: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  kind: CommitKind;
  /** The values of `--require` under which the check fails. */
  stoppedBy: Gate["require"][];
  /** The manifests and lock files that differ from the checkout's, whose installed packages it ran on. */
  otherDependencies: string[];
  /** What `check` gives for it. */
  report: Report;
}

/** What a commit's tests show, at best. */
export type CommitKind =
  | "caught"
  | "new-code"
  | "useless"
  | "untested"
  | "failing"
  | "undecided"
  | "no-code";

export interface AuditTotals {
  commits: number;
  kinds: Record<CommitKind, number>;
  /** How many commits each value of `--require` would have stopped. */
  stoppedBy: Record<Gate["require"], number>;
  /** How many old tests were silenced. */
  silenced: number;
  /** How many commits ran on dependencies other than their own. */
  otherDependencies: number;
}
