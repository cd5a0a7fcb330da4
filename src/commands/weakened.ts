// Finds lost protection: a mutant that an altered old test kills, and no test of the head does.
import type { Change } from "../change/change.ts";
import { essenceOf } from "../change/edited_declarations.ts";
import { bySuite, type Plan } from "../change/plan.ts";
import { PlannedTests } from "../change/planned_tests.ts";
import { changeAt } from "../change/reversed.ts";
import { fixIn, withoutFix } from "../change/without_fix.ts";
import { GREEN } from "../engine/variant.ts";
import type { Mutant } from "../model/mutant.ts";
import { type ObservedOldTest, passesOnHead } from "../model/old_tests.ts";
import { isSurvivor } from "../model/score.ts";
import { isNamedAmong } from "../model/verdict.ts";
import { withinBudget } from "../mutate/budget.ts";
import { mutantsIn } from "../mutate/mutants.ts";
import { tryGiven } from "../mutate/mutation.ts";
import { functionsReachedBy, type ReachedFunction } from "../old_tests/reached_code.ts";
import type { Side } from "../old_tests/settings.ts";
import type { OldTest } from "../old_tests/standings.ts";

/** Gives each of `observed` that is weakened its mutant. `oldTests` are the same tests, in that order. */
export async function addLostMutants(
  head: Omit<Side, "suites"> & { plan: Plan },
  base: Side,
  oldTests: OldTest[],
  observed: ObservedOldTest[],
): Promise<void> {
  const altered = oldTests.flatMap((old, index) => {
    const { source, test, reason, self: now } = old;
    const { cases } = observed[index]!;
    const stillRuns = cases.every(({ standing }) =>
      standing === "passes" || standing === "catches"
    );
    const isSame = stillRuns && !reason?.cause && source && test && now &&
      essenceOf(source, test) === essenceOf(now.source, now.test);
    return source && test && cases.every(passesOnHead) && !isSame
      ? [{ source, test, observed: observed[index]! }]
      : [];
  });
  if (altered.length === 0) return;
  const functions = await functionsReachedBy(head.change, altered);
  const paths = [...new Set(functions.map(({ path }) => path))];
  const atHead = await changeAt(head.change, GREEN, paths);
  const mutants = await mutantsOf(atHead, functions, head.benches.context.options.maxMutants);

  const underOld = await changeAt(
    base.change,
    await withoutFix(base.change, fixIn(base.change)),
    paths,
  );
  const killers = new Map<string, ObservedOldTest>();
  for (const [source, inFile] of Map.groupBy(altered, ({ source }) => source)) {
    const tests = new PlannedTests();
    for (const { test: { definition } } of inFile) {
      tests.add(source.path, source, { definition, role: "changed", why: "altered" });
    }
    const plan = { ...await bySuite(base.suites, tests), suites: base.suites, warnings: [] };
    const benches = base.benches.about({ change: underOld, options: { changedTestsOnly: true } });
    const untried = mutants.filter(({ id }) => !killers.has(id));
    for (
      const mutant of await tryGiven(benches, underOld, plan, await sameIn(underOld, untried)) ?? []
    ) {
      const killer = inFile.find(({ observed }) => isNamedAmong(observed, mutant.killedBy));
      if (killer) killers.set(mutant.id, killer.observed);
    }
  }
  const benches = head.benches.about({
    change: atHead,
    options: { changedTestsOnly: false },
    prefix: "lost-",
  });
  const killed = mutants.filter(({ id }) => killers.has(id));
  for (const mutant of await tryGiven(benches, atHead, head.plan, killed) ?? []) {
    const killer = killers.get(mutant.id)!;
    if (isSurvivor(mutant)) killer.mutant ??= mutant;
  }
}

async function mutantsOf(
  { sources }: Change,
  functions: ReachedFunction[],
  budget: number,
): Promise<Mutant[]> {
  const byFunction: Mutant[][] = [];
  for (const { path, lines } of functions) {
    byFunction.push(
      mutantsIn((await sources.head.get(path))!, lines).filter(({ ignored }) => !ignored),
    );
  }
  // The nearest functions get the budget first, as the tests are surest to reach those.
  const chosen = new Map<string, Mutant>();
  for (
    let start = 0;
    start < byFunction.length && chosen.size < (budget || Infinity);
    start += NEAREST
  ) {
    for (
      const mutant of withinBudget(
        byFunction.slice(start, start + NEAREST),
        budget && budget - chosen.size,
      )
    ) chosen.set(mutant.id, mutant);
  }
  return [...chosen.values()];
}

const NEAREST = 5;

/** A file with inline tests has other lines under the old ones. A mutant's id does not depend on its line. */
async function sameIn({ sources }: Change, mutants: Mutant[]): Promise<Mutant[]> {
  const same: Mutant[] = [];
  for (const [path, inFile] of Map.groupBy(mutants, ({ edit }) => edit.path)) {
    const source = await sources.head.get(path);
    if (!source?.language.inlineTests) {
      same.push(...inFile);
      continue;
    }
    const ids = new Set(inFile.map(({ id }) => id));
    const lines = new Set(source.text.split("\n").map((_, index) => index + 1));
    same.push(...mutantsIn(source, lines).filter(({ id }) => ids.has(id)));
  }
  return same;
}
