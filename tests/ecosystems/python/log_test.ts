import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { resultsOf } from "../../../src/ecosystems/python/launch.ts";
import { Log } from "../../../src/ecosystems/python/log.ts";

const WORKSPACE = { root: "/workspace", isHead: true };
const EXIT = { code: 0, signal: null, timedOut: false, stdout: "", stderr: "", durationMs: 1 };
const SETTINGS = { seed: 20, numRuns: 200 };

function logOf(tests: { name: string; status: string }[]): string {
  const events = [
    { event: "begin", tools: {} },
    ...tests.map(({ name }, id) => ({ event: "case", id, file: "test_a.py", name, test: name })),
    { event: "collected" },
    ...tests.flatMap(({ status }, id) => [{ event: "start", id }, { event: "result", id, status }]),
  ];
  return events.map((event) => JSON.stringify(event)).join("\n");
}

Deno.test("a log that is cut short shows no pass that it lacks, and says that it ended", () => {
  const status = fc.constantFrom("passed", "failed", "skipped", "xfailed");
  const tests = fc.array(fc.record({ name: fc.string(), status }), { minLength: 1 });
  fc.assert(
    fc.property(tests, fc.nat(), (tests, cut) => {
      const whole = logOf(tests);
      const text = whole.slice(0, cut % whole.length);
      const { cases, ended } = resultsOf(new Log(WORKSPACE).read(text), EXIT, "run");
      assertEquals(ended?.kind, "crash");
      cases.forEach(({ status }, id) =>
        assert(
          status !== "passed" || text.includes(JSON.stringify({ event: "result", id, status })),
        )
      );
      const complete = resultsOf(new Log(WORKSPACE).read(whole), EXIT, "run");
      assertEquals(
        complete.cases.map(({ name, status }) => ({ name, status })),
        tests.map((each) => ({ ...each })),
      );
      assertEquals(complete.ended, undefined);
    }),
    SETTINGS,
  );
});

Deno.test("lines that are no events are passed over", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.string(), fc.json())), (lines) => {
      assertEquals(new Log(WORKSPACE).read(lines.join("\n")).cases, []);
    }),
    SETTINGS,
  );
});
