// Joins the reports of all shards into the one that a single run would give.
import { RedgreenError, systemCause } from "../base/errors.ts";
import type { Audit } from "../model/audit.ts";
import type { AuditSource } from "../model/audit_totals.ts";
import { resolveOptions, type Settings } from "../model/options.ts";
import type { MutationReport, Report, ShardReport } from "../model/report.ts";
import { concludeAll, inSourceOrder, scoreOf } from "../model/score.ts";
import { mergeAudits } from "./audit/merge.ts";
import { type Aspect, requireOneRun } from "./shards.ts";

interface Shard extends ShardReport {
  /** Where it was read from. */
  name: string;
  report: Report;
}

/** Reads the JSON report of each shard, and merges them. */
export async function mergeFiles(paths: string[], settings: Settings = {}): Promise<Report> {
  const named: [string, Report][] = [];
  for (const path of paths) named.push([path, await readReport(path)]);
  return mergeReports(named, settings);
}

/** Undefined unless the files are audits. */
export async function mergeAuditFiles(paths: string[]): Promise<AuditSource | undefined> {
  const named: [string, Audit][] = [];
  for (const path of paths) {
    const audit: Audit | undefined = await Deno.readTextFile(path).then(JSON.parse).catch(() =>
      undefined
    );
    if (Array.isArray(audit?.commits)) named.push([path, audit]);
    else if (named.length === 0) return undefined;
    else {throw new RedgreenError(
        `Cannot merge ${path}: it is not a whole audit. Give the files that each shard wrote with --json.`,
      );}
  }
  return named.length > 0 ? mergeAudits(named) : undefined;
}

async function readReport(path: string): Promise<Report> {
  const remedy = "Give the files that each shard wrote with --json.";
  const text = await Deno.readTextFile(path).catch((error) => {
    const cause = systemCause(error.message);
    throw new RedgreenError(`Cannot read ${path}: ${cause}. ${remedy}`);
  });
  try {
    const report: Report = JSON.parse(text.replace(/^\ufeff/, ""));
    const lists = [report.tests, report.hunks, report.warnings, report.mutation?.mutants ?? []];
    if (report.schema === 1 && report.tool.name === "redgreen" && lists.every(Array.isArray)) {
      return report;
    }
  } catch {
    // It is refused below, like any other JSON that is no report.
  }
  throw new RedgreenError(`Cannot merge ${path}: it is not a whole redgreen report. ${remedy}`);
}

/** Each report comes with a name for messages. A threshold in `settings` beats the shards' own. */
function mergeReports(named: [string, Report][], settings: Settings): Report {
  const shards = named.map(asShard).toSorted((a, b) => a.index - b.index);
  requireOneRun(shards, MUST_AGREE);
  const reports = shards.map(({ report }) => report);
  // Every shard runs the check. Where they disagree, a failure must not be lost.
  const lead = shards.find(({ check }) => check?.outcome === "fail") ?? shards[0]!;
  const { shard: _shard, workspaces: _workspaces, ...report } = lead.report;
  const evidence = {
    hunks: inSourceOrder(reports.flatMap(({ hunks }) => hunks)),
    mutation: report.mutation &&
      {
        ...mergeMutations(reports.map(({ mutation }) => mutation!)),
        ...thresholdIn(settings, report.mutation),
      },
  };
  const tools = Object.assign({}, ...reports.map(({ environment }) => environment.tools));
  return {
    oldTests: [],
    ...report,
    ...concludeAll(lead.check, evidence),
    ...evidence,
    warnings: [...new Set(reports.flatMap(({ warnings }) => warnings))],
    reproduce: lead.command,
    environment: { ...report.environment, tools },
  };
}

function mergeMutations(parts: MutationReport[]): MutationReport {
  const failed = parts.find(({ baselineFailure }) => baselineFailure !== null);
  if (failed) return failed;
  const mutants = inSourceOrder(parts.flatMap(({ mutants }) => mutants));
  const leftOut = parts.reduce((sum, { leftOut }) => sum + leftOut, 0);
  return { ...parts[0]!, score: scoreOf(mutants), mutants, leftOut };
}

function thresholdIn(
  { failureThreshold, minScore }: Settings,
  own: MutationReport,
): Partial<MutationReport> {
  if (failureThreshold === undefined && minScore === undefined) return {};
  const rules = resolveOptions("mutate", {
    failureThreshold,
    minScore: minScore ?? own.minScore ?? undefined,
  });
  return { threshold: rules.failureThreshold, minScore: rules.minScore ?? null };
}

function asShard([name, report]: [string, Report]): Shard {
  if (report.error) {
    throw new RedgreenError(
      `Cannot merge ${name}: run that shard again. It ended with: ${report.summary}`,
    );
  }
  if (report.shard) return { ...report.shard, name, report };
  throw new RedgreenError(`Cannot merge ${name}: it is no shard. Make each part with --shard K/N.`);
}

const MUST_AGREE: Aspect<Shard>[] = [
  ["judged different code", ({ report: { change } }) => `${change?.base} ${change?.tree}`],
  ["were made by different versions of redgreen", ({ report }) => report.tool.version],
  ["were made with different options", ({ command }) => command],
];
