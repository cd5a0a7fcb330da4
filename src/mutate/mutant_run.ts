// Takes mutants through the stages of tests until one notices them.
import { RedgreenError } from "../base/errors.ts";
import { wholeText } from "../base/text_edit.ts";
import { count, firstLine, someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import { faultIn, isNoticed, namesOf, type Reaction } from "../engine/reaction.ts";
import type { Runner } from "../engine/runner.ts";
import { TesterPool } from "../engine/tester_pool.ts";
import { UNLOADABLE } from "../engine/variant.ts";
import type { Mutant } from "../model/mutant.ts";
import { FILE_NOT_LOADED } from "../model/score.ts";
import { type Fate, survivorsFate } from "./fate.ts";
import { FlakyTests } from "./flaky_tests.ts";
import { examplesAround } from "./skip/files.ts";
import { forWarmPath, type Sighting, StageRun } from "./stage_run.ts";
import { changedStages, type Stage, unchangedStages } from "./stages.ts";

/** The tests fail without any mutant. */
export class BaselineFailed extends Error {}

export const UNLOADED_EXAMPLE = "in an example that no test loads";

const EXCUSES = { "not built": "left out of this build", "same code": "compiled to the same code" };

export class MutantRun {
  readonly warnings: string[] = [];
  readonly #settled = new Map<Mutant, Reaction>();
  /** What each stage showed of the mutants that it did not settle. */
  readonly #sightings = new Map<Mutant, Sighting[]>();
  readonly #flaky = new FlakyTests();
  readonly #excuses = new Map<Mutant, string>();
  /** The source files that some stage ran tests for, and those that its tests are shown to load. */
  readonly #tested = new Set<string>();
  readonly #loaded = new Set<string>();
  /** By source file, why a stage had no passing test for it. */
  readonly #faults = new Map<string, string>();
  /** The stages whose tests have run. */
  readonly #stages: Stage[] = [];
  /** The mutants that each runner last had in one build. */
  readonly #built = new Map<Runner, Mutant[]>();

  constructor(
    private readonly benches: Benches,
    private readonly change: Change,
    private readonly plan: Plan,
    private readonly mutants: Mutant[],
  ) {}

  async run(): Promise<Map<Mutant, Fate>> {
    const { benches: { context: { options } }, change, plan } = this;
    const sources = (): string[] => [...new Set(this.#alive().map(({ edit }) => edit.path))];
    for (const stage of changedStages(change, plan, options, sources())) {
      await this.#runStage(stage);
    }
    if (!options.changedTestsOnly) {
      for (const stage of await unchangedStages("the suite", change, plan, options, sources())) {
        await this.#runStage(stage);
      }
      const kind = "the dependent packages";
      for (const stage of await unchangedStages(kind, change, plan, options, sources())) {
        await this.#runStage(stage).catch((error) => this.#doWithout(stage, error));
      }
    }
    this.#excuseUntestable();
    await this.#askCompiler();
    this.#warnOfUnloaded();
    if (this.#flaky.names.length > 0) {
      this.warnings.push(
        `Some tests fail only now and then, and kill none: ${someOf(this.#flaky.names)}.`,
      );
    }
    return new Map(this.mutants.map((mutant) => [mutant, this.#fateOf(mutant)]));
  }

  #alive(): Mutant[] {
    return this.mutants.filter((mutant) =>
      !this.#settled.has(mutant) && !this.#excuses.has(mutant)
    );
  }

  /** Where every test around a file fails anyway, nothing can be said of its mutants. */
  #excuseUntestable(): void {
    for (const mutant of this.#alive().filter(({ edit }) => !this.#tested.has(edit.path))) {
      const fault = this.#faults.get(mutant.edit.path);
      if (fault && this.#tested.size === 0) throw new BaselineFailed(fault);
      if (fault) this.#excuses.set(mutant, "in a file none of whose tests passes");
    }
  }

  #doWithout({ order: { suite } }: Stage, error: unknown): void {
    if (!(error instanceof RedgreenError)) throw error;
    this.warnings.push(
      `Survivors did not meet the tests in ${suite.project || "."}. ${firstLine(error.message)}`,
    );
  }

  async #runStage(stage: Stage): Promise<void> {
    const { benches, benches: { context: { progress } }, change } = this;
    const { kind, order, sources } = stage;
    const alive = (): Mutant[] => this.#alive().filter(({ edit }) => sources.has(edit.path));
    const mutants = alive();
    if (mutants.length === 0) return;
    progress.step(`Running ${kind} without a mutant (${order.suite.runner.name})`);
    const offered = this.#offerTo(order.suite.runner, mutants);
    await using pool = await TesterPool.open(benches, order, mutants.length, offered);
    if (pool.lead.isSwitched) this.#built.set(order.suite.runner, offered);
    this.warnings.push(...pool.warnings);
    this.#acceptBaseline(pool, stage, mutants);
    if (pool.lead.passing.size === 0) return;

    progress.step(`Trying ${count(mutants.length, "mutant")} on ${kind}`);
    const run = new StageRun(change, progress, pool, mutants, offered, this.#flaky);
    for (const [mutant, sighting] of await run.run()) this.#accept(mutant, sighting, stage);
    this.warnings.push(...run.warnings);
    this.#stages.push(stage);
    // An example is excused only if it is not loaded, whether or not a test reaches the mutant.
    const unproven = alive()
      .filter((mutant) => this.#wasMet(mutant) || examplesAround(mutant.edit.path) !== undefined)
      .map(({ edit }) => edit.path);
    await this.#proveLoading(
      pool,
      [...new Set(unproven)].filter((path) => !this.#loaded.has(path)),
    );
  }

  /** A compiler that gets the same mutants as before has its work cached. */
  #offerTo(runner: Runner, mutants: Mutant[]): Mutant[] {
    const needed = forWarmPath(mutants, runner);
    const built = this.#built.get(runner) ?? [];
    const ids = new Set(built.map(({ id }) => id));
    return needed.length > 0 && needed.every(({ id }) => ids.has(id)) ? built : needed;
  }

  #accept(mutant: Mutant, sighting: Sighting, { kind }: Stage): void {
    const { reaction, isReached, nearest } = sighting;
    if (reaction.kind !== "passed" && reaction.kind !== "silent") {
      this.#settled.set(mutant, reaction);
    }
    // A changed test was written for this code, whatever its name.
    if (nearest && kind === "the changed tests") nearest.isLikely = true;
    this.#sightings.set(mutant, [...this.#sightings.get(mutant) ?? [], sighting]);
    if (isReached || isNoticed(reaction)) this.#loaded.add(mutant.edit.path);
  }

  /** A test that the change touched must pass. Any other that fails is only left out. */
  #acceptBaseline({ lead }: TesterPool, { touchedIn }: Stage, mutants: Mutant[]): void {
    const paths = mutants.map(({ edit }) => edit.path);
    const own = touchedIn && faultIn(touchedIn(lead.results));
    if (own && paths.some((path) => !this.#tested.has(path))) throw new BaselineFailed(own);
    if (lead.results.ended) {
      this.warnings.push(
        `The suite does not finish even without a mutant (${lead.results.ended.message}), so ` +
          "survivors met only part of it. Mend it, raise --timeout, or give --changed-tests-only.",
      );
    } else if (lead.fault) {
      const failing = lead.results.cases.filter(({ status }) => status === "failed");
      const unloaded = lead.results.problems.flatMap(({ blocks }) => blocks);
      const which = someOf([...new Set([...failing.map(({ name }) => name), ...unloaded])]);
      const why = failing.length > 0 ? "" : ` (${lead.fault})`;
      this.warnings.push(
        `Some of the suite fails without any mutant, and kills none${which && `: ${which}`}${why}.`,
      );
    }
    for (const path of paths) {
      if (lead.passing.size > 0) this.#tested.add(path);
      else if (lead.fault && !this.#faults.has(path)) this.#faults.set(path, lead.fault);
    }
  }

  /** Excuses the survivors that leave the build of every stage as it is. */
  async #askCompiler(): Promise<void> {
    const findings = new Map<Mutant, keyof typeof EXCUSES | undefined>();
    const isOpen = (mutant: Mutant): boolean =>
      !findings.has(mutant) || findings.get(mutant) === "not built";
    for (const { order, sources } of this.#stages) {
      const mutants = this.#alive().filter((each) => sources.has(each.edit.path) && isOpen(each));
      if (!order.suite.runner.inspect || mutants.length === 0) continue;
      const found = await (await this.benches.named("mutant-1")).inspect(order, mutants);
      for (const mutant of mutants) findings.set(mutant, found.get(mutant));
    }
    for (const [mutant, finding] of findings) {
      if (finding) this.#excuses.set(mutant, EXCUSES[finding]);
    }
  }

  /** Where nothing was noticed, the tests may never have seen the file: break it, and look. */
  async #proveLoading(pool: TesterPool, paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    this.benches.context.progress.step(`Checking that the tests load ${someOf(paths)}`);
    await pool.tryEach(
      paths,
      (tester, path) =>
        tester.run({ name: "unloadable", edits: [wholeText(path, UNLOADABLE)] }, "fail-fast"),
      (path, { kind }) => kind !== "passed" && this.#loaded.add(path),
    );
  }

  #warnOfUnloaded(): void {
    const unloaded = this.#alive().filter((mutant) => this.#isUnloaded(mutant));
    for (const path of new Set(unloaded.map(({ edit }) => edit.path))) {
      if (examplesAround(path) !== undefined) continue;
      this.warnings.push(
        this.#tested.has(path)
          ? `The tests pass without loading ${path}. Is it mocked, or built by a step that needs --setup?`
          : this.benches.context.options.changedTestsOnly
          ? `No changed test covers ${path}, and --changed-tests-only leaves out the rest.`
          : `No test was found for ${path}. Name the tests with --test, or their command with --cmd.`,
      );
    }
  }

  #fateOf(mutant: Mutant): Fate {
    const reaction = this.#settled.get(mutant);
    if (reaction) {
      const status = reaction.kind === "failed"
        ? "killed"
        : reaction.kind === "timeout"
        ? "timeout"
        : "unviable";
      return { status, killedBy: namesOf(reaction).slice(0, 1), reason: reaction.reason };
    }
    const { path } = mutant.edit;
    const isUnusedExample = examplesAround(path) !== undefined && !this.#loaded.has(path);
    const excuse = this.#excuses.get(mutant) ?? (isUnusedExample ? UNLOADED_EXAMPLE : undefined);
    if (excuse) return { status: "skipped", killedBy: [], reason: excuse };
    const { changedTestsOnly } = this.benches.context.options;
    const fate = (status: Fate["status"], reason: string): Fate =>
      survivorsFate(mutant, status, reason, {
        sightings: this.#sightings.get(mutant) ?? [],
        hasMetAllTests: !changedTestsOnly,
        isAmongChecked: this.#isAmongChecked(mutant),
      });
    if (this.#isUnloaded(mutant)) return fate("no-coverage", FILE_NOT_LOADED);
    if (this.#wasMet(mutant)) return fate("survived", "");
    // Tests that did not run may well reach it.
    return changedTestsOnly
      ? fate("survived", "no changed test reaches it")
      : fate("no-coverage", "no test reaches it");
  }

  #isAmongChecked({ edit, block }: Mutant): boolean {
    return block !== undefined &&
      this.#settled.entries().some(([other, { failed }]) =>
        other.edit.path === edit.path && block.line <= other.line && other.line <= block.endLine &&
        failed.some(({ failure }) => failure?.kind === "assertion")
      );
  }

  /** Some test reached it, or may have. */
  #wasMet(mutant: Mutant): boolean {
    return this.#sightings.get(mutant)?.some(({ isReached }) => isReached !== false) ?? false;
  }

  #isUnloaded(mutant: Mutant): boolean {
    const { path } = mutant.edit;
    return !this.#tested.has(path) || (this.#wasMet(mutant) && !this.#loaded.has(path));
  }
}
