// The code under test can decide which cases a test has, and what they are called.
import { isInside, type Owners } from "../engine/cases.ts";
import type { Outcomes } from "../engine/recovery.ts";
import type { CaseResult } from "../model/results.ts";

/** Matches the cases of the first green run with those of another run. */
export class Counterparts {
  /** By test: the cases that only the other run has, and those that it lacks. */
  readonly #strays: Map<unknown, string[]>;
  readonly #missing: Map<unknown, string[]>;

  constructor(
    private readonly baseline: Outcomes,
    private readonly side: Outcomes,
    private readonly owners: Owners,
  ) {
    const onlyIn = (one: Outcomes, other: Outcomes): Map<unknown, string[]> =>
      Map.groupBy(
        [...one.cases.keys()].filter((id) => !other.cases.has(id)),
        (id) => this.#testOf(one.cases.get(id)!.result),
      );
    this.#strays = onlyIn(side, baseline);
    this.#missing = onlyIn(baseline, side);
  }

  /** The id of the case that answers for one of the baseline's. */
  of(id: string): string {
    const { result } = this.baseline.cases.get(id)!;
    const own = this.side.cases.get(id)?.result;
    if (own) {
      const isOpen = own.parent && own.status !== "failed";
      return isOpen && this.failedStrays(id).find((stray) => isInside(this.#result(stray), own)) ||
        id;
    }
    const strays = this.#strays.get(this.#testOf(result)) ?? [];
    const missing = this.#missing.get(this.#testOf(result))!;
    // As many came as went: they are the same cases, named after a value that changed.
    return strays.length === missing.length ? strays[missing.indexOf(id)]! : id;
  }

  /** The failed cases of this case's test that have no match in the baseline. */
  failedStrays(id: string): string[] {
    const test = this.#testOf(this.baseline.cases.get(id)!.result);
    const strays = this.#strays.get(test) ?? [];
    if (strays.length === this.#missing.get(test)?.length) return [];
    return strays.filter((stray) => this.#result(stray).status === "failed");
  }

  #result(id: string): CaseResult {
    return this.side.cases.get(id)!.result;
  }

  #testOf(result: CaseResult): unknown {
    const owner = this.owners(result);
    return owner && !owner.generates ? owner : `${result.file}\0${result.test}`;
  }
}
