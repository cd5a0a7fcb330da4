// From a question about a change to its report.
import { StartFailure } from "../base/errors.ts";
import type { Change } from "../change/change.ts";
import { makePlan, type Plan } from "../change/plan.ts";
import type { BenchPool } from "../engine/bench_pool.ts";
import type { Grounds } from "../model/check_conclusion.ts";
import type { Report } from "../model/report.ts";
import { judgeTests } from "./judge_tests.ts";
import { withRemedy } from "./remedy.ts";
import { reportOf } from "./report.ts";
import type { Task } from "./task.ts";

export interface Checked {
  report: Report;
  grounds: Grounds;
}

export async function checkChange(task: Task, change: Change, pool: BenchPool): Promise<Checked> {
  const plan = await makePlan(pool.about().context, change);
  try {
    return await carryOut(task, change, plan, pool);
  } catch (error) {
    throw error instanceof StartFailure ? await withRemedy(task, change, plan, error) : error;
  }
}

async function carryOut(task: Task, change: Change, plan: Plan, pool: BenchPool): Promise<Checked> {
  const { question, options } = task;
  const benches = pool.about();
  const judged = question === "check" ? await judgeTests(task, benches, change, plan) : undefined;
  const { conclusion = null, tests = [], oldTests = [], grounds = { tests: [], oldTests: [] } } =
    judged ?? {};
  const error = conclusion?.outcome === "error" ? { message: conclusion.summary } : null;
  const goesOn = !conclusion || options.hunks || options.mutate || options.shard || options.html;
  const further = goesOn && !error
    ? await (await import("./hunks_and_mutants.ts")).addHunksAndMutants(
      task,
      benches,
      change,
      plan,
      conclusion,
    )
    : { ...conclusion, warnings: [] };
  const notes = await pool.notes();
  const stages = [change, plan, needlessOptions(task), notes, judged, further];
  const warnings = [...new Set(stages.flatMap((stage) => stage?.warnings ?? []))];
  return {
    report: reportOf(task, change, notes, { ...further, error, tests, oldTests, warnings }),
    grounds,
  };
}

function needlessOptions({ question, options }: Task): { warnings: string[] } {
  const isNeedless = question === "check" && !options.mutate &&
    options.failureThreshold !== "baseline";
  return {
    warnings: isNeedless ? ["The threshold for mutants has no effect here: add --mutate."] : [],
  };
}
