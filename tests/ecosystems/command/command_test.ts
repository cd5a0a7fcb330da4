import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { RedgreenError } from "../../../main.ts";
import { Project } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

const test = testWith("sh");

function fixWith(testScript: string, name = "tests/answer_test.sh") {
  return Project.create({ "answer.txt": "41\n" }, { "answer.txt": "42\n", [name]: testScript });
}

test("--cmd is one test, judged by its exit status", async () => {
  await using project = await fixWith("grep -q 42 answer.txt");
  const report = await project.check({ cmd: "sh {files}" });
  assertEquals(report.tests.map(({ runner, verdict, red }) => [runner, verdict, red]), [
    ["cmd", "caught", "exit"],
  ]);
  assertEquals([report.outcome, report.finding], ["pass", "regression_observed"]);
  assertStringIncludes(report.warnings.join(), "build failure");
});

test("a command that passes without the fix fails the gate", async () => {
  await using project = await fixWith("true");
  const { code, stdout } = await project.run("--cmd", "sh {files}");
  assertEquals(code, 1);
  assertStringIncludes(stdout, "not-caught");
});

test("{files} keeps a name with shell syntax in it as text", async () => {
  await using project = await fixWith("grep -q 42 answer.txt", "tests/it's $(exit 1) a_test.sh");
  assertEquals((await project.check({ cmd: "sh {files}" })).outcome, "pass");
});

test("--setup runs on each side before the tests", async () => {
  await using project = await fixWith("grep -q 42 built.txt");
  const report = await project.check({ cmd: "sh {files}", setup: "cp answer.txt built.txt" });
  assertEquals(report.outcome, "pass");
});

test("a failed --setup is an error that quotes its output", async () => {
  await using project = await fixWith("true");
  const checked = project.check({ cmd: "sh {files}", setup: "echo no compiler; exit 7" });
  await assertRejects(() => checked, RedgreenError, "no compiler");
});

test("a run that edits its inputs gives no result", async () => {
  await using project = await fixWith("grep -q 42 answer.txt || { echo 0 > answer.txt; exit 1; }");
  const report = await project.check({ cmd: "sh {files}" });
  assertEquals([report.tests[0]!.verdict, report.finding], ["did-not-run", "inconclusive"]);
});

test("{files} is the changed script, whatever its name, and not its neighbour", async () => {
  await using project = await Project.create({ "answer.txt": "41", "tests/test_old.sh": "true" }, {
    "answer.txt": "42",
    "tests/regress.sh": "grep -q 42 answer.txt",
  });
  assertEquals((await project.check({ cmd: "sh {files}" })).outcome, "pass");
  await project.commit({ "answer.txt": "43", "tox.ini": "" });
  assertEquals((await project.check({ cmd: "sh {files}" })).outcome, "no-tests");
});

test("a new script that starts the tests is not taken away with the fix", async () => {
  await using project = await fixWith("true");
  await project.commit({ "run.sh": "sh tests/answer_test.sh" });
  const { tests } = await project.check({ cmd: "sh run.sh", range: "HEAD~2..HEAD" });
  assertEquals(tests[0]!.verdict, "not-caught");
});

test("a file for our own output, or new settings, are no uncommitted work", async () => {
  await using project = await fixWith("grep -q 42 answer.txt");
  await project.write({
    "out.txt": "",
    "redgreen.json": '{ "cmd": "sh {files}", "require": "any" }',
  });
  const { outcome, reproduce } = await project.check({ require: "all" });
  assertEquals(outcome, "pass");
  assertStringIncludes(reproduce!, "--require all");
});
