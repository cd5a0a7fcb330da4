// The experiment for one suite: green, then red, as often as asked.
import { count } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { type PlannedSuite, targetsOf } from "../change/plan.ts";
import type { PlannedFile } from "../change/planned_tests.ts";
import { fixIn, withoutFix } from "../change/without_fix.ts";
import type { Order, Run } from "../engine/bench.ts";
import type { Benches } from "../engine/benches.ts";
import { type Owners, ownersAmong } from "../engine/cases.ts";
import { type Context, limitAfter } from "../engine/context.ts";
import { faultIn, troubledFilesIn } from "../engine/reaction.ts";
import { type Outcomes, runToTheEnd, type Wanted } from "../engine/recovery.ts";
import type { Target } from "../engine/runner.ts";
import { GREEN, reverting } from "../engine/variant.ts";
import type { CaseResult } from "../model/results.ts";
import type { ObservedTest } from "../model/verdict.ts";
import type { TestDefinition } from "../syntax/language.ts";
import { confirmed, type Doubt } from "./confirm.ts";
import { Observer } from "./observer.ts";
import { type RedOutcomes, type RedSide, runRed } from "./red.ts";
import { runSideBySide } from "./side_by_side.ts";
import { testsToJudge, type TestToJudge } from "./tests_to_judge.ts";

export interface Observed {
  tests: ObservedTest[];
  warnings: string[];
}

/** How long tests are taken to need before any run has shown it. If they need more, they run again. */
const FIRST_GUESS_MS = 4000;

export class SuiteCheck {
  readonly #context: Context;
  readonly #order: Order;
  readonly #owners: Owners;
  readonly #greens: Outcomes[] = [];
  readonly #warnings: string[] = [];
  /** Green runs of the smaller groups in which something went red. */
  readonly #controls = new Map<Target[], Outcomes>();

  constructor(
    private readonly benches: Benches,
    private readonly change: Change,
    private readonly planned: PlannedSuite,
    private readonly words = { green: "with the fix", red: "without the fix" },
  ) {
    this.#context = benches.context;
    this.#order = { suite: planned.suite, targets: targetsOf(planned.files) };
    this.#owners = ownersAmong(planned.files);
  }

  /** The first run with the fix. */
  get baseline(): Outcomes {
    return this.#greens[0]!;
  }

  get #wanted(): Wanted[] {
    return this.planned.files.flatMap(({ path: file, tests, rest }): Wanted[] => [
      ...[...tests.keys()].map((definition) => ({ file, definition })),
      ...rest && tests.size === 0 ? [{ file }] : [],
    ]);
  }

  /**
   * For tests that are expected to pass on the red side, and of which nothing more is asked if they
   * do. Then one run is enough, and they get no green observations.
   */
  async runRedFirst(doubts: Doubt[]): Promise<Observed> {
    const { benches, change, planned } = this;
    this.#announce(this.words.red, 1);
    const variant = await withoutFix(change, fixIn(change));
    const bench = await benches.named("red");
    const first = await bench.run(variant, {
      ...this.#order,
      limitMs: limitAfter(this.#context, FIRST_GUESS_MS),
    });
    if (faultIn(first.results) !== undefined || first.results.cases.length === 0) {
      return this.run(doubts, first.results.ended ? undefined : first);
    }
    this.#greens.push(
      await runToTheEnd({
        bench,
        variant,
        order: this.#order,
        wanted: this.#wanted,
        owners: this.#owners,
        first,
      }),
    );
    const toJudge = await testsToJudge(
      change,
      planned,
      this.baseline,
      (each) => this.#listBase(each),
    );
    const tests = await this.#observe(
      toJudge,
      { what: this.words.red, reverted: fixIn(change) },
      first,
      1,
    );
    return {
      tests: tests.map((test) => ({
        ...test,
        cases: test.cases.map((each) => ({ ...each, green: [] })),
      })),
      warnings: this.#warnings,
    };
  }

  /** For tests of which nothing more is asked if they pass with the fix. */
  async runGreenAlone(): Promise<{ passing: TestDefinition[]; troubled: PlannedFile[] }> {
    for (let round = 1; round <= this.#context.options.repeat; round++) {
      this.#announce(this.words.green, round);
      this.#greens.push(await this.#runGreen(this.#order, this.#wanted));
    }
    const results = this.#greens.flatMap(({ cases }) => [...cases.values()])
      .map(({ result }) => result);
    const hasEnded = this.#greens.some(({ runs }) => runs.some(({ results }) => results.ended));
    const problems = this.#greens.flatMap(({ problems }) => problems);
    const troubled = new Set(troubledFilesIn({ cases: results, problems }));
    const isTroubled = (file: string): boolean => hasEnded || troubled.has(file);
    const byOwner = Map.groupBy(results.filter(({ file }) => !isTroubled(file)), this.#owners);
    return {
      passing: [...byOwner].flatMap(([definition, own]) =>
        definition && own.every(({ status }) => status === "passed") ? [definition] : []
      ),
      troubled: this.planned.files.filter(({ path }) => isTroubled(path)),
    };
  }

  async run(doubts: Doubt[], earlyRed?: Run): Promise<Observed> {
    const { benches, change, planned } = this;
    const { options } = this.#context;
    const wanted = this.#wanted;
    for (let round = 1; round <= options.repeat; round++) {
      const runGreen = (): Promise<Outcomes> => this.#runGreen(this.#order, wanted);
      if (round === 1 && !earlyRed && (options.jobs ?? 1) > 1) {
        this.#announce("with and without the fix", round);
        const both = await runSideBySide(benches, change, this.#order, runGreen);
        this.#greens.push(both.green);
        earlyRed = both.red;
      } else {
        this.#announce(this.words.green, round);
        this.#greens.push(await runGreen());
      }
    }
    const toJudge = await testsToJudge(
      change,
      planned,
      this.baseline,
      (each) => this.#listBase(each),
    );
    let tests = await this.#observe(
      toJudge,
      { what: this.words.red, reverted: fixIn(change) },
      earlyRed,
    );
    for (const doubt of doubts) {
      tests = await confirmed(tests, doubt, (side) => this.#observe(toJudge, side));
    }
    return { tests, warnings: this.#warnings };
  }

  #announce(side: string, round: number): void {
    const { suite, files } = this.planned;
    const { repeat } = this.#context.options;
    const what = files.every(({ tests }) => tests.size > 0) && !suite.runner.indivisible
      ? count(files.reduce((sum, { tests }) => sum + tests.size, 0), "test")
      : count(files.length, "test file");
    const notes = [suite.runner.name, suite.project, repeat > 1 && `${round} of ${repeat}`];
    this.#context.progress.step(`Running ${what} ${side} (${notes.filter(Boolean).join(", ")})`);
  }

  async #runGreen(order: Order, wanted: Wanted[]): Promise<Outcomes> {
    const bench = await this.benches.named("green");
    return runToTheEnd({ bench, variant: GREEN, order, wanted, owners: this.#owners });
  }

  /** How long the tests took with the fix, leaving out runs that never ended. */
  get #greenMs(): number {
    return this.baseline.runs.filter(({ results }) => results.ended?.kind !== "timeout")
      .reduce((sum, { testMs }) => sum + testMs, 0);
  }

  get #limitMs(): number {
    return limitAfter(this.#context, this.#greenMs);
  }

  async #listBase(targets: Target[]): Promise<CaseResult[]> {
    this.#context.progress.step("Listing the cases that the base had");
    const base = { name: "base", edits: reverting(this.change.files) };
    const order: Order = { ...this.#order, targets, mode: "list", limitMs: this.#limitMs };
    const { results } = await (await this.benches.named("red")).run(base, order);
    return results.ended ? [] : results.cases;
  }

  /** Runs a red side, and sets its results beside the green ones. */
  async #observe(
    toJudge: TestToJudge[],
    side: RedSide,
    early?: Run,
    repeat = this.#context.options.repeat,
  ): Promise<ObservedTest[]> {
    const { timeout } = this.#context.options;
    const hangs = ({ cases }: TestToJudge): boolean =>
      [...cases.values()].some(({ failure }) => failure?.kind === "timeout");
    const hanging = new Set(toJudge.filter(hangs).map(({ definition }) => definition));
    const wanted = toJudge.filter((test) => !hangs(test)).flatMap(wantedOf);
    const targets = this.#order.targets
      .map(({ file, tests }) => ({ file, tests: tests?.filter((test) => !hanging.has(test)) }))
      .filter(({ tests }) => tests?.length !== 0);
    const order = { ...this.#order, targets, limitMs: this.#limitMs };
    const reds: RedOutcomes[] = [];
    for (let round = 1; round <= repeat && wanted.length > 0; round++) {
      const first = round === 1 ? early : undefined;
      if (!first) this.#announce(side.what, round);
      const bench = await this.benches.named("red");
      reds.push(
        await runRed(this.change, side, { bench, order, wanted, owners: this.#owners, first }),
      );
    }
    this.#warnings.push(...reds.flatMap(({ warning }) => warning ?? []));
    const observer = new Observer(this.change, {
      runner: this.planned.suite.runner.name,
      owners: this.#owners,
      greens: this.#greens,
      reds,
      redTargets: targets,
      isShortOfTime: timeout * 1000 < 2 * this.#greenMs,
      control: (targets) => this.#control(targets),
    });
    const tests: ObservedTest[] = [];
    for (const test of toJudge) tests.push(await observer.observe(test));
    return tests;
  }

  async #control(targets: Target[]): Promise<Outcomes> {
    const order = { ...this.#order, targets, limitMs: this.#limitMs };
    const control = this.#controls.get(targets) ?? await this.#runGreen(order, []);
    this.#controls.set(targets, control);
    return control;
  }
}

function wantedOf({ file, definition, cases }: TestToJudge): Wanted[] {
  if (cases.size === 0) return [{ file, definition }];
  return [...cases].map(([id, result]) => ({ file, definition, known: { id, result } }));
}
