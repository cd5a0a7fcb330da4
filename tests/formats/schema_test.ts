import { assertEquals, assertThrows } from "@std/assert";
import schema from "../../docs/report.schema.json" with { type: "json" };
import type { Report } from "../../main.ts";
import { reportSchema, type Schema } from "../../scripts/report_schema.ts";
import { errorReport } from "../../src/commands/report.ts";
import { assertValidReport } from "../support/valid_report.ts";

const blank = errorReport("check", "Cannot run.");

Deno.test("the schema has every field of the report's type", async () => {
  const remedy = "The schema is out of date. Run: deno run -A scripts/report_schema.ts";
  assertEquals<Schema>(schema, await reportSchema(), remedy);
});

Deno.test("the schema allows fields that a later version adds", () => {
  assertValidReport({ ...blank, later: 1, tool: { ...blank.tool, later: 1 } } as Report);
});

Deno.test("the schema refuses a missing field, a wrong type and an unknown word", () => {
  const faults = {
    "required property 'summary'": { summary: undefined },
    "report/warnings/0 must be string": { warnings: [1] },
    "report/outcome must be equal to one of": { outcome: "passed" },
    "report/tests/0 must have required property": { tests: [{}] },
  };
  for (const [message, fault] of Object.entries(faults)) {
    assertThrows(() => assertValidReport({ ...blank, ...fault } as Report), Error, message);
  }
});
