// Takes mutants through the stages of tests until one notices them.
import { applyEdit, wholeText } from "../base/text_edit.ts";
import { count, someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import { isNoticed, namesOf, type Reaction } from "../engine/reaction.ts";
import { discountTextReaders, type Trial } from "../engine/source_text/text_readers.ts";
import { TesterPool } from "../engine/tester_pool.ts";
import type { Variant } from "../engine/variant.ts";
import type { Mutant } from "../model/mutant.ts";
import type { MutantReport } from "../model/report.ts";
import { promiseFor } from "./likely_killers.ts";
import { changedStages, type Stage, suiteStages } from "./stages.ts";

export type Fate = Pick<MutantReport, "status" | "killedBy" | "reason">;

/** The tests fail without any mutant. */
export class BaselineFailed extends Error {}

/** In no language can a file with this text be loaded. */
const UNLOADABLE = "redgreen checks that the tests load this file ) ] } '\n";

export class MutantRun {
  readonly warnings: string[] = [];
  readonly #settled = new Map<Mutant, Reaction>();
  /** The mutants that some test reached, or may have. */
  readonly #met = new Set<Mutant>();
  /** The source files that some stage ran tests for, and those that its tests are shown to load. */
  readonly #tested = new Set<string>();
  readonly #loaded = new Set<string>();

  constructor(
    private readonly benches: Benches,
    private readonly change: Change,
    private readonly plan: Plan,
    private readonly mutants: Mutant[],
  ) {}

  async run(): Promise<Map<Mutant, Fate>> {
    const { benches: { context: { options } }, change } = this;
    const sources = (): string[] => [...new Set(this.#alive().map(({ edit }) => edit.path))];
    for (const stage of changedStages(change, this.plan, options, sources())) {
      await this.#runStage(stage, "the changed tests");
    }
    if (!options.changedTestsOnly && sources().length > 0) {
      for (const stage of await suiteStages(change, this.plan, options, sources())) {
        await this.#runStage(stage, "the suite");
      }
    }
    const unloaded = this.#alive().filter((mutant) => this.#isUnloaded(mutant));
    for (const path of new Set(unloaded.map(({ edit }) => edit.path))) {
      this.warnings.push(
        this.#tested.has(path)
          ? `The tests pass without loading ${path}. Is it mocked, or built by a step that needs --setup?`
          : options.changedTestsOnly
          ? `No changed test covers ${path}, and --changed-tests-only leaves out the rest.`
          : `No test was found for ${path}. Name the tests with --test, or their command with --cmd.`,
      );
    }
    return new Map(this.mutants.map((mutant) => [mutant, this.#fateOf(mutant)]));
  }

  #alive(): Mutant[] {
    return this.mutants.filter((mutant) => !this.#settled.has(mutant));
  }

  async #runStage({ order, sources }: Stage, tests: string): Promise<void> {
    const { benches: { context: { progress } }, change } = this;
    const alive = (): Mutant[] => this.#alive().filter(({ edit }) => sources.has(edit.path));
    const mutants = alive();
    if (mutants.length === 0) return;
    progress.step(`Running ${tests} without a mutant (${order.suite.runner.name})`);
    await using pool = await TesterPool.open(this.benches, order, mutants.length, mutants);
    this.warnings.push(...pool.warnings);
    this.#acceptBaseline(pool, mutants);
    if (pool.lead.passing.size === 0) return;

    progress.step(`Trying ${count(mutants.length, "mutant")} on ${tests}`);
    const tried = new Map<Mutant, { reaction: Reaction; isReached?: boolean }>();
    const record = (mutant: Mutant, reaction: Reaction, isReached?: boolean): void =>
      progress.advance("Mutants", tried.set(mutant, { reaction, isReached }).size, mutants.length);
    await pool.tryEach(
      pool.lead.isWarm ? mutants : [],
      async (tester, mutant) =>
        tester.attempt(
          mutant,
          promiseFor(mutant, (await change.sources.head.get(mutant.edit.path))!),
        ),
      (mutant, reaction) => record(mutant, reaction, pool.lead.reaches(mutant)),
    );
    await pool.tryEach(
      mutants.filter((mutant) => !tried.has(mutant)),
      (tester, mutant) => tester.run(variantOf(mutant), "fail-fast"),
      record,
    );
    const trials = await Promise.all(
      [...tried].map(([mutant, { reaction }]) => this.#trialOf(mutant, reaction)),
    );
    this.warnings.push(...await discountTextReaders(change, pool, trials));
    for (const { mutant, reaction } of trials) {
      this.#accept(mutant, reaction, tried.get(mutant)!.isReached);
    }
    const unproven = alive().filter((mutant) => this.#met.has(mutant)).map(({ edit }) => edit.path);
    await this.#proveLoading(
      pool,
      [...new Set(unproven)].filter((path) => !this.#loaded.has(path)),
    );
  }

  async #trialOf(mutant: Mutant, reaction: Reaction): Promise<Trial & { mutant: Mutant }> {
    const { edit, line, endLine } = mutant;
    const head = (await this.change.head.text(edit.path))!;
    return {
      mutant,
      variant: variantOf(mutant),
      path: edit.path,
      lines: { start: line - 1, end: endLine },
      text: () => applyEdit(head, edit),
      reaction,
    };
  }

  #accept(mutant: Mutant, reaction: Reaction, isReached: boolean | undefined): void {
    if (reaction.kind !== "passed" && reaction.kind !== "silent") {
      this.#settled.set(mutant, reaction);
    }
    if (isReached !== false) this.#met.add(mutant);
    if (isReached || isNoticed(reaction)) this.#loaded.add(mutant.edit.path);
  }

  /** The first tests that a mutant meets must pass. Later ones that fail are only left out. */
  #acceptBaseline({ lead }: TesterPool, mutants: Mutant[]): void {
    const isFirst = mutants.some(({ edit }) => !this.#tested.has(edit.path));
    if (lead.fault && isFirst) throw new BaselineFailed(lead.fault);
    if (lead.results.ended) {
      this.warnings.push(
        `The suite does not finish even without a mutant (${lead.results.ended.message}), so ` +
          "survivors met only part of it. Mend it, raise --timeout, or give --changed-tests-only.",
      );
    } else if (lead.fault) {
      const failing = lead.results.cases.filter(({ status }) => status === "failed");
      const which = failing.length > 0 ? someOf(failing.map(({ name }) => name)) : lead.fault;
      this.warnings.push(
        `Some of the suite fails without any mutant, and kills none: ${which}.`,
      );
    }
    if (lead.passing.size > 0) { for (const { edit } of mutants) this.#tested.add(edit.path); }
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
    const fate = (status: Fate["status"], reason: string): Fate => ({
      status,
      killedBy: [],
      reason,
    });
    if (this.#isUnloaded(mutant)) return fate("no-coverage", "no test loads its file");
    if (this.#met.has(mutant)) return fate("survived", "");
    // Tests that did not run may well reach it.
    return this.benches.context.options.changedTestsOnly
      ? fate("survived", "no changed test reaches it")
      : fate("no-coverage", "no test reaches it");
  }

  #isUnloaded(mutant: Mutant): boolean {
    const { path } = mutant.edit;
    return !this.#tested.has(path) || (this.#met.has(mutant) && !this.#loaded.has(path));
  }
}

function variantOf({ id, edit }: Mutant): Variant {
  return { name: `mutant-${id}`, edits: [edit] };
}
