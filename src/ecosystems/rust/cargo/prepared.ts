// Takes a job as far as binaries that are ready to run, and then runs them.
import { join } from "@std/path";
import { abnormalEnd } from "../../../engine/ending.ts";
import type { Job, Target } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import type { CaseResult, Results } from "../../../model/results.ts";
import { moduleOf } from "../syntax/modules.ts";
import { workspaceOf } from "../syntax/packages.ts";
import { type Batch, sortIntoBatches } from "./batches.ts";
import { build, type Built, listedIn } from "./build.ts";
import { CommandLine } from "./command_line.ts";
import { casesOf, type Ready, runBatch, type RunContext, skipped } from "./run_batch.ts";
import { copyBuiltDependencies } from "./built_dependencies.ts";
import { testsOfFile } from "./test_file.ts";
import { filesOnDisk, pathOnDisk } from "./workspace_files.ts";

export interface Prepared {
  context: RunContext;
  ready: Ready[];
  /** What is known without running anything. */
  results: Results;
  foreignCode?: string;
}

/**
 * For each head, the batches that do not build with the features that we chose for them: those
 * may need another compiler. No variant of that head is to be blamed for it.
 */
const unbuildable = new WeakMap<Files, Map<string, string>>();

export async function prepare(job: Job): Promise<Prepared> {
  const commandLine = new CommandLine(job);
  const files = job.workspace.isHead && !job.options.setup ? job.head : filesOnDisk(job);
  const { batches, outsideCrates } = await sortIntoBatches(job, {
    files,
    pathOf: (file) => pathOnDisk(file, job, files),
    choosesFeatures: commandLine.choosesFeatures,
  });
  const workspace = await workspaceOf(job.project, files);
  const serial = job.targets.some(({ cases }) => cases !== undefined);
  const context = { job, commandLine, workspace, serial };
  const prepared: Prepared = { context, ready: [], results: { cases: [], problems: [] } };
  for (const target of outsideCrates) await reportOutsideCrates(target, prepared);
  using _ = await copyBuiltDependencies(job, workspace);
  const buildable = batches.filter((batch) => !skipIfUnbuildable(batch, prepared));
  const builds = Map.groupBy(buildable, ({ binary }) => `${binary.doctests} ${binary.features}`);
  for (const group of builds.values()) {
    if (!prepared.results.ended) await buildGroup(group, prepared);
  }
  return prepared;
}

export async function runPrepared(
  { context, ready, results, foreignCode }: Prepared,
): Promise<Results> {
  const [listOnly, failFast] = [context.job.mode === "list", context.job.mode === "fail-fast"];
  const cases: CaseResult[] = [];
  let { ended } = results;
  for (const each of ready) {
    if (listOnly || ended || (failFast && cases.some(({ status }) => status === "failed"))) {
      cases.push(...casesOf([...each.wanted.values()].flat(), { status: "listed" }));
      continue;
    }
    const ran = await runBatch(context, each);
    cases.push(...ran.cases.map((result) => ({ ...result, foreignCode })));
    ended = ran.ended;
  }
  return { ...results, cases: [...results.cases, ...cases], ended };
}

async function reportOutsideCrates(
  { file, tests }: Target,
  { context: { job }, results }: Prepared,
): Promise<void> {
  if (await moduleOf(file, job.head)) {
    const message = "the change adds the module or the crate that holds it";
    return void results.problems.push({ message, blocks: [file] });
  }
  const definitions = tests ??
    (await testsOfFile(file, job.head)).map(({ definition }) => definition);
  const namings = definitions.map(({ name, line }) => ({ file, name, test: name, line }));
  results.cases.push(...casesOf(namings, skipped(`no crate has a \`mod\` line for ${file}`)));
}

/** Together where that works. One broken binary stops the build, so then the rest go alone. */
async function buildGroup(group: Batch[], prepared: Prepared): Promise<void> {
  const { context: { job, commandLine, workspace }, results } = prepared;
  const built = await build(job, commandLine, group.map(({ binary }) => binary), workspace);
  prepared.foreignCode ??= built.foreignCode;
  if (built.exit.timedOut) return void (results.ended = abnormalEnd(built.exit));
  for (const batch of group) {
    // An integration test also needs the package's programs, which may be what failed.
    const isReady = built.errors.length === 0 ||
      (batch.binary.crate.kind !== "test" && !batch.binary.doctests &&
        built.ready.has(batch.binary.crate.root));
    if (isReady) await addReady(batch, built, prepared);
    else if (group.length > 1) await buildGroup([batch], prepared);
    else reportUnbuilt(batch, built, prepared);
  }
}

function reportUnbuilt(batch: Batch, { errors }: Built, prepared: Prepared): void {
  const { context: { job }, results } = prepared;
  const { features } = batch.binary;
  if (!job.workspace.isHead || features.length === 0) {
    return void results.problems.push(
      ...errors.map((error) => ({ ...error, blocks: batch.files })),
    );
  }
  const reason = `it needs ${features.join(" ")}, which does not build: ${errors[0]!.message}`;
  unbuildable.set(job.head, (unbuildable.get(job.head) ?? new Map()).set(batch.key, reason));
  skipIfUnbuildable(batch, prepared);
}

function skipIfUnbuildable(batch: Batch, { context: { job }, results }: Prepared): boolean {
  const reason = unbuildable.get(job.head)?.get(batch.key);
  if (reason === undefined) return false;
  results.cases.push(
    ...casesOf([...batch.wantedAmong(batch.names).values()].flat(), skipped(reason)),
  );
  return true;
}

async function addReady(batch: Batch, built: Built, { context, ready }: Prepared): Promise<void> {
  const { binary } = batch;
  const asksBinary = binary.crate.harness && (batch.needsList || context.job.mode === "list");
  const listed = binary.doctests
    ? built.listed
    : asksBinary
    ? await list(batch, context)
    : undefined;
  const wanted = batch.wantedAmong(listed ?? batch.names);
  if (wanted.size > 0) ready.push({ binary, wanted, listed });
}

async function list({ binary }: Batch, { job, commandLine }: RunContext): Promise<string[]> {
  const names: string[] = [];
  await job.launcher.build({
    argv: commandLine.list(binary),
    cwd: join(job.workspace.root, binary.owner.folder),
    onLine: (line) => names.push(...listedIn(line)),
    quiet: true,
  });
  return names;
}
