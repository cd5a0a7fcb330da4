// Runs a variant, taking out the tests that cannot load so that the others can.
import type { Change } from "../change/change.ts";
import type { Order } from "../engine/bench.ts";
import { type Attempt, type Outcomes, runToTheEnd, type Wanted } from "../engine/recovery.ts";
import { GREEN, type Variant } from "../engine/variant.ts";
import type { TestDefinition } from "../syntax/language.ts";
import { type Cause, type Fault, Pruning } from "./pruning.ts";

export interface PrunedOutcomes extends Outcomes {
  /** The tests that depend on code which had to go for the others to load. */
  dropped: Map<TestDefinition, Cause>;
}

/** An error can hide others, and a dropped test leaves unused imports, so pruning takes rounds. */
const MOST_ROUNDS = 50;

/** `sound` is a variant with the same test code, on which that code is meant to load and pass. */
export function runPruned(
  change: Change,
  variant: Variant,
  attempt: Omit<Attempt, "variant">,
  sound: Variant = GREEN,
): Promise<PrunedOutcomes> {
  return new PrunedRun(new Pruning(change, variant), attempt, sound).run();
}

class PrunedRun {
  readonly #dropped = new Map<TestDefinition, Cause>();

  constructor(
    private readonly pruning: Pruning,
    private readonly attempt: Omit<Attempt, "variant">,
    private readonly sound: Variant,
  ) {}

  async run(): Promise<PrunedOutcomes> {
    const { pruning } = this;
    const dropped = this.#dropped;
    let outcomes = await runToTheEnd({ ...this.attempt, variant: pruning.variant });
    for (let round = 1; round < MOST_ROUNDS; round++) {
      const hasCut = await pruning.cutAt(await this.#faultsIn(outcomes));
      for (const { file, definition } of this.#wanted) {
        const cause = definition && pruning.causeOf(file, definition.name);
        if (cause) dropped.set(definition, cause);
      }
      if (this.#wanted.length === 0) return { ...outcomes, dropped };
      if (!hasCut) break;
      outcomes = await this.#runRest(pruning.variant);
    }
    if (pruning.mayBeMissed) await this.#dropDependants(outcomes);
    this.#dropFailedGroups();
    return { ...outcomes, dropped };
  }

  get #wanted(): Wanted[] {
    return this.attempt.wanted.filter(({ definition }) => this.#isLeft(definition));
  }

  #isLeft(test: TestDefinition | undefined): boolean {
    return !test || !this.#dropped.has(test);
  }

  /** Runs the tests that are left, in all files or in these. */
  #runRest(variant: Variant, files?: string[], mode?: Order["mode"]): Promise<Outcomes> {
    const isChosen = ({ file }: { file: string }): boolean => files?.includes(file) ?? true;
    const targets = this.attempt.order.targets.filter(isChosen)
      .map(({ file, tests }) => ({ file, tests: tests?.filter((test) => this.#isLeft(test)) }))
      .filter(({ tests }) => tests?.length !== 0);
    const order = { ...this.attempt.order, targets, mode };
    const wanted = this.#wanted.filter(isChosen);
    return runToTheEnd({ ...this.attempt, variant, order, wanted, first: undefined });
  }

  /** What goes wrong here comes of the cuts, or is wrong anyway: the variant is not to blame. */
  #runControl(files: string[], mode?: Order["mode"]): Promise<Outcomes> {
    const cuts = this.pruning.mayBeMissed ? this.pruning.edits : [];
    return this.#runRest({ name: "control", edits: [...this.sound.edits, ...cuts] }, files, mode);
  }

  async #faultsIn({ runs }: Outcomes): Promise<Fault[]> {
    const found = runs.flatMap((run) =>
      run.results.problems.filter(({ at }) => at).map((problem) => ({ problem, run }))
    );
    const hasLoaded = (file: string): boolean =>
      this.attempt.wanted.some((each) => each.file === file && each.known);
    const doubtful = found.filter(({ problem: { thrown, blocks } }) =>
      (thrown && this.pruning.mayBeMissed) || !blocks.some(hasLoaded)
    );
    const files = doubtful.flatMap(({ problem }) => problem.blocks);
    const anyway = files.length > 0 ? (await this.#runControl(files, "list")).problems : [];
    return found.flatMap((own) => {
      const { problem } = own;
      if (!doubtful.includes(own) || !anyway.some(({ message }) => message === problem.message)) {
        return { problem, cause: own };
      }
      // A file that loads on neither side is a set-up problem, for all of its tests.
      const cause = problem.blocks.some(hasLoaded) &&
        this.pruning.blameFor(problem.blocks, problem.thrown);
      return cause ? { problem, cause } : [];
    });
  }

  /** A statement in a group that none of its tests needs is a check, which they all stand for. */
  #dropFailedGroups(): void {
    for (const { file, tests, cause } of this.pruning.failedGroups) {
      const group = this.attempt.wanted.flatMap((each) =>
        each.file === file && each.definition && tests.includes(each.definition.name)
          ? each.definition
          : []
      );
      if (!group.every((test) => this.#isLeft(test))) continue;
      for (const test of group) this.#dropped.set(test, cause);
    }
  }

  /** A test that fails for want of what was cut says nothing of its own about the variant. */
  async #dropDependants({ cases }: Outcomes): Promise<void> {
    const failed = [...cases].filter(([, { result }]) => result.status === "failed");
    if (failed.length === 0) return;
    const control = await this.#runControl(failed.map(([, { result }]) => result.file));
    const byTest = Map.groupBy(failed, ([, { result }]) => this.attempt.owners(result));
    for (const [test, failures] of byTest) {
      // A case that only the variant makes has no namesake in the control: its test answers for it.
      const own = [...control.cases].filter(([, { result }]) =>
        this.attempt.owners(result) === test
      );
      const passes = (id: string): boolean =>
        control.cases.has(id)
          ? control.cases.get(id)!.result.status === "passed"
          : own.length > 0 && own.every(([, { result }]) => result.status === "passed");
      if (!test || failures.some(([id]) => passes(id))) continue;
      const { file, failure } = failures[0]![1].result;
      const cause = this.pruning.blameFor([file], failure);
      if (cause) this.#dropped.set(test, cause);
    }
  }
}
