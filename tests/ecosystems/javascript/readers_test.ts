import { assert, assertEquals } from "@std/assert";
import { resolve } from "@std/path";
import * as fc from "fast-check";
import { TapReport } from "../../../src/ecosystems/javascript/deno/tap.ts";
import { mergedCases, parseEvents } from "../../../src/ecosystems/javascript/events.ts";
import { errorFromText, failureOf } from "../../../src/ecosystems/javascript/failures.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const outcomes = fc.array(fc.record({ name: fc.string(), passes: fc.boolean() }), { maxLength: 5 });

Deno.test("events that are cut short anywhere show no pass that did not happen", () => {
  fc.assert(
    fc.property(outcomes, fc.nat(), (tests, cut) => {
      const text = tests.flatMap(({ name, passes }, id) => [
        { event: "case", file: "/a", id, titles: [name], status: "started" },
        { event: "case", file: "/a", id, status: passes ? "passed" : "failed" },
      ]).map((event) => JSON.stringify(event)).join("\n");
      for (
        const { id, status } of mergedCases(parseEvents(text.slice(0, cut % (text.length + 1))))
      ) {
        assert(status !== "passed" || tests[Number(id)]!.passes);
      }
    }),
    SEEDED,
  );
});

Deno.test("a TAP report that is cut short anywhere shows no false pass, and no end", () => {
  fc.assert(
    fc.property(outcomes, fc.nat(), (tests, cut) => {
      const lines = tests.flatMap(({ passes }, index) =>
        passes ? `ok ${index + 1} - t${index}.` : [
          `not ok ${index + 1} - t${index}.`,
          "  ---",
          `  {"message":"Error: x\\nok 9 - t0."}`,
          "  ...",
        ]
      );
      const text = ["# ./a.ts", ...lines].join("\n");
      const report = new TapReport(resolve("/"));
      for (const line of text.slice(0, cut % (text.length + 1)).split("\n")) report.read(line);
      const events = report.complete(tests.map((_, index) => {
        const name = `t${index}.`;
        return { event: "case", file: resolve("/a.ts"), id: `${index}`, name, titles: [name] };
      }));
      assert(events.every(({ event }) => event !== "end"));
      for (const { id, status } of mergedCases(events)) {
        assert(status !== "passed" || (tests[Number(id)]?.passes ?? id.startsWith("tap")));
      }
    }),
    SEEDED,
  );
});

Deno.test("no text makes the readers throw", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.string(), fc.json())), (lines) => {
      const report = new TapReport(resolve("/"));
      for (const line of lines) {
        ["", "# ", "not ok 1 - ", '  {"message":'].forEach((start) => report.read(start + line));
      }
      report.complete(parseEvents(lines.join("\n")));
      assertEquals(typeof failureOf(errorFromText(lines.join("\n"))).message, "string");
    }),
    SEEDED,
  );
});

Deno.test("the first line of a failed assertion holds the values", () => {
  const { kind, message } = failureOf(
    errorFromText(
      "Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 10\nReceived: 12",
    ),
  );
  assertEquals([kind, message.split("\n")[0]], [
    "assertion",
    "expect(received).toBe(expected): Expected: 10, Received: 12",
  ]);
});

Deno.test("a failed Testing Library query is an assertion", () => {
  const kindOf = (text: string) => failureOf(errorFromText(text)).kind;
  assertEquals(kindOf('TestingLibraryElementError: Unable to find role="button"'), "assertion");
  assertEquals(kindOf("Error: Unable to find an element with text: Save"), "assertion");
  assertEquals(kindOf("Error: Unable to find a user with that name"), "exception");
});
