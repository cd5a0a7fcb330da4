// The testers that try variants side by side, as far as the tests allow it.
import { allFinished } from "../base/all_finished.ts";
import type { Mutant } from "../model/mutant.ts";
import { mayBeWarm, type Order } from "./bench.ts";
import type { Benches } from "./benches.ts";
import { isNoticed, type Reaction, troubledFilesIn } from "./reaction.ts";
import { Tester } from "./tester.ts";

/** Each tester costs a baseline. It pays only with this many variants to try. */
const WORTH_A_TESTER = { plain: 2, warm: 12 };
/** The same, where a warm path was expected and the baseline would have to run again. */
const WORTH_STARTING_OVER = 3;

export class TesterPool implements AsyncDisposable {
  private constructor(
    private readonly benches: Benches,
    private readonly testers: Tester[],
    readonly warnings: string[],
    private readonly resources: AsyncDisposableStack,
  ) {}

  /** Runs the baseline for `amount` variants. Given mutants, the testers are warm if they can be. */
  static async open(
    benches: Benches,
    order: Order,
    amount: number,
    mutants?: Mutant[],
  ): Promise<TesterPool> {
    const { options } = benches.context;
    const warnings: string[] = [];
    const kind = mutants?.length && mayBeWarm(order.suite.runner, options) ? "warm" : "plain";
    const sizeFor = (worthwhile: number): number =>
      options.jobs === undefined
        ? Math.max(1, Math.min(navigator.hardwareConcurrency, Math.floor(worthwhile)))
        : Math.min(options.jobs, amount);
    const size = sizeFor(amount / WORTH_A_TESTER[kind]);
    await using resources = new AsyncDisposableStack();
    const open = async (name: string, warmFor?: Mutant[]): Promise<Tester> =>
      resources.use(await Tester.open(await benches.named(name), order, warmFor));
    const names = Array.from({ length: Math.max(1, size) }, (_, index) => `mutant-${index + 1}`);
    let testers = await allFinished(names.map((name) => open(name, mutants)));
    if (kind === "warm" && !testers[0]!.isWarm && size < sizeFor(amount / WORTH_STARTING_OVER)) {
      await resources.disposeAsync();
      return TesterPool.open(benches, order, amount);
    }
    // A test may be skipped for want of what --setup could not make for a warm path.
    const mayLack = ({ isWarm, results }: Tester): boolean =>
      isWarm && !!options.setup && results.cases.some(({ status }) => status === "skipped");
    const isDoubtful = testers.some((each) =>
      each.fault || each.passing.size === 0 || mayLack(each)
    );
    const areAsGoodAs = (alone: Tester): boolean =>
      testers.every(({ passing }) => alone.passing.keys().every((id) => passing.has(id)));
    // Old tests that fail anyway need not cost a plain run of all the others.
    const failsAnyway = async (): Promise<boolean> => {
      const troubled = new Set(testers.flatMap(({ results }) => troubledFilesIn(results)));
      const targets = order.targets.filter(({ file }) => troubled.has(file));
      return targets.length > 0 && targets.length < order.targets.length &&
        testers.every((each) => !each.results.ended && each.passing.size > 0 && !mayLack(each)) &&
        areAsGoodAs(await Tester.open(await benches.named("green"), { ...order, targets }));
    };
    if (isDoubtful && (testers.length > 1 || testers[0]!.isWarm) && !await failsAnyway()) {
      const alone = await open("green");
      if (alone.passing.size === 0 || !areAsGoodAs(alone)) {
        await allFinished(testers.map((tester) => tester[Symbol.asyncDispose]()));
        if (options.jobs && testers.length > 1 && !alone.fault) {
          warnings.push(
            "The tests do not pass side by side, so they ran one at a time despite --jobs.",
          );
        }
        testers = [alone];
      }
    }
    return new TesterPool(benches, testers, warnings, resources.move());
  }

  /** The tester whose baseline stands for all. */
  get lead(): Tester {
    return this.testers[0]!;
  }

  /** Tries each item once, and again alone where a failure could be a clash with another run. */
  async tryEach<Item>(
    items: Item[],
    attempt: (tester: Tester, item: Item) => Promise<Reaction | undefined>,
    onReaction: (item: Item, reaction: Reaction) => void,
  ): Promise<void> {
    const isCrowded = this.testers.length > 1 && items.length > 1;
    const mayBeClash = isCrowded &&
      await this.benches.clashTest();
    const waiting = items.toReversed();
    const doubtful: Item[] = [];
    await allFinished(this.testers.map(async (tester) => {
      for (let item; (item = waiting.pop()) !== undefined;) {
        const reaction = await attempt(tester, item).catch((error) => {
          waiting.length = 0;
          throw error;
        });
        if (reaction && mayBeClash && isNoticed(reaction) && mayBeClash(reaction)) {
          doubtful.push(item);
        } else if (reaction) onReaction(item, reaction);
      }
    }));
    for (const item of doubtful) {
      const reaction = await attempt(this.lead, item);
      if (reaction) onReaction(item, reaction);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.resources.disposeAsync();
  }
}
