// A test that fails now and then must kill nothing. Where there is cause for doubt, a kill is repeated.
import { nameOf } from "../engine/cases.ts";
import type { Reaction } from "../engine/reaction.ts";
import type { Tester } from "../engine/tester.ts";
import type { Variant } from "../engine/variant.ts";
import type { CaseResult } from "../model/results.ts";

/** How often a doubted killer must fail again: beside the tests that reach the mutant, or among all. */
const REPEATS = { near: 4, all: 2 };

export interface Kill {
  variant: Variant;
  reaction: Reaction;
  /** The cases that may reach the mutant. */
  reaching: CaseResult[];
}

/** What the stages have shown of some cases, by their `nameOf`. */
export class FlakyTests {
  /** With the name of each one's test. */
  readonly #flaky = new Map<string, string>();
  readonly #steady = new Set<string>();
  readonly #failedUnmutated = new Set<string>();

  get names(): string[] {
    return [...new Set(this.#flaky.values())];
  }

  suspect(failedUnmutated: Iterable<string>): void {
    for (const name of failedUnmutated) this.#failedUnmutated.add(name);
  }

  /** Replaces each reaction that rests on flaky tests alone. */
  async discount(tester: Tester, kills: Kill[]): Promise<void> {
    for (let known = -1; known < this.#flaky.size;) {
      known = this.#flaky.size;
      for (const kill of kills) {
        while (!await this.#holds(tester, kill)) {
          const ignored = new Set(this.#flaky.keys());
          kill.reaction = await tester.run(kill.variant, "run", { ignored });
        }
      }
    }
  }

  async #holds(tester: Tester, kill: Kill): Promise<boolean> {
    const { kind, failed, thrown = [] } = kill.reaction;
    if (kind !== "failed" || thrown.length > 0 || failed.length === 0) return true;
    const reaching = new Set(kill.reaching.map(nameOf));
    const killers = failed.filter((result) => !this.#flaky.has(nameOf(result)));
    const isTrusted = (result: CaseResult): boolean =>
      result.status !== "failed" || this.#steady.has(nameOf(result)) ||
      (reaching.has(nameOf(result)) && !this.#failedUnmutated.has(nameOf(result)));
    if (killers.some(isTrusted)) return true;
    if (killers.length === 0) return false;
    const steady = await steadyAmong(killers, tester, kill);
    for (const result of killers) {
      if (steady.includes(result)) this.#steady.add(nameOf(result));
      else this.#flaky.set(nameOf(result), result.test);
    }
    return steady.length > 0;
  }
}

async function steadyAmong(
  killers: CaseResult[],
  tester: Tester,
  { variant, reaching }: Kill,
): Promise<CaseResult[]> {
  const failuresIn = async (cases: CaseResult[], times: number): Promise<number[]> => {
    const runs: Set<string>[] = [];
    while (runs.length < times) runs.push(await tester.passingOn(variant, cases));
    return killers.map((each) => runs.filter((passing) => !passing.has(nameOf(each))).length);
  };
  const near = await failuresIn([...killers, ...reaching], REPEATS.near);
  if (near.includes(REPEATS.near) || !near.includes(0)) {
    return killers.filter((_, index) => near[index] === REPEATS.near);
  }
  // The failure may need what some third test leaves behind.
  const all = await failuresIn([...tester.passing.values()], REPEATS.all);
  return killers.filter((_, index) => near[index] === 0 && all[index] === REPEATS.all);
}
