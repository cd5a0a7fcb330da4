// The promise that later versions keep. The fixture is never edited or written again.
import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Ajv2020 } from "ajv/dist/2020.js";
import schema from "../../../docs/report.schema.json" with { type: "json" };
import { verifyEvidence } from "../../../src/formats/evidence/verify.ts";
import { ROOT } from "../../support/project.ts";

const FOLDER = join(ROOT, "fixtures", "evidence-format-1");

Deno.test("a folder that version 0.1.0 wrote still verifies", async () => {
  const { flaws, report } = await verifyEvidence(FOLDER);
  assertEquals(flaws, []);
  assertEquals([report!.tool.version, report!.finding], ["0.1.0", "inconclusive"]);
});

Deno.test("the schema still has each field and word of that folder's report", async () => {
  // Here an old report may lack a field, but may have none that the schema has lost.
  const closed = JSON.parse(
    JSON.stringify(schema),
    (_, part) => part?.properties ? { ...part, required: [], additionalProperties: false } : part,
  );
  const ajv = new Ajv2020();
  const report = JSON.parse(await Deno.readTextFile(join(FOLDER, "report.json")));
  assert(ajv.validate(closed, report), ajv.errorsText());
});
