import { assertEquals } from "@std/assert";
import type { Conclusion, MutantReport, MutationReport, Outcome } from "../../src/model/report.ts";
import { concludeAll, scoreOf } from "../../src/model/score.ts";

function outcome(statuses: string, rules: Partial<MutationReport> = {}, check?: Outcome): Outcome {
  const mutants = statuses.split(" ").filter(Boolean).map((status) => ({ status }) as MutantReport);
  const mutation: MutationReport = {
    score: scoreOf(mutants),
    mutants,
    baselineFailure: null,
    leftOut: 0,
    threshold: "baseline",
    minScore: null,
    ...rules,
  };
  const checked: Conclusion | null = check
    ? { outcome: check, finding: null, summary: "", advice: "" }
    : null;
  return concludeAll(checked, { hunks: [], mutation }).outcome;
}

const AT_LEAST_50 = { threshold: "score", minScore: 50 } as const;

Deno.test("the score counts neither unviable nor skipped mutants", () => {
  const statuses = [
    "killed",
    "timeout",
    "killed",
    "survived",
    "no-coverage",
    "unviable",
    "skipped",
  ];
  assertEquals(scoreOf(statuses.map((status) => ({ status }) as MutantReport)), 60);
});

Deno.test("each threshold fails on its own grounds", () => {
  assertEquals(outcome("survived"), "pass");
  assertEquals(outcome("", { baselineFailure: "a" }), "fail");
  assertEquals(outcome("killed no-coverage", { threshold: "survivors" }), "fail");
  assertEquals(outcome("killed survived", AT_LEAST_50), "pass");
  assertEquals(outcome("killed survived survived", AT_LEAST_50), "fail");
});

Deno.test("no score is missing evidence, never a pass", () => {
  assertEquals(outcome(""), "nothing");
  assertEquals(outcome("skipped", AT_LEAST_50), "nothing");
  assertEquals(outcome("unviable"), "nothing");
  assertEquals(outcome("unviable", AT_LEAST_50), "fail");
});

Deno.test("mutants can fail a check, and cannot pass one", () => {
  assertEquals(outcome("survived", AT_LEAST_50, "pass"), "fail");
  assertEquals(outcome("survived", AT_LEAST_50, "no-tests"), "fail");
  assertEquals(outcome("killed", AT_LEAST_50, "no-tests"), "no-tests");
  assertEquals(outcome("killed", AT_LEAST_50, "fail"), "fail");
  assertEquals(outcome("unviable", AT_LEAST_50, "pass"), "pass");
});
