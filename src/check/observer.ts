// Gathers what all the runs of a suite showed of each test.
import type { Change } from "../change/change.ts";
import type { Owners } from "../engine/cases.ts";
import type { Outcomes } from "../engine/recovery.ts";
import type { Target } from "../engine/runner.ts";
import { unknown } from "../model/observation.ts";
import type { Observation, ObservedTest } from "../model/verdict.ts";
import { Counterparts } from "./counterparts.ts";
import { observe, observeRed } from "./observations.ts";
import type { RedOutcomes } from "./red.ts";
import { type SeenCase, tellingCases } from "./subtests.ts";
import type { TestToJudge } from "./tests_to_judge.ts";

export interface SuiteRuns {
  runner: string;
  owners: Owners;
  /** One of each for every repeat. */
  greens: Outcomes[];
  reds: RedOutcomes[];
  /** What the red side ran first, before any regrouping. */
  redTargets: Target[];
  /** `--timeout` leaves too little room to tell a hang from a slow run. */
  isShortOfTime: boolean;
  /** Runs a smaller group with the fix. */
  control(targets: Target[]): Promise<Outcomes>;
}

export class Observer {
  readonly #matched = new Map<Outcomes, Counterparts>();

  constructor(private readonly change: Change, private readonly runs: SuiteRuns) {}

  async observe(test: TestToJudge): Promise<ObservedTest> {
    const { cases: results, file, line, name, role, unguardedRole } = test;
    const seen: SeenCase[] = [];
    for (const [id, result] of results.size > 0 ? results : [[undefined, undefined] as const]) {
      const green = this.runs.greens.map((side) => {
        const match = id && this.#counterparts(side).of(id);
        return underItsName(observe(side, test, match), side, id, match);
      });
      const red: Observation[] = [];
      for (const side of this.runs.reds) {
        red.push(await this.#observeRed(side, test, id, id && this.#counterparts(side).of(id)));
      }
      seen.push({ result, green, red });
    }
    await this.#addStrayFailure(test, seen);
    const cases = tellingCases(seen, test.bystanders)
      .map(({ result, green, red }) => ({ name: result?.name ?? name, green, red }));
    const loads = [...results.values()].map(({ loadsFix }) => loadsFix);
    const loadsFix = loads.includes(true)
      ? true
      : loads.length > 0 && !loads.includes(undefined)
      ? false
      : null;
    return { runner: this.runs.runner, file, line, name, role, unguardedRole, loadsFix, cases };
  }

  #counterparts(side: Outcomes): Counterparts {
    const found = this.#matched.get(side) ??
      new Counterparts(this.runs.greens[0]!, side, this.runs.owners);
    this.#matched.set(side, found);
    return found;
  }

  /** A test whose own cases all pass still fails, if the old code gives it a further one that does. */
  async #addStrayFailure(test: TestToJudge, seen: SeenCase[]): Promise<void> {
    const [id] = test.cases.keys();
    const [first] = seen;
    if (!id || !first || seen.some(({ red }) => red.some(({ status }) => status === "failed"))) {
      return;
    }
    const strays = this.runs.reds.map((side) => this.#counterparts(side).failedStrays(id)[0]);
    const name = strays.map((stray, round) =>
      stray && this.runs.reds[round]!.cases.get(stray)!.result.name
    )
      .find(Boolean);
    if (!name) return;
    const red: Observation[] = [];
    for (const [round, side] of this.runs.reds.entries()) {
      const seen = await this.#observeRed(side, test, id, strays[round] ?? id);
      red.push({ as: first.result!.name, ...seen });
    }
    const green = first.green.map((each) => ({ as: first.result!.name, ...each }));
    seen.push({ result: { ...first.result!, name, parent: false }, green, red });
  }

  /** `match` is the red case that answers for the green case `id`. */
  async #observeRed(
    side: RedOutcomes,
    test: TestToJudge,
    id: string | undefined,
    match: string | undefined,
  ): Promise<Observation> {
    const seen = underItsName(await observeRed(this.change, side, test, match), side, id, match);
    const outcome = match === undefined ? undefined : side.cases.get(match);
    const isDropped = test.definition && side.dropped.has(test.definition);
    if (!outcome || isDropped || seen.status !== "failed" || seen.kind === "build") return seen;
    if (seen.kind === "timeout" && this.runs.isShortOfTime) {
      return unknown("ran out of time, but takes nearly that long with the fix: raise --timeout");
    }
    const passedGreen = this.runs.greens[0]!.cases.get(id!)?.result.status === "passed";
    if (outcome.targets === this.runs.redTargets || !passedGreen) return seen;
    // It ran in other company than it did with the fix, which alone could be why it failed.
    const control = await this.runs.control(outcome.targets);
    return observe(control, test, id).status === "passed"
      ? seen
      : unknown("had to run apart from other tests, and then it fails with the fix too");
  }
}

function underItsName(seen: Observation, side: Outcomes, id?: string, match?: string): Observation {
  return match === id ? seen : { ...seen, as: side.cases.get(match!)!.result.name };
}
