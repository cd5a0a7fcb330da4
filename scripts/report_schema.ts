// Writes docs/report.schema.json from the types in src/model/report.ts.
import { join } from "@std/path";
import { createGenerator } from "ts-json-schema-generator";
import { ROOT, run } from "./tools.ts";

const SCHEMA_FILE = join(ROOT, "docs", "report.schema.json");

export function reportSchema(): unknown {
  const { definitions, ...report } = createGenerator({
    path: join(ROOT, "src", "model", "report.ts"),
    topRef: false,
    skipTypeCheck: true,
    // So that a newer report fits an older schema.
    additionalProperties: true,
  }).createSchema("Report");
  // The library writes draft 7. For these types, 2020-12 differs only in where definitions stand.
  const schema = {
    title: "redgreen report",
    ...report,
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: definitions,
  };
  return JSON.parse(JSON.stringify(schema).replaceAll("#/definitions/", "#/$defs/"));
}

if (import.meta.main) {
  await Deno.writeTextFile(SCHEMA_FILE, JSON.stringify(reportSchema(), null, 2));
  await run([Deno.execPath(), "fmt", "-q", SCHEMA_FILE]);
}
