// `--require useful`: finds, for each test that passed before, a defect in the changed lines that it notices.
import type { Change } from "../change/change.ts";
import { hunksOf } from "../change/fix_hunks.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import { tryHunks } from "../hunks/hunks.ts";
import { USEFUL_PREFIX } from "../model/gate.ts";
import type { TestReport } from "../model/report.ts";
import { isDetected } from "../model/score.ts";
import { isNamedAmong, type ObservedTest } from "../model/verdict.ts";
import { withinBudget } from "../mutate/budget.ts";
import { mutantsOfChange } from "../mutate/changed_lines.ts";
import { tryGiven } from "../mutate/mutation.ts";

export async function withNotices(
  benches: Benches,
  change: Change,
  plan: Plan,
  tests: ObservedTest[],
  idle: ObservedTest[],
): Promise<ObservedTest[]> {
  const own = benches.about({
    options: { changedTestsOnly: true, shard: undefined },
    prefix: USEFUL_PREFIX,
  });
  const hunks = await hunksOf(change);
  const { byHunk } = await mutantsOfChange(change, hunks);
  const mutants = withinBudget(
    byHunk.map((all) => all.filter(({ ignored, omitted }) => !ignored && !omitted)),
    own.context.options.maxMutants,
  );
  const notices = new Map<ObservedTest, TestReport["notices"]>();
  // By file, as a runner does not say in which file the test that noticed something is.
  for (const inFile of Map.groupBy(idle, ({ file }) => file).values()) {
    const left = (): ObservedTest[] => inFile.filter((test) => !notices.has(test));
    // A run stops at the first test that notices, so those that remain meet the killed mutants again.
    for (
      let alive = [...mutants], before = Infinity;
      alive.length > 0 && 0 < left().length && left().length < before;
    ) {
      before = left().length;
      const killed = (await tryGiven(own, change, planOf(plan, left()), alive) ?? []).filter(
        isDetected,
      );
      for (const test of left()) {
        const mutant = killed.find(({ killedBy }) => isNamedAmong(test, killedBy));
        if (mutant) notices.set(test, { mutant });
      }
      alive = alive.filter(({ id }) => killed.some((mutant) => mutant.id === id));
    }
    // To revert the only hunk is the red run again.
    if (left().length === 0 || hunks.length < 2) continue;
    const reverted = await tryHunks(own, change, planOf(plan, left()), hunks);
    for (const test of left()) {
      const found = reverted.hunks.find(({ guardedBy }) => isNamedAmong(test, guardedBy));
      if (found) {
        notices.set(test, { hunk: { file: found.file, line: found.line, endLine: found.endLine } });
      }
    }
  }
  return tests.map((test) => notices.has(test) ? { ...test, notices: notices.get(test) } : test);
}

/** The part of a plan that runs these tests, all of one file. */
function planOf(plan: Plan, tests: ObservedTest[]): Plan {
  const lines = new Set(tests.map(({ line }) => line));
  const planned = plan.planned.flatMap(({ suite, files }) =>
    files.filter(({ path }) => path === tests[0]!.file).map((file) => {
      const own = new Map([...file.tests].filter(([{ line }]) => lines.has(line)));
      return { suite, files: [own.size > 0 ? { ...file, tests: own, rest: undefined } : file] };
    })
  );
  return { ...plan, planned };
}
