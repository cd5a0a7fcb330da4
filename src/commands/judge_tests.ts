// Judges the change's tests with and without the fix, and the base's on the new code.
import type { Change } from "../change/change.ts";
import { isFeature } from "../change/feature.ts";
import type { Plan } from "../change/plan.ts";
import { observeAsNeeded } from "../check/as_needed.ts";
import type { Observed } from "../check/suite_check.ts";
import type { Benches } from "../engine/benches.ts";
import { messagesOf } from "../git/range.ts";
import { type Grounds, judgeCheck, type Judgements } from "../model/check_conclusion.ts";
import { concludeWithoutFix, SET_UP_ADVICE, WITHOUT_TESTS } from "../model/conclusion.ts";
import { gateOf, passes } from "../model/gate.ts";
import { judgeOldTests, type ObservedOldTest } from "../model/old_tests.ts";
import type { Options } from "../model/options.ts";
import type { Conclusion, Gate } from "../model/report.ts";
import { concludeSetUp, failuresWithFix, setUpProblemIn } from "../model/set_up.ts";
import { type ObservedTest, verdictOf, withoutGuard } from "../model/verdict.ts";
import { isOnlyAdapted } from "../old_tests/adapted.ts";
import { AtHead } from "../old_tests/at_head.ts";
import { copyAdvice, remedyFor } from "./remedy.ts";
import type { Task } from "./task.ts";

export interface JudgedTests extends Judgements {
  grounds: Grounds;
  warnings: string[];
}

export async function judgeTests(
  task: Task,
  benches: Benches,
  change: Change,
  plan: Plan,
): Promise<JudgedTests> {
  const { options } = task;
  const gate = gateOf(options);
  const { observed, atHead, withoutTests } = await runRedAndGreen(benches, change, plan, gate);
  const problem = withoutTests ? undefined : setUpProblemIn(observed.tests);
  if (problem !== undefined) {
    const grounds = { tests: observed.tests, oldTests: [] };
    return {
      ...judgeCheck(grounds, gate),
      conclusion: concludeSetUp(
        problem,
        await remedyFor(task, change, plan, problem, SET_UP_ADVICE),
      ),
      grounds,
      warnings: observed.warnings,
    };
  }

  const messages = await messagesOf(task.repository, change.range);
  const old = wantsOldTests(options, change, observed.tests)
    ? await (await import("./old_tests.ts")).observeOldTests(
      benches,
      change,
      plan,
      atHead,
      messages,
    )
    : { observed: [], successors: [], warnings: [] };
  // Under --refactor, an unchanged test that the change breaks is no less against it than a changed one.
  const broken = old.successors.filter((test) =>
    gate.refactor && verdictOf(test, gate).verdict === "fails-with-fix"
  );
  let tests = [
    ...observed.tests.map((test) => inLightOf(old.observed, test, gate)),
    ...broken.map((test) => ({ ...test, role: "context" as const })),
  ];
  for (const test of idleAmong(tests, gate)) {
    // It claims no more than a test whose helper changed behind its back.
    if (test.role === "changed" && await isOnlyAdapted(change, test)) {
      tests = tests.with(tests.indexOf(test), { ...test, role: "affected" });
    }
  }
  const idle = idleAmong(tests, gate);
  if (idle.length > 0) {
    tests = await (await import("./useful.ts")).withNotices(benches, change, plan, tests, idle);
  }

  const grounds = { tests, oldTests: old.observed, withoutTests };
  const failures = failuresWithFix(observed.tests);
  const copy = failures.length > 0 && await copyAdvice(task, change, plan, failures.join("\n"));
  const wording = {
    hasGuards: !options.cmd,
    isFeature: tests.length > 0 && await isFeature(change, messages),
  };
  return {
    ...judgeCheck(grounds, gate, wording),
    grounds,
    warnings: [...observed.warnings, ...old.warnings, ...copy ? [copy] : []],
  };
}

async function runRedAndGreen(
  benches: Benches,
  change: Change,
  { planned }: Plan,
  gate: Gate,
): Promise<{ observed: Observed; atHead: AtHead; withoutTests?: Conclusion }> {
  const fix = change.files.filter(({ holdsFix }) => holdsFix);
  const mayHaveNoFix = fix.every(({ doubt }) => doubt !== undefined);
  const nothing = { tests: [], warnings: [] };
  if (fix.length === 0 || planned.length === 0) {
    return {
      observed: nothing,
      atHead: new AtHead([], []),
      withoutTests: mayHaveNoFix ? concludeWithoutFix(change.files) : WITHOUT_TESTS,
    };
  }
  const showsFix = (tests: ObservedTest[]): boolean =>
    !mayHaveNoFix || tests.some((test) => verdictOf(test, gate).verdict === "caught");
  const observed = await observeAsNeeded(benches, change, planned, (tests) => {
    const judged = tests.map((test) => verdictOf(test, gate));
    // Under `useful`, a test that blocks here may yet be excused.
    const isLost = gate.require !== "useful" && judged.some(({ blocks }) => blocks);
    return showsFix(tests) && (isLost || passes(judged.filter(({ blocks }) => !blocks), gate));
  });
  const atHead = new AtHead(observed.tests, observed.planned, observed.passing);
  return showsFix(observed.tests)
    ? { observed, atHead }
    : { observed: nothing, atHead, withoutTests: concludeWithoutFix(change.files) };
}

function wantsOldTests(
  { oldTests, require, refactor }: Options,
  { selectors, files }: Change,
  tests: ObservedTest[],
): boolean {
  if (refactor) return true;
  if (!files.some(({ role }) => role === "test" || role === "mixed")) return false;
  // Whoever selects tests asks about those alone.
  if (oldTests === "block" || (oldTests === "report" && selectors.length === 0)) return true;
  return require === "useful" && tests.some(isSkipped);
}

function isSkipped({ cases }: ObservedTest): boolean {
  return cases.every(({ green }) => green[0]?.skipped);
}

/** Takes away the excuse of a guard comment that does not hold, and gives one to an old skip. */
function inLightOf(oldTests: ObservedOldTest[], test: ObservedTest, gate: Gate): ObservedTest {
  const own = oldTests.filter(({ successor }) =>
    successor?.file === test.file && successor.name === test.name
  );
  const wasSkipped = own.some(({ cases }) =>
    cases.every(({ onBase, onHead }) => (onBase[0] ?? onHead[0])?.skipped)
  );
  if (gate.require === "useful" && wasSkipped && isSkipped(test)) {
    return { ...test, skippedAtBase: true };
  }
  if (test.role !== "guard") return test;
  const isSilencing = judgeOldTests(own.filter(({ isAllowed }) => !isAllowed), gate).some((
    { status },
  ) => status === "silenced");
  const { verdict } = verdictOf(test, gate);
  return isSilencing || verdict === "did-not-run" || verdict === "needs-build"
    ? withoutGuard(test)
    : test;
}

/** The tests that block under `--require useful` unless they notice a defect. */
function idleAmong(tests: ObservedTest[], gate: Gate): ObservedTest[] {
  const reports = tests.map((test) => verdictOf(test, gate));
  // Without any evidence the gate fails whatever they notice.
  if (
    gate.require !== "useful" ||
    !reports.some(({ verdict }) => verdict === "caught" || verdict === "needs-build")
  ) return [];
  return tests.filter((_, index) =>
    reports[index]!.verdict === "not-caught" && reports[index]!.blocks
  );
}
