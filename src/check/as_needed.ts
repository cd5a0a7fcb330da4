// Runs the tests that a change is far from only as far as they can still change the outcome.
import { count, someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { byDistance } from "../change/distant_tests.ts";
import type { PlannedSuite } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import type { ObservedTest } from "../model/verdict.ts";
import type { TestDefinition } from "../syntax/language.ts";
import { observeTests } from "./check.ts";
import { type Observed, SuiteCheck } from "./suite_check.ts";

export interface ObservedAsNeeded extends Observed {
  /** What ran on both sides. */
  planned: PlannedSuite[];
  /** What passed with the fix, and did not run without it. */
  passing: Set<TestDefinition>;
}

/** `isSettled` says of some tests whether no catch by another could change the outcome. */
export async function observeAsNeeded(
  benches: Benches,
  change: Change,
  all: PlannedSuite[],
  isSettled: (tests: ObservedTest[]) => boolean,
): Promise<ObservedAsNeeded> {
  const { close, hooked, unread } = byDistance(all);
  const passing = new Set<TestDefinition>();
  const mayBeSpared = close.length > 0 && hooked.length + unread.length > 0 &&
    !close.some(({ suite }) => suite.runner.runsWholeFiles || suite.runner.indivisible);
  const first = mayBeSpared && await observeTests(benches, change, close);
  if (!first || !isSettled(first.tests)) {
    return { ...await observeTests(benches, change, all), planned: all, passing };
  }

  // These can still fail with the fix, and then the other side tells whose fault that is.
  const troubled: PlannedSuite[] = [];
  for (const each of hooked) {
    const green = await new SuiteCheck(benches, change, each).runGreenAlone();
    for (const definition of green.passing) passing.add(definition);
    if (green.troubled.length > 0) troubled.push({ ...each, files: green.troubled });
  }
  const second = await observeTests(benches, change, troubled);
  const warnings = [
    ...first.warnings,
    ...second.warnings,
    passing.size > 0 &&
    `A changed hook also serves ${count(passing.size, "unedited test")}. They pass with the fix, ` +
      "and were not run without it.",
    unread.length > 0 &&
    `No test is seen to read ${
      someOf(unread)
    }. If one does, name it with --test to have it judged.`,
  ].filter((each) => each !== false);
  const tests = [...first.tests, ...second.tests];
  return { tests, warnings, planned: [...close, ...troubled], passing };
}
