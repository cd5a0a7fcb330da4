// Writes the JSON schemas in docs/ from the types in src/model/.
import { join } from "@std/path";
import { createGenerator } from "ts-json-schema-generator";
import { ROOT, run } from "./tools.ts";

export function reportSchema(type: "Report" | "Audit" = "Report"): unknown {
  const name = type.toLowerCase();
  const { definitions, ...report } = createGenerator({
    path: join(ROOT, "src", "model", `${name}.ts`),
    topRef: false,
    skipTypeCheck: true,
    // So that a newer report fits an older schema.
    additionalProperties: true,
  }).createSchema(type);
  // The library writes draft 7. For these types, 2020-12 differs only in where definitions stand.
  const schema = {
    title: `redgreen ${name}`,
    ...report,
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: definitions,
  };
  return JSON.parse(JSON.stringify(schema).replaceAll("#/definitions/", "#/$defs/"));
}

for (const type of import.meta.main ? ["Report", "Audit"] as const : []) {
  const file = join(ROOT, "docs", `${type.toLowerCase()}.schema.json`);
  await Deno.writeTextFile(file, JSON.stringify(reportSchema(type), null, 2));
  await run([Deno.execPath(), "fmt", "-q", file]);
}
