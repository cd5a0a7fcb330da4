import { assert, assertEquals } from "@std/assert";
import { Ajv } from "ajv";
import { sarifOf } from "../../src/formats/sarif.ts";
import { errorReport } from "../../src/model/error_report.ts";
import type { Report } from "../../src/model/report.ts";
import { Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { ATTACK, HOSTILE_REPORT } from "./hostile_report.ts";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import formats from "ajv-formats";

// The schema is written in draft 4. Of what it uses, later drafts renamed only these two keywords.
const { $schema: _, id: $id, ...rules } = schema;
const ajv = formats.default(new Ajv({ strict: false, unicodeRegExp: false }));
const fitsSchema = ajv.compile({ $id, ...rules });

/** The only run of a log that fits the schema. */
function runIn(text: string) {
  const log = JSON.parse(text);
  assert(fitsSchema(JSON.parse(text)), ajv.errorsText(fitsSchema.errors));
  return log.runs[0];
}

const runOf = (report: Report) => runIn(JSON.stringify(sarifOf(report)));

Deno.test("SARIF holds the tests that do not catch, the unguarded hunks and the survivors", () => {
  const { results, tool } = runOf(HOSTILE_REPORT);
  const seen = [];
  for (const { ruleId, ruleIndex, level, message, locations } of results) {
    assertEquals(tool.driver.rules[ruleIndex].id, ruleId);
    const { artifactLocation, region } = locations[0].physicalLocation;
    seen.push([
      `${level} ${ruleId} ${artifactLocation.uri} ${Object.values(region)}`,
      message.text,
    ]);
  }
  const file = "src/%3Cb%3Ea%20%231.js";
  const old = seen.splice(-2).map(([place]) => place);
  assertEquals(old, ["error lost-test a.test.js 1", "note changed-test a.test.js 3"]);
  assertEquals(seen, [
    [
      "error not-caught a.test.js 3",
      "\\[weak\\](https://example.invalid) {{0}} passes without the fix.",
    ],
    ["error no-evidence a.test.js 3", "broken is fails-with-fix: 1 is not 2"],
    [`warning unguarded-hunk ${file} 5,5`, "Reverting this hunk alone breaks no test."],
    [`warning surviving-mutant ${file} 3,12,3,13`, "No test fails when < becomes <= (boundary)."],
    [
      `warning surviving-mutant ${file} 3,19,3,${21 + ATTACK.length}`,
      `No test reaches this code, so none fails when \`${ATTACK}\` becomes "${ATTACK}" (boundary).`,
    ],
  ]);
});

Deno.test("alerts keep their fingerprints when their lines move", () => {
  const prints = (report: Report): string[] =>
    runOf(report).results.map(({ partialFingerprints }: Record<string, object>) =>
      JSON.stringify(partialFingerprints)
    );
  const moved = JSON.parse(
    JSON.stringify(HOSTILE_REPORT),
    (key, value) => key === "line" || key === "endLine" ? value + 7 : value,
  );
  assertEquals(prints(moved), prints(HOSTILE_REPORT));
  assertEquals(new Set(prints(moved)).size, 7);
});

Deno.test("a check that could not be made is no successful run", () => {
  const [invocation] = runOf(errorReport("check", "Cannot find git.")).invocations;
  assertEquals(invocation.executionSuccessful, false);
  assertEquals(invocation.toolExecutionNotifications[0].message.text, "Cannot find git.");
});

testWith("sh")("--sarif and --html write their files, and --html brings the diff", async () => {
  await using project = await Project.create(
    { "a.txt": "old\n" },
    { "a.txt": "new\n", "tests/a.sh": "true\n" },
  );
  const files = ["--sarif", "../a.sarif", "--html", "../a.html"];
  assertEquals((await project.run("--cmd", "sh tests/a.sh", ...files)).code, 1);
  const { results } = runIn(await Deno.readTextFile(project.path("../a.sarif")));
  assertEquals(results.map(({ ruleId }: { ruleId: string }) => ruleId), ["not-caught"]);
  assert((await Deno.readTextFile(project.path("../a.html"))).includes("<code>old</code>"));
});
