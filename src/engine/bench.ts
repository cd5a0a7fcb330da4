// Runs tests on any variant of the head, in one workspace. Every experiment goes through here.
import { dirname } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import {
  type Command,
  type Exit,
  runProcess,
  startWorker,
  type Supervision,
} from "../base/process.ts";
import { inShell, splitWords } from "../base/shell.ts";
import { lastLines } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { ECOSYSTEMS, ecosystemsFor } from "../change/suites.ts";
import type { Session } from "../commands/task.ts";
import { inheritedEnvironment } from "../git/git.ts";
import type { Mutant } from "../model/mutant.ts";
import type { Options } from "../model/options.ts";
import { TemporaryFolder } from "../workspace/temporary.ts";
import { Workspace } from "../workspace/workspace.ts";
import { isLockFile } from "./manifests.ts";
import type { Job, Request, Results, Runner, Suite, Target } from "./runner.ts";
import { GREEN, type Variant, writeVariant } from "./variant.ts";
import type { WarmPath } from "./warm.ts";

/** What to run on a variant. */
export interface Order {
  suite: Suite;
  targets: Target[];
  /** The time that the tests get. By default, all of `--timeout`. */
  limitMs?: number;
  listOnly?: boolean;
  failFast?: boolean;
  /** Gives up on this run alone. */
  signal?: AbortSignal;
}

/** One start of a runner, and all that came of it. */
export interface Run {
  variant: string;
  /** The id of the variant's tree. */
  tree: string;
  suite: Suite;
  results: Results;
  commands: { command: Command; exit: Exit }[];
  /** How long the tests took, without their build. */
  testMs: number;
  /** The tracked files that the run edited or deleted. */
  edited: string[];
}

export class SetupFailed extends RedgreenError {}

const SPARE = ECOSYSTEMS.flatMap(({ spare }) => spare);

export class Bench implements AsyncDisposable {
  readonly #trees = new WeakMap<Variant, string>();

  private constructor(
    private readonly session: Session,
    private readonly change: Change,
    readonly workspace: Workspace,
    private readonly temporary?: TemporaryFolder,
  ) {}

  /** Benches of one name get the same folder from run to run, and with it warm build caches. */
  static async open(session: Session, change: Change, name: string): Promise<Bench> {
    const { repository, store, cache, options, warn } = session;
    const source = {
      repository,
      store,
      cache,
      warn,
      change,
      options,
    };
    // The user's own commands may hand files over in TMPDIR, or start a daemon that outlives ours.
    const temporary = options.cmd || options.setup
      ? undefined
      : session.own(await TemporaryFolder.open());
    const workspace = await Workspace.open(source, name);
    if (options.keepWorktree) session.keptWorkspaces[name] = workspace.root;
    return new Bench(session, change, workspace, temporary);
  }

  /** Checks out the likely first variant ahead of its run. Settles when that is done, and never fails. */
  anticipate(variant: Promise<Variant>): Promise<unknown> {
    const tree = variant.then((each) => writeVariant(this.session.store, this.change.head, each));
    return this.workspace.restoreEarly(tree, SPARE);
  }

  /** Every run starts from a restored workspace, so that none sees what another left. */
  async run(variant: Variant, order: Order): Promise<Run> {
    const run = await this.#blankRun(variant, order);
    run.results = this.#tidy(await order.suite.runner.run(await this.#prepare(run, order)));
    run.edited = (await this.workspace.editedFiles()).filter((path) => !isLockFile(path));
    for (const listener of this.session.runListeners) await listener(run);
    return run;
  }

  /** The runner's quicker way to try these mutants, if it has one. Dispose of it before `run`. */
  async warm(order: Order, mutants: Mutant[]): Promise<WarmPath | undefined> {
    const { runner } = order.suite;
    const { options, signal } = this.session;
    if (!mayBeWarm(runner, options)) return undefined;
    const run = await this.#blankRun(GREEN, order);
    const job = await this.#prepare(run, order);
    await using resources = new AsyncDisposableStack();
    const workers = resources.use(new AsyncDisposableStack());
    const temporaryEnv = this.temporary?.env ?? {};
    const bench = await runner.warm({
      ...job,
      mutants,
      temporaryEnv,
      // Nobody reads a warm run's log, and it would grow with every mutant.
      execWithin: (command, timeoutMs) =>
        runProcess(command, { env: { ...job.env, ...temporaryEnv }, timeoutMs, signal }),
      startWorker: (command) => {
        const worker = startWorker(command, { env: job.env, timeoutMs: Infinity, signal });
        const ended = worker.exit.then(() => {}, () => {});
        let isRunning = true;
        ended.then(() => isRunning = false);
        workers.defer(() => (isRunning && worker.kill(), ended));
        return worker;
      },
    });
    if (!bench) return undefined;
    resources.use(bench);
    const owned = resources.move();
    return {
      baseline: async () => {
        const baseline = await bench.baseline();
        return { ...baseline, results: this.#tidy(baseline.results) };
      },
      attempt: async (...attempt) => {
        await this.temporary?.empty();
        const results = await bench.attempt(...attempt);
        signal.throwIfAborted();
        return results && this.#tidy(results);
      },
      [Symbol.asyncDispose]: () => owned.disposeAsync(),
    };
  }

  async #blankRun(variant: Variant, { suite }: Order): Promise<Run> {
    const { session, change } = this;
    const tree = this.#trees.get(variant) ??
      await writeVariant(session.store, change.head, variant);
    this.#trees.set(variant, tree);
    const results = { cases: [], problems: [] };
    return { variant: variant.name, tree, suite, results, commands: [], testMs: 0, edited: [] };
  }

  /** A name that holds the workspace's path must still be the same in every other workspace. */
  #tidy(results: Results): Results {
    for (const result of results.cases) {
      result.name = this.#withoutTemporary(result.name).replaceAll(this.workspace.root, ".");
      if (result.failure) result.failure.message = this.#relative(result.failure.message);
    }
    for (const problem of results.problems) problem.message = this.#relative(problem.message);
    Object.assign(this.session.tools, results.tools);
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
  async #prepare(run: Run, order: Order): Promise<Job> {
    const { session: { options, progress, warn }, change, workspace } = this;
    const { root, state, scratch } = workspace;
    const timeoutMs = options.timeout * 1000;
    const limitMs = Math.min(order.limitMs ?? timeoutMs, timeoutMs);
    const env: Job["env"] = inheritedEnvironment();
    const signal = AbortSignal.any([this.session.signal, order.signal ?? []].flat());
    const job: Job = {
      ...await requestFor(this.session, change, order),
      root,
      state,
      scratch,
      env,
      limitMs,
      watched: change.files.filter(({ holdsFix }) => holdsFix)
        .flatMap(({ path, basePath }) => path === basePath ? [path] : [path, basePath]),
      unedited: run.tree === change.head.id,
      listOnly: order.listOnly ?? false,
      failFast: order.failFast ?? false,
      build: (command) => this.#start(run, command, { env, timeoutMs, signal }),
      exec: async (command) => {
        // Not for a build, whose daemon may outlive that folder.
        const own = { ...env, ...this.temporary?.env };
        const exit = await this.#start(run, command, { env: own, timeoutMs: limitMs, signal });
        run.testMs += exit.durationMs;
        return exit;
      },
      print: (line) => progress.output(`${line}\n`),
    };
    await this.temporary?.empty();
    const touched = await workspace.restore(run.tree, SPARE);
    for (const ecosystem of ecosystemsFor(order.suite.runner, change.head)) {
      Object.assign(
        env,
        await ecosystem.prepare({ ...job, projects: [job.project], touched, warn }),
      );
    }
    if (options.setup) await this.#setUp(job, options.setup, run.variant);
    return job;
  }

  async #setUp(job: Job, setup: string, variant: string): Promise<void> {
    const exit = await job.build({ argv: inShell(setup), cwd: job.root });
    if (exit.code === 0) return this.workspace.acceptEdits();
    const how = exit.timedOut ? "ran out of time" : `exited with status ${exit.code}`;
    const remedy = job.unedited
      ? "It runs at the top of a fresh checkout: mend it, or bring ignored files with --copy."
      : "It must also work without the fix: if it needs files of the change, name them with --keep.";
    const said = lastLines(`${exit.stdout}\n${exit.stderr}`, 8);
    throw new SetupFailed(
      `Cannot set up the ${variant} run: \`${setup}\` ${how}. ${remedy}${said && `\n${said}`}`,
    );
  }

  async #start(run: Run, command: Command, rules: Supervision): Promise<Exit> {
    const { progress } = this.session;
    const onOutput = command.quiet ? undefined : (text: string): void => progress.output(text);
    const exit = await runProcess(command, { ...rules, onOutput });
    run.commands.push({ command, exit });
    return exit;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.workspace[Symbol.asyncDispose]();
  }
}

/** `--setup` has to run for every mutant, which a warm path would skip. */
export function mayBeWarm(
  runner: Runner,
  options: Options,
): runner is Runner & Required<Pick<Runner, "warm">> {
  return runner.warm !== undefined && options.warm && !options.setup;
}

export async function requestFor(session: Session, change: Change, order: Order): Promise<Request> {
  const { options, repository } = session;
  return {
    checkout: repository.root,
    project: order.suite.project,
    targets: order.targets,
    files: change.head,
    options,
    prefix: options.exec === undefined ? undefined : await splitWords(options.exec),
  };
}

const LEAST_LIMIT_MS = 10_000;

/** When a variant counts as hanging. The floor allows for a cold start after a warm baseline. */
export function limitAfter(baselineMs: number): number {
  return LEAST_LIMIT_MS + 5 * baselineMs;
}
