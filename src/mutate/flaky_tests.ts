// A test that fails now and then must kill nothing. Where there is cause for doubt, a kill is repeated.
import { nameOf } from "../engine/cases.ts";
import type { Reaction } from "../engine/reaction.ts";
import type { Tester } from "../engine/tester.ts";
import { GREEN, type Variant } from "../engine/variant.ts";
import type { CaseResult } from "../model/results.ts";

/** How often a doubted killer must behave alike: beside the tests that reach the mutant, or among all. */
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
    // A crash is not the failure of a test, so no run could leave it out.
    const hasCrashed = !failed.some(({ status }) => status === "failed");
    if (kind !== "failed" || thrown.length > 0 || hasCrashed) return true;
    const reaching = new Set(kill.reaching.map(nameOf));
    const killers = failed.filter((result) => !this.#flaky.has(nameOf(result)));
    const isTrusted = (result: CaseResult): boolean =>
      this.#steady.has(nameOf(result)) ||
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
  const near = [...killers, ...reaching];
  const mutated = await repeated(tester, variant, near, killers, REPEATS.near);
  const unmutated = await repeated(tester, GREEN, near, mutated.failing, REPEATS.near);
  if (unmutated.passing.length > 0) return unmutated.passing;
  // These depend on what some third test leaves behind.
  const open = [...mutated.passing, ...unmutated.failing];
  return (await repeated(tester, variant, [...tester.passing.values()], open, REPEATS.all)).failing;
}

/** Runs the files of some cases, and says which of those watched fail each time, and which never. */
async function repeated(
  tester: Tester,
  variant: Variant,
  cases: CaseResult[],
  watched: CaseResult[],
  times: number,
): Promise<{ failing: CaseResult[]; passing: CaseResult[] }> {
  let [failing, passing] = [watched, watched];
  for (let round = 0; round < times && failing.length + passing.length > 0; round++) {
    const passed = await tester.passingOn(variant, cases);
    failing = failing.filter((result) => !passed.has(nameOf(result)));
    passing = passing.filter((result) => passed.has(nameOf(result)));
  }
  return { failing, passing };
}
