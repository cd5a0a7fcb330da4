import { assertEquals, assertThrows } from "@std/assert";
import { reportSchema } from "../../scripts/report_schema.ts";
import { errorReport } from "../../src/model/error_report.ts";
import type { Report } from "../../src/model/report.ts";
import { assertValidReport } from "../support/valid_report.ts";
import auditSchema from "../../docs/audit.schema.json" with { type: "json" };
import schema from "../../docs/report.schema.json" with { type: "json" };

const blank = errorReport("check", "Cannot run.");

Deno.test("the schema has every field of the report's type", () => {
  const remedy = "The schema is out of date. Run: deno run -A scripts/report_schema.ts";
  assertEquals(schema, reportSchema(), remedy);
  assertEquals(auditSchema, reportSchema("Audit"), remedy);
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
