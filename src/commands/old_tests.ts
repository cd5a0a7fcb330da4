// Runs what the change took away from the tests on the new code: the check, on the reversed change.
import { RedgreenError } from "../base/errors.ts";
import { firstLine, someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { bySuite, type Plan } from "../change/plan.ts";
import { reversedOf } from "../change/reversed.ts";
import { Suites } from "../change/suites.ts";
import { observeTests } from "../check/check.ts";
import type { Benches } from "../engine/benches.ts";
import { type ObservedOldTest, OLD_PREFIX } from "../model/old_tests.ts";
import { readShard } from "../model/shard.ts";
import type { ObservedTest } from "../model/verdict.ts";
import { addTestsAroundFix, addTestsUnderSetUp } from "../old_tests/around.ts";
import { AtHead } from "../old_tests/at_head.ts";
import { observeOldTest } from "../old_tests/observed.ts";
import { findDeselected } from "../old_tests/settings.ts";
import { oldTestsAmong, unseenSuccessors } from "../old_tests/standings.ts";
import { takenAway } from "../old_tests/taken_away.ts";

export interface OldTests {
  observed: ObservedOldTest[];
  /** Tests of the head that had to run to show what stands in their place. */
  successors: ObservedTest[];
  warnings: string[];
}

const WORDS = { green: "of the base on the old code", red: "of the base on the new code" };

export async function observeOldTests(
  benches: Benches,
  change: Change,
  plan: Plan,
  checked: AtHead,
  messages: string[],
): Promise<OldTests> {
  const { options, ecosystems } = benches.context;
  const reversed = await reversedOf(change);
  const suites = new Suites(ecosystems, reversed.head, options);
  const oldBenches = benches.about({
    change: reversed,
    prefix: OLD_PREFIX,
    workspaces: { green: "red", red: "green" },
  });
  const found = await takenAway(change, reversed, checked);
  try {
    await addTestsUnderSetUp(found, reversed, suites);
    if (options.refactor) await addTestsAroundFix(found, reversed, suites);
    const base = { change: reversed, benches: oldBenches, suites };
    const deselected = await findDeselected(found, { change, benches, suites: plan.suites }, base);
    const { planned, unsupported } = await bySuite(suites, found);
    const { tests } = await observeTests(oldBenches, reversed, planned, {
      redFirst: true,
      words: WORDS,
    });
    const oldTests = await oldTestsAmong(change, reversed, found, tests);

    const unseen = await bySuite(
      plan.suites,
      unseenSuccessors(change, oldTests, checked, deselected),
    );
    const hasFix = change.files.some(({ holdsFix }) => holdsFix);
    const successors =
      (await observeTests(benches, change, unseen.planned, { redFirst: !hasFix })).tests;
    const atHead = new AtHead([...checked.tests, ...successors], [
      ...checked.planned,
      ...unseen.planned,
    ]);
    const observed: ObservedOldTest[] = [];
    for (const old of oldTests) {
      observed.push(
        await observeOldTest(old, { change, reversed, atHead, deselected, messages }),
      );
    }
    if (
      options.mutate && options.oldTests !== "off" && readShard(options.shard ?? "1/1").index === 1
    ) {
      const { addLostMutants } = await import("./weakened.ts");
      await addLostMutants(
        { benches, change, plan },
        base,
        oldTests,
        observed,
      );
    }
    const warnings = unsupported.length === 0
      ? []
      : [`The old tests in ${someOf(unsupported)} were not run, as no runner claims them.`];
    return { observed, successors, warnings: [...deselected.warnings, ...warnings] };
  } catch (error) {
    // A gate that rests on the old tests cannot do without them.
    if (!(error instanceof RedgreenError) || options.refactor || options.oldTests === "block") {
      throw error;
    }
    return {
      observed: [],
      successors: [],
      warnings: [`The old tests could not be run. ${firstLine(error.message)}`],
    };
  }
}
