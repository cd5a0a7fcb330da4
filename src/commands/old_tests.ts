// Runs what the change took away from the tests on the new code: the check, on the reversed change.
import { RedgreenError } from "../base/errors.ts";
import { firstLine, someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { bySuite, type Plan, type PlannedSuite } from "../change/plan.ts";
import { reversedOf } from "../change/reversed.ts";
import { Suites } from "../change/suites.ts";
import { observeTests } from "../check/check.ts";
import type { Benches } from "../engine/benches.ts";
import { gateOf } from "../model/gate.ts";
import { judgeOldTests, type ObservedOldTest, OLD_PREFIX } from "../model/old_tests.ts";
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
  const mayBlock = options.refactor || options.oldTests === "block";
  const found = await takenAway(change, reversed, checked, mayBlock);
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
    const around = { change, reversed, atHead, deselected, messages };
    const observed: ObservedOldTest[] = [];
    for (const old of oldTests) observed.push(await observeOldTest(old, around));
    await confirmSilenced(oldBenches, reversed, planned, observed);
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
    if (!(error instanceof RedgreenError) || mayBlock) throw error;
    return {
      observed: [],
      successors: [],
      warnings: [`The old tests could not be run. ${firstLine(error.message)}`],
    };
  }
}

const CONFIRMING_RUNS = 2;

/** A flaky test can pass once on the old code and fail once on the new, and is rightly taken out. */
async function confirmSilenced(
  benches: Benches,
  reversed: Change,
  planned: PlannedSuite[],
  observed: ObservedOldTest[],
): Promise<void> {
  const gate = gateOf(benches.context.options);
  const accused = observed.filter((test) =>
    judgeOldTests([test], gate).some(({ status, blocks }) => status === "silenced" || blocks)
  );
  const again = planned.map(({ suite, files }) => ({
    suite,
    files: suite.runner.indivisible && accused.length > 0
      ? files
      : files.filter(({ path }) => accused.some(({ file }) => file === path)),
  })).filter(({ files }) => files.length > 0);
  const repeating = benches.about({ options: { repeat: CONFIRMING_RUNS } });
  const { tests } = await observeTests(repeating, reversed, again, { words: WORDS });
  for (const { file, line, name, cases } of accused) {
    const same = tests.find((test) =>
      test.file === file && test.line === line && test.name === name
    );
    const byName = Map.groupBy(same?.cases ?? [], ({ name }) => name);
    for (const each of cases) {
      const { green = [], red = [] } = byName.get(each.name)?.shift() ?? {};
      each.onBase = [...each.onBase, ...green];
      each.onHead = [...each.onHead, ...red];
    }
  }
}
