import { assert } from "@std/assert";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Report } from "../../src/model/report.ts";
import schema from "../../docs/report.schema.json" with { type: "json" };

const ajv = new Ajv2020();
const fitsSchema = ajv.compile(schema);

/** Every report in the suite passes through here. */
export function assertValidReport(report: Report): Report {
  // As a reader of the file gets it: JSON has no undefined and no NaN.
  const fits = fitsSchema(JSON.parse(JSON.stringify(report)));
  assert(fits, ajv.errorsText(fitsSchema.errors, { dataVar: "report" }));
  for (const test of report.tests) assert(test.reason !== "", `${test.name} has no reason`);
  return report;
}
