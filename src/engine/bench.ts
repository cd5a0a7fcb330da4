// Runs tests on any variant of the head, in one workspace. Every experiment goes through here.
import { dirname, join } from "@std/path";
import { runProcess, startWorker } from "../base/process.ts";
import { splitWords } from "../base/shell.ts";
import { wholeText } from "../base/text_edit.ts";
import type { Files } from "../git/tree.ts";
import type { Mutant } from "../model/mutant.ts";
import type { Options } from "../model/options.ts";
import type { Results } from "../model/results.ts";
import type { ChangeOutline } from "../syntax/conventions.ts";
import type { LentFolders } from "../workspace/lent_folders.ts";
import type { WorkspaceSource } from "../workspace/source.ts";
import { TemporaryFolder } from "../workspace/temporary.ts";
import { Workspace } from "../workspace/workspace.ts";
import { BuildDemand, runBuilds } from "./builds.ts";
import { runBuiltTests } from "./built_tests.ts";
import type { Context } from "./context.ts";
import { type CommandLog, launcherFor, type Limits, setUp, SetupFailed } from "./launcher.ts";
import type {
  Inspection,
  Job,
  Preparation,
  Request,
  Runner,
  Suite,
  Target,
  WarmPath,
} from "./runner.ts";
import { GREEN, UNLOADABLE, type Variant, writeVariant } from "./variant.ts";

/** What to run on a variant. */
export interface Order extends Limits {
  suite: Suite;
  targets: Target[];
  /** By default, `run`. */
  mode?: Job["mode"];
}

/** One start of a runner, and all that came of it. */
export interface Run extends CommandLog {
  variant: string;
  /** The id of the variant's tree. */
  tree: string;
  suite: Suite;
  results: Results;
  /** The tracked files that the run edited or deleted. */
  edited: string[];
}

/** What the benches of one change are made from, and who hears of their work. */
export interface BenchSource extends WorkspaceSource {
  context: Context;
  lent: LentFolders;
  /** Goes before the name of each variant. */
  prefix: string;
  /** Hears of every run as it ends. */
  onRun(run: Run): Promise<void>;
  /** Hears the versions of the tools that took part. */
  onTools(tools: Results["tools"]): void;
}

export class Bench implements AsyncDisposable {
  readonly context: Context;
  readonly #trees = new WeakMap<Variant, string>();

  private constructor(
    private readonly source: BenchSource,
    readonly workspace: Workspace,
    private readonly temporary?: TemporaryFolder,
  ) {
    this.context = source.context;
  }

  /** Benches of one name get the same folder from run to run, and with it warm build caches. */
  static async open(source: BenchSource, name: string): Promise<Bench> {
    const { cmd, setup } = source.context.options;
    await using resources = new AsyncDisposableStack();
    // The user's own commands may hand files over in TMPDIR, or start a daemon that outlives ours.
    const temporary = cmd || setup ? undefined : resources.use(await TemporaryFolder.open());
    const workspace = await Workspace.open(source, name);
    resources.move();
    return new Bench(source, workspace, temporary);
  }

  /** The same workspace, for another change or other options. Only the first bench is disposed of. */
  about(source: BenchSource): Bench {
    return new Bench(source, this.workspace, this.temporary);
  }

  /** Every run starts from a restored workspace, so that none sees what another left. */
  async run(variant: Variant, order: Order): Promise<Run> {
    const run = await this.#runAsNeeded(variant, order);
    await this.source.lent.afterRun();
    await this.source.onRun(run);
    return run;
  }

  async #runAsNeeded(variant: Variant, order: Order): Promise<Run> {
    const blank = await this.#blankRun(variant, order);
    const all = await this.#preparationFor(blank.tree, order);
    const builds = all.builds.filter(({ isOnDemand }) => !isOnDemand);
    if (builds.length === all.builds.length) return this.#fill(blank, order, all);
    return BuildDemand.of(order.suite).run(
      (withAll) =>
        this.#fill({ ...blank, commands: [] }, order, withAll ? all : { ...all, builds }),
      order.targets.map(({ file }) => file),
      blank.tree === this.source.change.head.id,
    );
  }

  async #fill(run: Run, order: Order, preparation: Preparation): Promise<Run> {
    const job = await this.#prepare(run, order, preparation);
    const isBuilt = preparation.builds.length > 0;
    const problems = await runBuilds(preparation.builds, job);
    if (isBuilt) await this.workspace.acceptEdits();
    run.results = this.#tidy(
      problems.length > 0
        ? { cases: [], problems }
        : await runBuiltTests(order.suite.runner, job, preparation),
    );
    // A test that does not load the fix may well load its build.
    for (const result of isBuilt ? run.results.cases : []) result.loadsFix ||= undefined;
    run.edited = (await this.workspace.editedFiles()).filter((path) =>
      !this.context.ecosystems.kinds.isLockFile(path)
    );
    return run;
  }

  async #preparationFor(tree: string, order: Order): Promise<Preparation> {
    const { context: { options, ecosystems }, source: { repository, change, store } } = this;
    const request = await requestFor(options, repository.root, change.head, order);
    // The fix can be in how the project is built.
    const mayDiffer = tree !== change.head.id &&
      change.files.some(({ path, holdsFix }) => holdsFix && ecosystems.kinds.isManifest(path));
    const { runner } = order.suite;
    const files = mayDiffer && runner.preparation ? await store.tree(tree) : change.head;
    return preparationFor(runner, request, change, files);
  }

  /** The runner's quicker way to try these mutants, if it has one. Dispose of it before `run`. */
  async warm(order: Order, mutants: Mutant[]): Promise<WarmPath | undefined> {
    const { runner } = order.suite;
    const { options, signal } = this.context;
    if (!mayBeWarm(runner, options)) return undefined;
    const preparation = await this.#preparationFor(this.source.change.head.id, order);
    // Each mutant would need a build of its own.
    const { isShown } = BuildDemand.of(order.suite);
    if (preparation.builds.some(({ isOnDemand }) => isShown || !isOnDemand)) return undefined;
    const job = await this.#prepareForWarm(order, { ...preparation, builds: [] }, mutants);
    if (!job) return undefined;
    await using resources = new AsyncDisposableStack();
    const workers = resources.use(new AsyncDisposableStack());
    const temporaryEnv = this.temporary?.env ?? {};
    const warm = await runner.warm({
      ...job,
      mutants,
      temporaryEnv,
      // Nobody reads a warm run's log, and it would grow with every mutant.
      execWithin: (command, timeoutMs) =>
        runProcess(command, { env: { ...job.launcher.env, ...temporaryEnv }, timeoutMs, signal }),
      startWorker: (command) => {
        const worker = startWorker(command, { env: job.launcher.env, timeoutMs: Infinity, signal });
        const ended = worker.exit.then(() => {}, () => {});
        let isRunning = true;
        ended.then(() => isRunning = false);
        workers.defer(() => (isRunning && worker.kill(), ended));
        return worker;
      },
    });
    if (!warm) return undefined;
    resources.use(warm);
    const owned = resources.move();
    return {
      baseline: async () => {
        const baseline = await warm.baseline();
        return baseline && { ...baseline, results: this.#tidy(baseline.results) };
      },
      attempt: async (...attempt) => {
        await this.temporary?.empty();
        const results = await warm.attempt(...attempt);
        signal.throwIfAborted();
        return results && this.#tidy(results);
      },
      [Symbol.asyncDispose]: () => owned.disposeAsync(),
    };
  }

  /** See `Runner.inspect`. */
  async inspect(order: Order, mutants: Mutant[]): Promise<Inspection> {
    const run = await this.#blankRun(GREEN, order);
    const job = await this.#prepare(run, order, { builds: [], ignoredFiles: [] });
    return order.suite.runner.inspect!(job, mutants);
  }

  /**
   * `--setup` runs once for a warm path, so no test may depend on what it makes of the mutated
   * files. It gets them unloadable: if it does use them, it fails, or the baseline does.
   */
  async #prepareForWarm(
    order: Order,
    preparation: Preparation,
    mutants: Mutant[],
  ): Promise<Job | undefined> {
    const { store, change: { head } } = this.source;
    const paths = this.context.options.setup ? new Set(mutants.map(({ edit }) => edit.path)) : [];
    const edits = [...paths].map((path) => wholeText(path, UNLOADABLE));
    const run = await this.#blankRun(
      edits.length > 0 ? { name: "unloadable", edits } : GREEN,
      order,
    );
    const job = await this.#prepare(run, order, preparation).catch((error) => {
      if (!(error instanceof SetupFailed)) throw error;
    });
    if (!job) return undefined;
    for (const path of paths) {
      await Deno.writeFile(
        join(job.workspace.root, path),
        await store.read(head.entries.get(path)!.id),
      );
    }
    return { ...job, workspace: { ...job.workspace, isHead: true } };
  }

  async #blankRun(variant: Variant, { suite }: Order): Promise<Run> {
    const { store, change } = this.source;
    const tree = this.#trees.get(variant) ??
      await writeVariant(store, change.head, variant);
    this.#trees.set(variant, tree);
    const results = { cases: [], problems: [] };
    return {
      variant: this.source.prefix + variant.name,
      tree,
      suite,
      results,
      commands: [],
      testMs: 0,
      edited: [],
    };
  }

  /** A name that holds the workspace's path must still be the same in every other workspace. */
  #tidy(results: Results): Results {
    for (const result of results.cases) {
      result.name = this.#withoutTemporary(result.name).replaceAll(this.workspace.root, ".");
      if (result.failure) result.failure.message = this.#relative(result.failure.message);
    }
    for (const problem of results.problems) problem.message = this.#relative(problem.message);
    this.source.onTools(results.tools);
    return results;
  }

  #relative(message: string): string {
    const { root } = this.workspace;
    return this.#withoutTemporary(message)
      .replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
  }

  #withoutTemporary(text: string): string {
    const path = this.temporary?.path;
    return path ? text.replaceAll(path, dirname(path)) : text;
  }

  /** Puts the variant and its dependencies in place. */
  async #prepare(run: Run, order: Order, { builds, ignoredFiles }: Preparation): Promise<Job> {
    const { context: { options, ecosystems }, source: { repository, change }, workspace } = this;
    const { root, state, scratch } = workspace;
    const job: Job = {
      ...await requestFor(options, repository.root, change.head, order),
      workspace: { root, state, scratch, isHead: run.tree === change.head.id },
      fix: change.files.filter(({ holdsFix }) => holdsFix),
      mode: order.mode ?? "run",
      launcher: launcherFor(this.context, run, order, this.temporary?.env),
    };
    await this.temporary?.empty();
    const touched = await workspace.restore(run.tree, ecosystems.spare, {
      ignoredFiles,
      isRebuilt: !!options.setup || builds.length > 0,
    });
    for (const dependencies of await ecosystems.dependenciesOf(order.suite.runner, change.head)) {
      Object.assign(
        job.launcher.env,
        await dependencies.lend({ ...job, touched, lent: this.source.lent }),
      );
    }
    if (options.setup) {
      await setUp(job, options.setup, run.variant);
      await workspace.acceptEdits();
    }
    return job;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using _temporary = this.temporary;
    await this.workspace[Symbol.asyncDispose]();
  }
}

export function mayBeWarm(
  runner: Runner,
  options: Options,
): runner is Runner & Required<Pick<Runner, "warm">> {
  return runner.warm !== undefined && options.warm;
}

/** `--setup` takes the place of the project's own builds. */
export async function preparationFor(
  runner: Runner,
  request: Request,
  change: ChangeOutline,
  files: Files,
): Promise<Preparation> {
  const found = await runner.preparation?.(request, change, files) ??
    { builds: [], ignoredFiles: [] };
  return request.options.setup ? { ...found, builds: [] } : found;
}

export async function requestFor(
  options: Options,
  checkout: string,
  head: Files,
  { suite: { project }, targets }: Order,
): Promise<Request> {
  const prefix = options.exec === undefined ? undefined : await splitWords(options.exec);
  return { checkout, project, targets, head, options, prefix };
}
