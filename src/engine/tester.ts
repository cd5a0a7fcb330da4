// One workspace that has run a set of tests on the head, and can now run them on variants.
import type { Mutant } from "../model/mutant.ts";
import type { CaseResult, Results } from "../model/results.ts";
import { BuildDemand } from "./builds.ts";
import type { Bench, Order, Run } from "./bench.ts";
import { nameOf } from "./cases.ts";
import { limitAfter } from "./context.ts";
import { SetupFailed } from "./launcher.ts";
import { faultIn, isNoticed, passingIn, type Reaction, reactionsAfter } from "./reaction.ts";
import type { Baseline, Target, WarmPath } from "./runner.ts";
import { GREEN, type Variant } from "./variant.ts";

/** A warm path has no cold start to allow for. */
const LEAST_WARM_LIMIT_MS = 3000;

/** Below this, a survivor may as well meet all the tests at once. */
const QUICK_TESTS_MS = 500;

/** A hint is not worth a longer run. */
const LONGEST_DETECTION_MS = 2000;

/** Which cases have a say in a run. By default, all. */
interface Choice {
  /** The others need not run. */
  only?: CaseResult[];
  /** By `nameOf`. They count as passing. */
  ignored?: Set<string>;
}

export class Tester implements AsyncDisposable {
  readonly passing: Map<string, CaseResult>;
  readonly fault: string | undefined;
  /** The `nameOf` each case that failed in its baseline, or in a control. */
  readonly failedUnmutated = new Set<string>();
  readonly #react: (results: Results) => Reaction;
  /** Whether each list of cases that ended in a failure passes without a mutant. */
  readonly #controls = new Map<string, boolean>();

  private constructor(
    private readonly bench: Bench,
    private readonly order: Order,
    readonly results: Results,
    readonly baselineMs: number,
    private warm?: { path: WarmPath } & Omit<Baseline, "results">,
  ) {
    this.passing = passingIn(results);
    this.fault = faultIn(results);
    this.#react = reactionsAfter(results);
    this.#noteFailures(results);
  }

  /** With mutants, it is warm if the runner can be. */
  static async open(bench: Bench, order: Order, mutants: Mutant[] = []): Promise<Tester> {
    await using resources = new AsyncDisposableStack();
    const warm = resources.use(mutants.length > 0 ? await bench.warm(order, mutants) : undefined);
    const started = performance.now();
    const baseline = await warm?.baseline();
    // Only a warm tester's baseline is ever doubted.
    const isVoid = baseline?.isSpent && (faultIn(baseline.results) || bench.context.options.setup);
    if (!warm || !baseline || isVoid) {
      await resources.disposeAsync();
      const { results, testMs } = await bench.run(GREEN, order);
      return new Tester(bench, order, results, testMs);
    }
    const { results, ...known } = baseline;
    const baselineMs = performance.now() - started;
    if (known.isSpent) return new Tester(bench, order, results, baselineMs);
    resources.move();
    BuildDemand.of(order.suite).notePassing(results);
    return new Tester(bench, order, results, baselineMs, {
      path: warm,
      ...known,
    });
  }

  /** A plain tester for another workspace, which takes this one's baseline for its own. */
  copyFor(bench: Bench): Tester {
    return new Tester(bench, this.order, this.results, this.baselineMs);
  }

  get isWarm(): boolean {
    return this.warm !== undefined;
  }

  /** Its mutants are all in one build. */
  get isSwitched(): boolean {
    return this.warm?.keepsText === true;
  }

  /** Whether any test reaches a mutant. Undefined where that is not known. */
  reaches(mutant: Mutant): boolean | undefined {
    const cases = this.warm?.reach.get(mutant.id);
    if (!cases?.length) return cases && false;
    // Of tests that start processes, it is only known that they may.
    return this.warm!.callers?.get(mutant.id)?.length === 0 ? undefined : true;
  }

  /** The passing cases that may reach a mutant. */
  reaching(mutant: Mutant): CaseResult[] {
    const all = [...this.passing.values()];
    const reach = new Set(this.warm?.reach.get(mutant.id) ?? all);
    return all.filter((result) => reach.has(result));
  }

  /** Those that were seen to run its line. */
  calling(mutant: Mutant): CaseResult[] {
    return this.warm?.callers?.get(mutant.id) ?? [];
  }

  /** Its runner gives one result for all the tests. */
  get isIndivisible(): boolean {
    return this.order.suite.runner.indivisible === true;
  }

  /** The plain way: a fresh process on a restored workspace. */
  async run(variant: Variant, mode: "run" | "fail-fast", choice: Choice = {}): Promise<Reaction> {
    // A test that always fails would stop the run before the others had their say.
    const mayStop = mode === "fail-fast" && !faultIn({ ...this.results, problems: [] }) &&
      !hasUnexpectedPass(this.results) && !this.#runsBlockedFile();
    const run = await this.#run(variant, mayStop ? "fail-fast" : "run", choice.only);
    if (!run) return { kind: "unbuildable", failed: [], reason: "--setup fails" };
    if (mayStop && hasUnexpectedPass(run.results)) return await this.run(variant, "run", choice);
    const cases = run.results.cases.map((result): CaseResult =>
      result.status === "failed" && choice.ignored?.has(nameOf(result))
        ? { ...result, status: "passed", failure: undefined }
        : result
    );
    const reaction = this.#react({ ...run.results, cases });
    // `--timeout` can leave too little room to tell a hang from a slow run.
    const isDoubtful = reaction.kind === "timeout" && run.testMs < 2 * this.baselineMs;
    if (isDoubtful) return { kind: "silent", failed: [], reason: "" };
    const passing = passingIn({ ...run.results, cases });
    const isShort = reaction.kind === "passed" && !choice.only &&
      this.passing.keys().some((id) => !passing.has(id));
    return isShort ? { ...reaction, isShort } : reaction;
  }

  /** In the files of some cases, the `nameOf` each that passes on a variant, as all its namesakes do. */
  async passingOn(variant: Variant, cases: CaseResult[]): Promise<Set<string>> {
    const files = new Set(cases.map(({ file }) => file));
    const only = [...this.passing.values()].filter(({ file }) => files.has(file));
    const byName = Map.groupBy(
      (await this.#run(variant, "run", only))?.results.cases ?? [],
      nameOf,
    );
    const passing = [...byName].filter(([, all]) => all.every(({ status }) => status === "passed"));
    return new Set(passing.map(([name]) => name));
  }

  /** A file that does not load is left out of later runs, unless some of its tests pass. */
  #runsBlockedFile(): boolean {
    const blocked = new Set(this.results.problems.flatMap(({ blocks }) => blocks));
    const { indivisible, runsWholeFiles } = this.order.suite.runner;
    return this.results.problems.length > 0 &&
      (indivisible || runsWholeFiles || this.#targetsFor().some(({ file }) => blocked.has(file)));
  }

  /** Undefined where `--setup` fails. */
  async #run(variant: Variant, mode: Order["mode"], only?: CaseResult[]): Promise<Run | undefined> {
    await this[Symbol.asyncDispose]();
    const limitMs = limitAfter(this.bench.context, this.baselineMs);
    try {
      const targets = this.#targetsFor(only);
      return await this.bench.run(variant, { ...this.order, targets, limitMs, mode });
    } catch (error) {
      if (!(error instanceof SetupFailed)) throw error;
    }
  }

  #targetsFor(only: CaseResult[] = []): Target[] {
    const names = new Set(only.map(nameOf));
    const passing = [...this.passing.values()];
    const picked = passing.filter((result) => names.has(nameOf(result)));
    const { indivisible, runsWholeFiles } = this.order.suite.runner;
    const isPicking = picked.length > 0 && !indivisible && !runsWholeFiles;
    const byFile = Map.groupBy(isPicking ? picked : passing, ({ file }) => file);
    return this.order.targets.filter(({ file }) => !(this.fault || isPicking) || byFile.has(file))
      // What ended the baseline would end this run too.
      .map((target) =>
        this.results.ended || isPicking ? { ...target, cases: byFile.get(target.file) } : target
      );
  }

  /** The warm way. Undefined where it gives no answer that can be trusted. */
  async attempt(
    mutant: Mutant,
    promise: (result: CaseResult) => number,
  ): Promise<Reaction | undefined> {
    const all = [...this.passing.values()];
    const reaching = this.reaching(mutant);
    const likeliest = reaching.toSorted((a, b) => promise(b) - promise(a));
    const first = await this.#attempt(mutant, likeliest);
    if (first?.kind !== "passed" || reaching.length === 0) return first;
    // A test can depend on a mutant through what an earlier one left, as in a cache.
    const { sharesState, isReachWhole } = this.warm!;
    if (isReachWhole) return first;
    const files = new Set(reaching.map(({ file }) => file));
    const neighbours = sharesState ? all : all.filter(({ file }) => files.has(file));
    const hasMetThem = sharesState
      ? neighbours.every((result, index) => result === likeliest[index])
      : neighbours.length === reaching.length;
    if (hasMetThem) return first;
    const isSlow = sharesState && durationOf(all) > QUICK_TESTS_MS;
    return isSlow ? { ...first, isPartial: true } : this.#attempt(mutant, neighbours);
  }

  /** The warm way, with every test in its usual order. */
  attemptAll(mutant: Mutant): Promise<Reaction | undefined> {
    return this.#attempt(mutant, [...this.passing.values()]);
  }

  /** Whether some test sets off the detector of a mutant. Undefined where that is not quick to see. */
  async setsOff(detector: Mutant, mutant: Mutant): Promise<boolean | undefined> {
    const cases = this.reaching(mutant);
    if (durationOf(cases) > LONGEST_DETECTION_MS) return undefined;
    const results = await this.warm?.path.attempt(detector, cases, this.#limitFor(cases));
    const kind = results && this.#react(results).kind;
    return kind === "failed" || kind === "passed" ? kind === "failed" : undefined;
  }

  async #attempt(mutant: Mutant, cases: CaseResult[]): Promise<Reaction | undefined> {
    const results = await this.warm?.path.attempt(mutant, cases, this.#limitFor(cases));
    if (!results) return undefined;
    const reaction = this.#react(results);
    if (reaction.kind === "silent") {
      return cases.length === 0 ? { ...reaction, kind: "passed" } : undefined;
    }
    if (!isNoticed(reaction)) return hasUnexpectedPass(results) ? undefined : reaction;
    const killer = reaction.failed.find(({ status }) => status === "failed");
    // A worker that dies or falls silent may do so of its own accord, even within a test.
    if (!killer) {
      return reaction.kind === "timeout" ? { ...reaction, isUnconfirmed: true } : undefined;
    }
    const last = cases.findLastIndex(({ file, name }) =>
      file === killer.file && name === killer.name
    );
    if (!await this.#passesUnmutated(last === -1 ? cases : cases.slice(0, last + 1))) {
      return undefined;
    }
    const { keepsText, callers } = this.warm!;
    const calling = new Set(callers?.get(mutant.id)?.map(nameOf));
    const hasRunTheLine = reaction.failed.every((result) => calling.has(nameOf(result)));
    return { ...reaction, isBlindToText: keepsText, hasRunTheLine };
  }

  /** Picked out and reordered, tests can fail for no fault of the mutant's. */
  async #passesUnmutated(cases: CaseResult[]): Promise<boolean> {
    const asInBaseline = cases.every((result, index) => result === this.results.cases[index]);
    if (asInBaseline) return true;
    const key = cases.map(({ file, name }) => `${file}\0${name}`).join("\0");
    if (!this.#controls.has(key)) {
      const results = await this.warm?.path.attempt(null, cases, this.#limitFor(cases));
      if (results) this.#noteFailures(results);
      this.#controls.set(key, !!results && this.#react(results).kind === "passed");
    }
    return this.#controls.get(key)!;
  }

  #noteFailures({ cases }: Results): void {
    for (const result of cases) {
      if (result.status === "failed") this.failedUnmutated.add(nameOf(result));
    }
  }

  #limitFor(cases: CaseResult[]): number {
    const known = cases.reduce((sum, { durationMs }) => sum + (durationMs ?? Infinity), 0);
    // Fixtures and imports are in no case's time, so the baseline's counts once in any event.
    return LEAST_WARM_LIMIT_MS + this.baselineMs + 4 * Math.min(known, this.baselineMs);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { warm } = this;
    this.warm = undefined;
    await warm?.path[Symbol.asyncDispose]();
  }
}

function durationOf(cases: CaseResult[]): number {
  return cases.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
}

/** It kills nothing, but a runner that stops at the first failure may stop there. */
function hasUnexpectedPass({ cases }: Results): boolean {
  return cases.some(({ status }) => status === "xpassed");
}
