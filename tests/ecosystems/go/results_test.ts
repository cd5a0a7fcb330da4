import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { sortFlags } from "../../../src/ecosystems/go/flags.ts";
import { resultsOf } from "../../../src/ecosystems/go/results.ts";
import { runPattern } from "../../../src/ecosystems/go/selection.ts";
import { TestLog } from "../../../src/ecosystems/go/test_log.ts";

/** In `output`, `^` stands for the mark that starts a framing line. */
function read(output, exit = {}) {
  const log = new TestLog();
  for (const line of output.replaceAll("^", "\x16").split("\n")) log.read(line);
  const owners = new Map(["TestA", "TestB"].map((test) => [test, { file: "a_test.go", test }]));
  return resultsOf(log, { code: 1, stdout: "", stderr: "", ...exit }, { owners, names: [] });
}

const OUTPUT = `^=== RUN   TestA
--- PASS: TestB (0.00s)
no line end^=== RUN   TestA/one
^=== PAUSE TestA/one
^=== NAME  TestA
^=== CONT  TestA/one
^--- PASS: TestA/one (0.00s)
^--- PASS: TestA (0.01s)
^=== RUN   TestB
    a_test.go:9: 
        \tError Trace:\t/a/a_test.go:9
        \tError:      \tNot equal: 
        \t            \texpected: 1
        \tTest:       \tTestB
--- PASS: TestB (0.00s)
^--- FAIL: TestB (0.00s)
^FAIL`;

Deno.test("Go: only marked lines are results", () => {
  const { cases, ended } = read(OUTPUT);
  assertEquals(cases.map(({ name, status }) => `${name} ${status}`), [
    ...["TestA passed", "TestA/one passed", "TestB failed"],
  ]);
  assertEquals([cases[2].failure.message, ended], [
    "a_test.go:9: Not equal: expected: 1",
    undefined,
  ]);
});

Deno.test("Go: output that is cut short or garbled never gives a pass that did not happen", () => {
  const noise = fc.array(
    fc.constantFrom("^", "\n", "=== RUN ", "--- FAIL: ", "TestA", " (1s)", "/"),
  );
  fc.assert(
    fc.property(fc.nat(OUTPUT.length - 1), noise, (length, noise) => {
      const kept = OUTPUT.slice(0, length);
      assert(read(kept).ended);
      for (const { name, status } of read(`${kept}\n${noise.join("")}`).cases) {
        if (status === "passed" && name !== "TestA") assert(kept.includes(`^--- PASS: ${name} (`));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("Go: a test that fails one of its -count runs has failed", () => {
  const run = (word) => `^=== RUN   TestA\n^--- ${word}: TestA (0.00s)\n`;
  assertEquals(read(`${run("FAIL")}${run("PASS")}^FAIL`).cases[0].status, "failed");
});

Deno.test("Go: a deadlock is a hang", () => {
  const stderr = "fatal error: all goroutines are asleep - deadlock!\n";
  assertEquals(read("^=== RUN   TestA", { stderr }).ended.kind, "timeout");
});

Deno.test("Go: a pattern for too many subtests selects their tests", () => {
  assertEquals(runPattern(["TestA/a.b", "TestB"]), "^TestA$/^a\\.b$|^TestB$");
  assertEquals(runPattern(Array.from({ length: 9000 }, (_, row) => `TestA/${row}`)), "^TestA$");
});

Deno.test("Go: sorts the user's flags between the build and the binary", () => {
  assertEquals(
    sortFlags("-race --tags a -v -run X -timeout 1s ./... -update -args -x".split(" ")),
    {
      build: ["-race", "-tags=a"],
      test: ["-test.timeout=1s", "-update", "-x"],
    },
  );
});
