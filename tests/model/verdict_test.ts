import { assertEquals, assertStringIncludes } from "@std/assert";
import type { CaseReport, FailureKind, Verdict } from "../../src/model/report.ts";
import { judgeCase, judgeTest, type Observation } from "../../src/model/verdict.ts";

function seen(word: string): Observation {
  if (word === "passed") return { status: "passed" };
  if (word === "unknown") return { status: "unknown", message: "was skipped" };
  return { status: "failed", kind: word as FailureKind, message: `a ${word}` };
}

const RED = ["passed", "assertion", "exception", "timeout", "crash", "build", "unknown"];
const SHORT: Record<string, Verdict> = {
  C: "caught",
  N: "not-caught",
  B: "needs-build",
  F: "fails-with-fix",
  "?": "did-not-run",
};

function assertTable(table: Record<string, string>, requireAssertion: boolean) {
  for (const [green, row] of Object.entries(table)) {
    const found = RED.map((red) =>
      judgeCase({ green: [seen(green)], red: [seen(red)] }, requireAssertion).verdict
    );
    assertEquals(found, [...row].map((letter) => SHORT[letter]), `green: ${green}`);
  }
}

Deno.test("each pair of observations has its verdict", () => {
  assertTable({
    passed: "NCCCCB?",
    assertion: "FFFFFFF",
    exception: "FFFFFFF",
    crash: "FFFFFFF",
    build: "FFFFF?F",
    timeout: "???????",
    unknown: "???????",
  }, false);
});

Deno.test("under --require-assertion any other failure, on either side, is no result", () => {
  assertTable({
    passed: "NC?????",
    assertion: "FF????F",
    exception: "???????",
    crash: "???????",
    build: "???????",
  }, true);
});

Deno.test("repeats that disagree on either side are unstable", () => {
  const judge = (green: string[], red: string[]) =>
    judgeCase({ green: green.map(seen), red: red.map(seen) }, false).verdict;
  assertEquals(judge(["passed", "assertion"], ["assertion", "assertion"]), "unstable");
  assertEquals(judge(["passed", "passed"], ["assertion", "passed"]), "unstable");
  assertEquals(judge(["passed", "passed"], ["assertion", "unknown"]), "unstable");
  assertEquals(judge(["passed", "passed"], ["assertion", "assertion"]), "caught");
});

Deno.test("a failure to import on both sides is called a set-up problem", () => {
  const { reason } = judgeCase({ green: [seen("build")], red: [seen("build")] }, false);
  assertStringIncludes(reason, "set-up problem");
});

Deno.test("a test takes the first verdict in order that one of its cases has", () => {
  const casesOf = (verdicts: Verdict[]): CaseReport[] =>
    verdicts.toReversed().map((verdict) => ({ name: "", verdict, red: null, reason: "" }));
  const order: Verdict[] = [
    "unstable",
    "fails-with-fix",
    "caught",
    "needs-build",
    "not-caught",
    "did-not-run",
  ];
  order.forEach((verdict, index) => {
    assertEquals(judgeTest(casesOf(order.slice(index)), "changed").verdict, verdict);
  });
  assertEquals(judgeTest(casesOf(["caught", "did-not-run"]), "selected").verdict, "did-not-run");
});
