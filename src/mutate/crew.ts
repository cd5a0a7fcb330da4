// The stations that try variants side by side, as far as the tests allow it.
import type { Change } from "../change/change.ts";
import { Bench, mayBeWarm, type Order } from "../engine/bench.ts";
import { allFinished } from "../engine/together.ts";
import type { Session } from "../session.ts";
import { clashTest } from "../engine/clashes.ts";
import type { Mutant } from "./mutant.ts";
import { isNoticed, type Reaction } from "../engine/reaction.ts";
import { Station } from "./station.ts";

/** Opens each workspace when it is first needed, and keeps it for the next crew. */
export class Benches {
  readonly #opened = new Map<string, Promise<Bench>>();

  constructor(readonly session: Session, readonly change: Change) {}

  named(name: string): Promise<Bench> {
    const { session, change } = this;
    const bench = this.#opened.get(name) ??
      Bench.open(session, change, name).then((opened) => session.own(opened));
    this.#opened.set(name, bench);
    return bench;
  }
}

/** Each station costs a baseline. It pays only with this many variants to try. */
const WORTH_A_STATION = { plain: 2, warm: 12 };

export class Crew implements AsyncDisposable {
  private constructor(
    private readonly benches: Benches,
    private readonly stations: Station[],
    private readonly resources: AsyncDisposableStack,
  ) {}

  /** Runs the baseline for `amount` variants. Given mutants, the stations are warm if they can be. */
  static async open(
    benches: Benches,
    order: Order,
    amount: number,
    mutants?: Mutant[],
  ): Promise<Crew> {
    const { options, warn } = benches.session;
    const kind = mutants && mayBeWarm(order.suite.runner, options) ? "warm" : "plain";
    const worthwhile = Math.floor(amount / WORTH_A_STATION[kind]);
    const size = options.jobs === undefined
      ? Math.min(navigator.hardwareConcurrency, worthwhile)
      : Math.min(options.jobs, amount);
    await using resources = new AsyncDisposableStack();
    const open = async (name: string, warmFor?: Mutant[]): Promise<Station> =>
      resources.use(await Station.open(await benches.named(name), order, warmFor));
    const names = Array.from({ length: Math.max(1, size) }, (_, index) => `mutant-${index + 1}`);
    let stations = await allFinished(names.map((name) => open(name, mutants)));
    const isDoubtful = stations.some(({ fault, passing }) => fault || passing.size === 0);
    if (isDoubtful && (stations.length > 1 || stations[0]!.isWarm)) {
      const alone = await open("green");
      const isAsGood = ({ passing }: Station): boolean =>
        [...alone.passing.keys()].every((id) => passing.has(id));
      if (alone.passing.size === 0 || !stations.every(isAsGood)) {
        await allFinished(stations.map((station) => station[Symbol.asyncDispose]()));
        if (options.jobs && stations.length > 1 && !alone.fault) {
          warn("The tests do not pass side by side, so they ran one at a time despite --jobs.");
        }
        stations = [alone];
      }
    }
    return new Crew(benches, stations, resources.move());
  }

  /** The station whose baseline stands for all. */
  get lead(): Station {
    return this.stations[0]!;
  }

  /** Tries each item once, and again alone where a failure could be a clash with another run. */
  async tryEach<Item>(
    items: Item[],
    attempt: (station: Station, item: Item) => Promise<Reaction | undefined>,
    onReaction: (item: Item, reaction: Reaction) => void,
  ): Promise<void> {
    const { session, change } = this.benches;
    const isCrowded = this.stations.length > 1 && items.length > 1;
    const mayBeClash = isCrowded &&
      await clashTest(change, session.options.cmd);
    const waiting = items.toReversed();
    const doubtful: Item[] = [];
    await allFinished(this.stations.map(async (station) => {
      for (let item; (item = waiting.pop()) !== undefined;) {
        const reaction = await attempt(station, item).catch((error) => {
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
