// Tries mutants in a long-lived runner, and doubts each result that an earlier run could have bent.
import { join } from "@std/path";
import type { Command } from "../../../base/process.ts";
import type { Baseline, Target, WarmJob, WarmPath } from "../../../engine/runner.ts";
import type { Mutant } from "../../../model/mutant.ts";
import type { CaseResult, Results } from "../../../model/results.ts";
import { Leftovers } from "../../../workspace/leftovers.ts";
import { mergedCases, pluginFolder } from "../events.ts";
import { resultsIn } from "../results.ts";
import { WarmSources } from "./sources.ts";
import { type FileRun, type Layout, type Request, WarmWorker } from "./worker.ts";
import serving from "./serving.cjs" with { type: "text" };
import traces from "./traces.cjs" with { type: "text" };

const VITE_CACHES = [".vite", ".vite-temp"];

/** `command` starts a runner whose plug-in serves requests when REDGREEN_SERVE is set. */
export async function openWarmPath(
  job: WarmJob,
  command: Command,
  layout: Layout,
): Promise<WarmPath | undefined> {
  await Deno.writeTextFile(join(pluginFolder(job), "serving.cjs"), serving);
  await Deno.writeTextFile(join(pluginFolder(job), "traces.cjs"), traces);
  const worker = new WarmWorker(job, command, layout);
  const sources = await WarmSources.open(job, (path) => worker.noteChange(path));
  // Both before the start, which may itself load the code or write files.
  const probes = await sources.applyProbes();
  const leftovers = new Leftovers(job.workspace.root, [
    ...VITE_CACHES.map((name) => join(job.workspace.root, job.project, "node_modules", name)),
    ...job.mutants.map(({ edit }) => join(job.workspace.root, edit.path)),
  ]);
  if (await worker.start()) return new JavaScriptWarmPath(job, worker, sources, probes, leftovers);
  sources.apply(null);
  return undefined;
}

/** Picking tests out costs a control run, so those of a quick file all run, in their usual company. */
const QUICK_FILE_MS = 250;

type Outcome = FileRun & { results: Results };

/** One test file as the baseline saw it. */
interface TestFile extends Outcome {
  target: Target;
  loaded: Set<string>;
  /** It started no other process, so that `loaded` and the probes tell everything. */
  isObserved: boolean;
  /** The probes that were hit in the processes that it did start. */
  outsideHits: Set<number>;
  isQuick: boolean;
}

class JavaScriptWarmPath implements WarmPath {
  readonly #files = new Map<string, TestFile>();
  /** The files that were run whole on the latest mutant, and passed. */
  #passed = { mutant: null as Mutant | null, files: new Map<string, Results>() };
  /** The tests do not bear to share a process with earlier runs. */
  #needsFresh = false;
  /** Some run so far wrote files or started processes. */
  #isOutreaching = false;
  /** Some run has left files for a run of other code to find. */
  #hasLeftovers = false;
  /** What the sources hold. At first that is the probes. */
  #applied: Mutant | null | undefined;
  /** The tests no longer pass in this workspace. */
  #isSpoilt = false;

  constructor(
    private readonly job: WarmJob,
    private readonly worker: WarmWorker,
    private readonly sources: WarmSources,
    private readonly probes: Map<Mutant, number>,
    private readonly leftovers: Leftovers,
  ) {}

  async baseline(): Promise<Baseline> {
    for (const target of this.job.targets) {
      let outcome = await this.#run({ target }, this.job.launcher.limitMs);
      if (outcome?.inherited && !isPass(outcome.results)) {
        outcome = await this.#run({ target, fresh: true }, this.job.launcher.limitMs);
        this.#needsFresh ||= outcome !== undefined && isPass(outcome.results);
      }
      // Without its cases, the baseline does not hold up, and the plain way takes over.
      if (!outcome?.served || outcome.served.doubtful) return unusable(outcome);
      this.#files.set(target.file, testFileOf(target, outcome, this.sources.takeOutsideHits()));
    }
    const files = [...this.#files.values()];
    const reach = [...this.probes]
      .filter(([mutant]) => this.#loaderOf(mutant))
      .map(([{ id, edit }, probe]) => {
        const loading = this.sources.loadingProbeOf(edit.path);
        return [id, files.flatMap((file) => reaching(file, probe, loading))] as const;
      });
    const callers = [...this.probes]
      .map(([{ id }, probe]) => [id, files.flatMap((file) => calling(file, probe))] as const);
    const results = joined(files.map((file) => file.results));
    const tools = this.worker.opening.find((each) => each.event === "begin")?.tools;
    return { results: { ...results, tools }, reach: new Map(reach), callers: new Map(callers) };
  }

  async attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    if (this.#isSpoilt || (mutant && this.sources.inEnums.has(mutant))) return undefined;
    if (this.#passed.mutant !== mutant) this.#passed = { mutant, files: new Map() };
    if (mutant && cases.length === 0) return this.#load(mutant, limitMs);
    const all: Results[] = [];
    for (const [path, wanted] of Map.groupBy(cases, ({ file }) => file)) {
      const results = await this.#attemptFile(mutant, this.#files.get(path)!, wanted, limitMs);
      if (!results) return undefined;
      all.push(results);
      if (!isPass(results)) return joined(all);
    }
    // A file that an earlier run wrote could stand in for one that the mutant fails to write.
    return mutant && this.#hasLeftovers ? undefined : joined(all);
  }

  async #attemptFile(
    mutant: Mutant | null,
    file: TestFile,
    wanted: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    const names = new Set(wanted.map(({ name }) => name));
    // Namesakes are told apart by their order, so they stay together.
    const cases = file.results.cases.filter(({ name }) => names.has(name));
    const isWhole = isPass(file.results) &&
      (file.isQuick || cases.length === file.results.cases.length);
    const known = mutant ? this.#passed.files.get(file.target.file) : file.results;
    if (isWhole && known) return known;
    const target = isWhole ? file.target : { file: file.target.file, cases };
    // A pass among another run's residue has to be seen again, and one that has passed is likely to.
    const fresh = this.#passed.files.size > 0;
    const results = await this.#judge(mutant, { target, mode: "fail-fast", fresh }, limitMs);
    if (isWhole && results && isPass(results)) this.#passed.files.set(target.file, results);
    return results;
  }

  /** Shows whether a mutant that no test reaches can be loaded at all. */
  #load(mutant: Mutant, limitMs: number): Promise<Results | undefined> {
    const target = this.#loaderOf(mutant)?.target;
    return target
      ? this.#judge(mutant, { target, mode: "list" }, limitMs)
      : Promise.resolve(undefined);
  }

  #loaderOf({ edit }: Mutant): TestFile | undefined {
    const path = join(this.job.workspace.root, edit.path);
    return [...this.#files.values()].find(({ loaded }) => loaded.has(path));
  }

  /** The result that a new process on a clean workspace would give, or else undefined. */
  async #judge(
    mutant: Mutant | null,
    request: Request,
    limitMs: number,
  ): Promise<Results | undefined> {
    this.#apply(mutant);
    const outcome = await this.#run(request, limitMs);
    if (!outcome || outcome.served?.doubtful) return undefined;
    const { results, inherited } = outcome;
    const again = (): Promise<Results | undefined> =>
      this.#judge(mutant, { ...request, fresh: true }, limitMs);
    // What an earlier run set up in a library could make up for what the mutant leaves out.
    if (isPass(results)) return inherited && mutant && request.mode !== "list" ? again() : results;
    if (!mutant || !(inherited || this.#isOutreaching)) return results;
    // The process that hung or died is gone, so no control can show what it had inherited.
    if (inherited && !outcome.served) return again();
    this.#apply(null);
    const control = await this.#run({ ...request, fresh: false }, limitMs);
    if (control && isPass(control.results)) return results;
    if (!request.fresh) return again();
    this.#isSpoilt = this.#isOutreaching;
    return undefined;
  }

  #apply(mutant: Mutant | null): void {
    if (mutant === this.#applied) return;
    this.#hasLeftovers ||= this.#isOutreaching && this.leftovers.isThere();
    this.#applied = mutant;
    this.sources.apply(mutant);
  }

  async #run(request: Request, limitMs: number): Promise<Outcome | undefined> {
    const run = await this.worker.run(
      { ...request, fresh: request.fresh || this.#needsFresh },
      limitMs,
    );
    if (!run) return undefined;
    this.#isOutreaching ||= run.served?.outreaching ?? false;
    // Only a red run asks what a failure lacks.
    const results = await resultsIn({
      ...this.job,
      workspace: { ...this.job.workspace, isHead: true },
    }, run.events);
    return { ...run, results: { ...results, ended: run.ended ?? results.ended } };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.worker.stop();
    this.sources.apply(null);
  }
}

function testFileOf(target: Target, outcome: Outcome, outsideHits: Set<number>): TestFile {
  const loads = outcome.events.filter((each) => each.event === "loaded");
  const duration = outcome.results.cases.reduce((sum, each) => sum + (each.durationMs ?? 0), 0);
  return {
    ...outcome,
    target,
    loaded: new Set(loads.flatMap(({ paths }) => paths.map((path) => join(path)))),
    isObserved: loads.length > 0 && loads.every(({ complete }) => complete),
    outsideHits,
    isQuick: duration < QUICK_FILE_MS,
  };
}

/** What a process does is known only if it was seen to load the file: a browser leaves no hits. */
function reaching(file: TestFile, probe: number, loading: number): CaseResult[] {
  const { isObserved, outsideHits, loaded, served } = file;
  const isKnown = isObserved || (loaded.size > 0 && outsideHits.has(loading));
  const mayBeAll = !isKnown || outsideHits.has(probe) || served!.missedHits ||
    hitsOf(file, probe).has("");
  return mayBeAll ? file.results.cases : hitting(file, probe);
}

function calling(file: TestFile, probe: number): CaseResult[] {
  return file.isObserved ? hitting(file, probe) : [];
}

function hitting(file: TestFile, probe: number): CaseResult[] {
  const [ids, reported] = [hitsOf(file, probe), mergedCases(file.events)];
  return file.results.cases.filter((_, index) => ids.has(reported[index]!.id));
}

function hitsOf({ served }: TestFile, probe: number): Set<string> {
  return new Set(served!.hits.find(([number]) => number === probe)?.[1]);
}

function isPass({ cases, problems, ended }: Results): boolean {
  return !ended && problems.length === 0 && !cases.some(({ status }) => status === "failed");
}

function joined(all: Results[]): Results {
  return {
    cases: all.flatMap(({ cases }) => cases),
    problems: all.flatMap(({ problems }) => problems),
    ended: all.find(({ ended }) => ended)?.ended,
  };
}

function unusable(outcome: Outcome | undefined): Baseline {
  const ended = outcome?.ended ?? { kind: "crash", message: "the worker could not be relied on" };
  return { results: { cases: [], problems: [], ended }, reach: new Map() };
}
