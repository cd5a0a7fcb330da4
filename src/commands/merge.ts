// Joins the reports of all shards into the one that a single run would give.
import { RedgreenError, systemCause } from "../base/errors.ts";
import { someOf } from "../base/words.ts";
import { resolveOptions, type Settings } from "../model/options.ts";
import type { MutationReport, Report, ShardReport } from "../model/report.ts";
import { concludeAll, inSourceOrder, scoreOf } from "../model/score.ts";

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
  requireOneRun(shards);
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

const MUST_AGREE: [string, (shard: Shard) => unknown][] = [
  ["judged different code", ({ report: { change } }) => `${change?.base} ${change?.tree}`],
  ["were made by different versions of redgreen", ({ report }) => report.tool.version],
  ["count a different number of shards", ({ total }) => total],
  ["were made with different options", ({ command }) => command],
];

function requireOneRun(shards: Shard[]): void {
  const [first] = shards;
  if (!first) throw new RedgreenError("Cannot merge nothing: name the JSON report of each shard.");
  for (const [difference, aspect] of MUST_AGREE) {
    const other = shards.find((shard) => aspect(shard) !== aspect(first));
    if (!other) continue;
    throw new RedgreenError(
      `Cannot merge ${first.name} and ${other.name}: they ${difference}. ` +
        "Run every shard with the same command, on the same commit.",
    );
  }
  const repeated = shards.find(({ index }, position) => shards[position - 1]?.index === index);
  if (repeated) {
    throw new RedgreenError(
      `Cannot merge shard ${repeated.index}/${first.total} twice (${repeated.name}). Give each once.`,
    );
  }
  const missing = Array.from({ length: first.total }, (_, position) => position + 1)
    .filter((wanted) => !shards.some(({ index }) => index === wanted));
  if (missing.length > 0) {
    const names = someOf(missing.map((index) => `${index}/${first.total}`), 8);
    throw new RedgreenError(
      `Cannot merge: shard ${names} is missing. Give the report of every shard.`,
    );
  }
}
