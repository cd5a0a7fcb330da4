// The testers that try variants side by side, as far as the tests allow it.
import { allFinished } from "../base/all_finished.ts";
import type { Mutant } from "../model/mutant.ts";
import { mayBeWarm, type Order } from "./bench.ts";
import type { Benches } from "./benches.ts";
import { isNoticed, type Reaction, troubledFilesIn } from "./reaction.ts";
import { Tester } from "./tester.ts";

/** Each tester costs a baseline. It pays only with this many variants to try. */
const WORTH_A_TESTER = { plain: 2, warm: 12 };
/** One more joins later if what is left would take this many times as long as it needs to start. */
const WORTH_JOINING = 3;
/** Tests that take this long are worth the time to fill another workspace. */
const WORTH_A_COPY_MS = 2000;

export class TesterPool implements AsyncDisposable {
  readonly warnings: string[] = [];
  readonly #resources = new AsyncDisposableStack();
  readonly #opened: Tester[] = [];
  /** Those of them that are at work. */
  #testers: Tester[] = [];
  /** How many testers there may come to be, and how long the first ones took to start. */
  #room = 0;
  #startMs = 0;
  /** Some tester's baseline did not run beside the others'. */
  #hasLatecomers = false;

  private constructor(
    private readonly benches: Benches,
    private readonly order: Order,
    private readonly mutants?: Mutant[],
  ) {}

  /** Runs the baseline for `amount` variants. Given mutants, the testers are warm if they can be. */
  static async open(
    benches: Benches,
    order: Order,
    amount: number,
    mutants?: Mutant[],
  ): Promise<TesterPool> {
    await using resources = new AsyncDisposableStack();
    const pool = resources.use(new TesterPool(benches, order, mutants));
    await pool.#start(amount);
    resources.move();
    return pool;
  }

  async #start(amount: number): Promise<void> {
    const { options } = this.benches.context;
    const isWarm = this.mutants?.length && mayBeWarm(this.order.suite.runner, options);
    const worthwhile = Math.floor(amount / WORTH_A_TESTER[isWarm ? "warm" : "plain"]);
    this.#room = options.jobs ?? navigator.hardwareConcurrency;
    const size = Math.max(1, Math.min(this.#room, options.jobs ? amount : worthwhile));
    const started = performance.now();
    this.#testers = await allFinished(
      Array.from({ length: size }, (_, index) => this.#open(`mutant-${index + 1}`, this.mutants)),
    );
    this.#startMs = performance.now() - started;
    if (!this.#isDoubtful() || await this.#failsAnyway()) return;

    const alone = await this.#open("green");
    if (alone.passing.size > 0 && this.#areAsGoodAs(alone)) return;
    await allFinished(this.#testers.map((tester) => tester[Symbol.asyncDispose]()));
    if (options.jobs && size > 1 && !alone.fault) {
      this.warnings.push(
        "The tests do not pass side by side, so they ran one at a time despite --jobs.",
      );
    }
    [this.#testers, this.#room] = [[alone], 1];
  }

  async #open(name: string, mutants?: Mutant[], order = this.order): Promise<Tester> {
    const tester = await Tester.open(await this.benches.named(name), order, mutants);
    this.#opened.push(this.#resources.use(tester));
    return tester;
  }

  /** See `Tester.failedUnmutated`. */
  get failedUnmutated(): string[] {
    return this.#opened.flatMap(({ failedUnmutated }) => [...failedUnmutated]);
  }

  /** Something is amiss, and the warm path or the company of other testers could be the cause. */
  #isDoubtful(): boolean {
    return (this.#testers.length > 1 || this.lead.isWarm) &&
      this.#testers.some((each) => each.fault || !this.#isWhole(each));
  }

  /** A test may be skipped for want of what --setup could not make for a warm path. */
  #isWhole({ isWarm, passing, results: { cases, ended } }: Tester): boolean {
    const mayLack = isWarm && this.benches.context.options.setup &&
      cases.some(({ status }) => status === "skipped");
    return !ended && passing.size > 0 && !mayLack;
  }

  /** Old tests that fail on the plain path too need not cost a plain run of all the others. */
  async #failsAnyway(): Promise<boolean> {
    const troubled = new Set(this.#testers.flatMap(({ results }) => troubledFilesIn(results)));
    const targets = this.order.targets.filter(({ file }) => troubled.has(file));
    return targets.length > 0 && targets.length < this.order.targets.length &&
      this.#testers.every((each) => this.#isWhole(each)) &&
      this.#areAsGoodAs(await this.#open("green", undefined, { ...this.order, targets }));
  }

  #areAsGoodAs(other: Tester, testers = this.#testers): boolean {
    return testers.every(({ passing }) => other.passing.keys().every((id) => passing.has(id)));
  }

  /** The tester whose baseline stands for all. */
  get lead(): Tester {
    return this.#testers[0]!;
  }

  /**
   * Tries each item once, and again alone where its result could come of a clash with another run.
   * `expected` is what other runs have all but shown of these plain ones, so that they can share
   * the machine without a baseline each.
   */
  async tryEach<Item>(
    items: Item[],
    attempt: (tester: Tester, item: Item) => Promise<Reaction | undefined>,
    onReaction: (item: Item, reaction: Reaction) => void,
    expected?: "passed" | "timeout",
  ): Promise<void> {
    const isSlow = expected === "timeout" || (expected && this.lead.baselineMs > WORTH_A_COPY_MS);
    const copies = isSlow ? Math.min(this.#room, items.length) - this.#testers.length : 0;
    const isCrowded = (this.#testers.length > 1 || copies > 0) && items.length > 1;
    const showsClash = isCrowded ? await this.benches.clashTest() : () => false;
    const mayBeClash = (reaction: Reaction): boolean => {
      if (items.length === 1 || reaction.isUnconfirmed) return false;
      // Even a hang that was expected may be a wait for the lock of another.
      if (isNoticed(reaction) && (this.#hasLatecomers || showsClash(reaction))) return true;
      return (this.#hasLatecomers || copies > 0) &&
        (reaction.kind !== (expected ?? "passed") || reaction.isShort === true);
    };
    const waiting = items.toReversed();
    const doubtful: Item[] = [];
    const joining: Promise<void>[] = [];
    const stop = (error: unknown): never => {
      waiting.length = 0;
      throw error;
    };
    const add = (other: Promise<Tester | undefined>): void => {
      const more = other.then((tester) => tester && work(tester), stop);
      more.catch(() => {});
      joining.push(more);
    };
    const work = async (tester: Tester): Promise<void> => {
      for (let item; (item = waiting.pop()) !== undefined;) {
        const started = performance.now();
        const reaction = await attempt(tester, item).catch(stop);
        if (reaction && mayBeClash(reaction)) doubtful.push(item);
        else if (reaction) onReaction(item, reaction);
        // A failure among latecomers has to be seen again, so only long passes make room for one.
        const leftMs = (performance.now() - started) * waiting.length;
        if (copies <= 0 && reaction?.kind === "passed" && leftMs > WORTH_JOINING * this.#startMs) {
          add(this.#join());
        }
      }
    };
    for (let number = 1; number <= copies; number++) {
      const bench = this.benches.named(`mutant-${this.#testers.length + number}`);
      add(bench.then((each) => this.lead.copyFor(each)));
    }
    await allFinished(this.#testers.map(work)).finally(() => allFinished(joining));
    for (const item of doubtful) {
      const reaction = await attempt(this.lead, item);
      if (reaction) onReaction(item, reaction);
    }
  }

  /** Undefined if there is no room, or its tests do not pass beside the others. */
  async #join(): Promise<Tester | undefined> {
    if (this.#testers.length >= this.#room || this.#hasLatecomers) return undefined;
    this.#hasLatecomers = true;
    const name = `mutant-${this.#testers.length + 1}`;
    const tester = await this.#open(name, this.lead.isWarm ? this.mutants : undefined);
    if (!this.#areAsGoodAs(this.lead, [tester])) return void (this.#room = this.#testers.length);
    this.#testers.push(tester);
    return tester;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#resources.disposeAsync();
  }
}
