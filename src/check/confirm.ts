// A failure without the fix must be owed to the fix. Where something else could have caused it,
// the red side runs again with that cause removed.
import type { Observation, ObservedTest } from "../model/verdict.ts";
import type { RedSide } from "./red.ts";

/** Another way to take the fix away, in which a test that proves nothing would pass. */
export interface Doubt extends RedSide {
  /** Whether it could be why this test fails. */
  concerns(test: ObservedTest): boolean;
  /** Ends the reason "passes without the fix too". */
  note: string;
  /** Doubts that each name a part of this one's cause. */
  parts?: Doubt[];
}

/** Observes all the suite's tests again, in the same order, with this red side. */
export type ObserveOn = (red: RedSide) => Promise<ObservedTest[]>;

export async function confirmed(
  tests: ObservedTest[],
  doubt: Doubt,
  observeOn: ObserveOn,
): Promise<ObservedTest[]> {
  const isDoubted = (test: ObservedTest): boolean =>
    test.cases.some(goesRed) && doubt.concerns(test);
  if (!tests.some(isDoubted)) return tests;
  const again = await observeOn(doubt);
  const results = tests.map((test, index) =>
    isDoubted(test) ? corrected(test, again[index]!, doubt.note) : test
  );
  const unexplained = new Set(results.filter((test, index) => test.note !== tests[index]!.note));
  for (const part of doubt.parts ?? []) {
    if (unexplained.size === 0) break;
    for (const [index, test] of (await observeOn(part)).entries()) {
      if (!test.cases.some(goesRed) && unexplained.delete(results[index]!)) {
        results[index]!.note = part.note;
      }
    }
  }
  return results;
}

type Case = ObservedTest["cases"][number];

function goesRed({ green, red }: Case): boolean {
  return green[0]?.status === "passed" && red[0]?.status === "failed";
}

function corrected(test: ObservedTest, again: ObservedTest, note: string): ObservedTest {
  // A failure of the whole test can hide the cases that it has when it passes.
  if (again.cases.every(({ red }) => red[0]?.status === "passed")) return { ...again, note };
  const byName = Map.groupBy(again.cases, ({ name }) => name);
  const cases = test.cases.map((first) => {
    const second = byName.get(first.name)?.shift();
    const seen = second?.red[0];
    // If it fails either way, the second failure is the one that the code alone brings about.
    const isClearer = seen?.status === "passed" ||
      (seen?.status === "failed" && !isAssertion(first.red[0]));
    return goesRed(first) && isClearer ? second! : first;
  });
  return { ...test, cases, ...!cases.some(goesRed) && { note } };
}

function isAssertion(seen: Observation | undefined): boolean {
  return seen?.status === "failed" && seen.kind === "assertion";
}
