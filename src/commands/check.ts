// From a question about a change to its report.
import type { Change } from "../change/change.ts";
import { makePlan, type Plan } from "../change/plan.ts";
import { gateOf, judge, observeTests } from "../check/check.ts";
import { conclude, WITHOUT_TESTS, withoutFix } from "../model/conclusion.ts";
import type { Conclusion, Report } from "../model/report.ts";
import { reportOf } from "./report.ts";
import type { Session } from "./task.ts";

export async function answer(session: Session, change: Change): Promise<Report> {
  const { question, options } = session;
  const plan = await makePlan(session, change);
  if (question === "check" && !options.mutate && options.failureThreshold !== "baseline") {
    session.warn("The threshold for mutants has no effect here: add --mutate.");
  }
  const { check, tests } = question === "check"
    ? await runCheck(session, change, plan)
    : { check: null, tests: [] };
  if (check && !(options.hunks || options.mutate || options.shard || options.html)) {
    return reportOf(session, change, { ...check, tests });
  }
  const { answerFinerQuestions } = await import("./hunks_and_mutants.ts");
  const findings = await answerFinerQuestions(session, change, plan, check);
  return reportOf(session, change, { ...findings, tests });
}

async function runCheck(
  session: Session,
  change: Change,
  plan: Plan,
): Promise<{ check: Conclusion; tests: Report["tests"] }> {
  if (!change.files.some(({ holdsFix }) => holdsFix)) {
    return { check: withoutFix(change), tests: [] };
  }
  if (plan.planned.length === 0) return { check: WITHOUT_TESTS, tests: [] };
  const gate = gateOf(session.options);
  for (const test of await observeTests(session, change, plan)) session.observed.push(test);
  const tests = session.observed.map((test) => judge(test, gate));
  return { check: conclude(tests, gate), tests };
}
