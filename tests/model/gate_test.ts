import { assert, assertEquals } from "@std/assert";
import { blocks, findingOf, type Judged, passes } from "../../src/model/gate.ts";
import type { Gate, TestRole, Verdict } from "../../src/model/report.ts";
import { judgeCase, judgeTest, type Observation } from "../../src/model/verdict.ts";
import * as fc from "fast-check";

const ROLES: TestRole[] = ["changed", "selected", "affected", "guard", "context"];
const DEFAULT: Gate = { require: "all", strict: false, requireAssertion: false };

const test = (verdict: Verdict, role: TestRole = "changed"): Judged => ({
  verdict,
  role,
  red: null,
});

Deno.test("which roles each verdict blocks", () => {
  const blocked = (verdict: Verdict, gate: Partial<Gate> = {}) =>
    ROLES.filter((role) => blocks(test(verdict, role), { ...DEFAULT, ...gate }));
  assertEquals(blocked("caught"), []);
  assertEquals(blocked("unstable"), ROLES);
  assertEquals(blocked("fails-with-fix"), ROLES);
  assertEquals(blocked("not-caught"), ["changed", "selected"]);
  assertEquals(blocked("not-caught", { require: "any" }), []);
  assertEquals(blocked("did-not-run"), ["changed", "selected"]);
  assertEquals(blocked("did-not-run", { require: "any" }), ["selected"]);
  assertEquals(blocked("needs-build"), []);
  assertEquals(blocked("needs-build", { strict: true }), ["changed", "selected"]);
});

Deno.test("only a context test may fail on both sides", () => {
  const excused = ROLES.filter((role) =>
    !blocks({ role, verdict: "fails-with-fix", red: "assertion" }, DEFAULT)
  );
  assertEquals(excused, ["context"]);
});

Deno.test("under --strict, needs-build is no evidence in any role", () => {
  assert(passes([test("needs-build", "affected")], DEFAULT));
  assert(!passes([test("needs-build", "affected")], { ...DEFAULT, strict: true }));
});

Deno.test("the finding is the first that applies", () => {
  const tests =
    (["unstable", "fails-with-fix", "did-not-run", "caught", "needs-build", "not-caught"] as const)
      .map((verdict) => test(verdict));
  assertEquals([...tests, null].map((_, index) => findingOf(tests.slice(index), DEFAULT)), [
    "unstable",
    "fix_fails",
    "inconclusive",
    "regression_observed",
    "inconclusive",
    "not_demonstrated",
    "inconclusive",
  ]);
});

Deno.test("no outcomes without a red test pass the gate", () => {
  const notRed = fc.constantFrom<Observation>({ status: "passed" }, {
    status: "unknown",
    message: "",
  });
  const any = fc.oneof(
    notRed,
    fc.constantFrom("assertion", "exception", "timeout", "crash", "exit", "build")
      .map((kind): Observation => ({ status: "failed", kind, message: "" })),
  );
  const observed = fc.record({
    role: fc.constantFrom(...ROLES),
    cases: fc.array(
      fc.record({
        green: fc.array(any, { maxLength: 2 }),
        red: fc.array(notRed, { maxLength: 2 }),
      }),
      { minLength: 1, maxLength: 3 },
    ),
  });
  const gates = fc.record<Gate>({
    require: fc.constantFrom("all", "any"),
    strict: fc.boolean(),
    requireAssertion: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(observed, { maxLength: 3 }), gates, (tests, gate) => {
      const judged = tests.map(({ role, cases }) => {
        const reports = cases.map((each) => ({
          name: "",
          ...judgeCase(each, gate.requireAssertion),
        }));
        return { role, ...judgeTest(reports, role) };
      });
      return !passes(judged, gate) && findingOf(judged, gate) !== "regression_observed";
    }),
    { seed: 1, numRuns: 2000 },
  );
});
