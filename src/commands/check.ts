// From a question about a change to its report.
import type { Change } from "../change/change.ts";
import { makePlan, type Plan } from "../change/plan.ts";
import { observeTests } from "../check/check.ts";
import type { Observed } from "../check/suite_check.ts";
import type { Benches } from "../engine/benches.ts";
import { conclude, concludeWithoutFix, WITHOUT_TESTS } from "../model/conclusion.ts";
import { gateOf } from "../model/gate.ts";
import type { Conclusion, Report, TestReport } from "../model/report.ts";
import { concludeSetUp, setUpProblemIn } from "../model/set_up.ts";
import { type ObservedTest, verdictOf } from "../model/verdict.ts";
import { reportOf } from "./report.ts";
import type { Task } from "./task.ts";

export interface Checked {
  report: Report;
  /** What the verdicts follow from. */
  observed: ObservedTest[];
}

export async function checkChange(task: Task, change: Change, benches: Benches): Promise<Checked> {
  const { question, options } = task;
  const plan = await makePlan(benches.context, change);
  const { conclusion, tests, observed } = question === "check"
    ? await runRedAndGreen(benches, change, plan)
    : withoutRuns(null);
  const goesOn = !conclusion || options.hunks || options.mutate || options.shard || options.html;
  const isError = conclusion?.outcome === "error";
  const error = isError ? { message: conclusion.summary } : null;
  const further = goesOn && !isError
    ? await (await import("./hunks_and_mutants.ts")).addHunksAndMutants(
      task,
      benches,
      change,
      plan,
      conclusion,
    )
    : { ...conclusion, warnings: [] };
  const notes = await benches.notes();
  const stages = [change, plan, needlessOptions(task), notes, observed, further];
  const warnings = [...new Set(stages.flatMap(({ warnings }) => warnings))];
  const report = reportOf(task, change, notes, { ...further, error, tests, warnings });
  return { report, observed: observed.tests };
}

interface RedAndGreen {
  /** Null for `mutate`. */
  conclusion: Conclusion | null;
  tests: TestReport[];
  observed: Observed;
}

async function runRedAndGreen(benches: Benches, change: Change, plan: Plan): Promise<RedAndGreen> {
  const { options } = benches.context;
  const fix = change.files.filter(({ holdsFix }) => holdsFix);
  const mayHaveNoFix = fix.every(({ doubt }) => doubt !== undefined);
  if (fix.length === 0 || (mayHaveNoFix && plan.planned.length === 0)) {
    return withoutRuns(concludeWithoutFix(change.files));
  }
  if (plan.planned.length === 0) return withoutRuns(WITHOUT_TESTS);
  const gate = gateOf(options);
  const observed = await observeTests(benches, change, plan);
  const tests = observed.tests.map((test) => verdictOf(test, gate));
  if (mayHaveNoFix && !tests.some(({ verdict }) => verdict === "caught")) {
    return withoutRuns(concludeWithoutFix(change.files));
  }
  const problem = setUpProblemIn(observed.tests);
  const conclusion = problem === undefined
    ? conclude(tests, gate, !options.cmd)
    : concludeSetUp(problem);
  return { conclusion, tests, observed };
}

function withoutRuns(conclusion: Conclusion | null): RedAndGreen {
  return { conclusion, tests: [], observed: { tests: [], warnings: [] } };
}

function needlessOptions({ question, options }: Task): { warnings: string[] } {
  const isNeedless = question === "check" && !options.mutate &&
    options.failureThreshold !== "baseline";
  return {
    warnings: isNeedless ? ["The threshold for mutants has no effect here: add --mutate."] : [],
  };
}
