import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { RedgreenError } from "../../../main.ts";
import { Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";

testWith("maven")("--junit judges each changed test of a Maven project", async () => {
  await using project = await Project.fromFixture("maven-junit5");
  const before = await snapshotOf(project.root);
  const report = await project.check({
    cmd: "mvn -B -q test -DforkCount=0",
    junit: "target/surefire-reports/*.xml",
  });
  assertEquals(verdicts(report), {
    "PriceTest::rows": "caught/assertion",
    "PriceTest::asserts": "caught/assertion",
    "PriceTest::misses": "not-caught",
    "PriceTest::usesNewMethod": "needs-build",
    "PriceTest::skipped": "did-not-run",
    "PriceTest::WhenEmpty::doesNotThrow": "caught/exception",
  });
  assertEquals(report.tests[0].cases.map(({ name, verdict }) => `${name} ${verdict}`), [
    "PriceTest::rows[2] caught",
    "PriceTest::rows[3] not-caught",
  ]);
  assertStringIncludes(report.tests[3].reason, "cannot find symbol: method twice(int)");
  assertEquals(await snapshotOf(project.root), before);
});

const test = testWith("sh");

/** Each line of the test file is a title, and a command that prints what its `<testcase>` holds. */
const RUNNER = `{ echo '<testsuite>'
while IFS=: read -r title command; do
  echo "<testcase file='a_test.sh' name='$title'>$(eval "$command")</testcase>"
done < a_test.sh
echo '</testsuite>'; } > out.xml`;
const onBug = (xml) => `grep -q fixed code.txt || echo '${xml}'`;
const settings = { cmd: "sh run.sh", junit: "out.xml" };

function projectWith(lines, base = {}) {
  return Project.create(
    { "run.sh": RUNNER, "code.txt": "bug", "a_test.sh": "old:true\n", ...base },
    { "code.txt": "fixed", "a_test.sh": `${lines.join("\n")}\n` },
  );
}

test("--junit takes the tests that are new by name for changed, in any language", async () => {
  await using project = await projectWith([
    "old:true",
    `catches:${onBug("<failure/>")}`,
    `flaky without:${onBug("<flakyFailure/>")}`,
    "flaky with:grep -q fixed code.txt && echo '<flakyError/>' || echo '<failure/>'",
    `row #0:${onBug("<failure/>")}`,
  ]);
  const { tests } = await project.check(settings);
  assertEquals(tests.map(({ name, role, verdict }) => `${name}: ${role} ${verdict}`), [
    "old: context not-caught",
    "catches: changed caught",
    "flaky without: changed unstable",
    "flaky with: changed unstable",
    "row #0: changed caught",
  ]);
});

test("--junit judges all numbered rows, as an inserted one shifts the rest", async () => {
  const row = (number, command = "true") => `rows[${number}]:${command}`;
  await using project = await projectWith([row(1, onBug("<failure/>")), row(2)], {
    "a_test.sh": `${row(1)}\n`,
  });
  assertEquals(verdicts(await project.check(settings)), { rows: "caught/assertion" });
});

test("--junit never reads a report that the run did not write", async () => {
  const stale = "<testcase file='a_test.sh' name='new'><failure/></testcase>";
  await using project = await projectWith(["new:true"], { "old.xml": stale });
  await Deno.writeTextFile(`${project.folder}/outside.xml`, stale);
  for (const junit of ["*.xml", `${project.folder}/outside.xml`]) {
    const check = project.check({ cmd: "true", junit });
    await assertRejects(() => check, RedgreenError, `wrote no file that matches ${junit}`);
  }
  const cmd = "grep -q fixed code.txt && sh run.sh";
  assertEquals(verdicts(await project.check({ cmd, junit: "*.xml" })), { new: "did-not-run" });
});

test("--junit names a malformed report", async () => {
  await using project = await projectWith(["new:echo '<open>'"]);
  const check = project.check(settings);
  await assertRejects(() => check, RedgreenError, "Cannot read out.xml: it is not well-formed XML");
  await project.commit({ "a_test.sh": `new:${onBug("<open>")}\n` });
  const { tests: [{ verdict, reason }] } = await project.check({ ...settings, base: "HEAD~2" });
  assertEquals(verdict, "did-not-run");
  assertStringIncludes(reason, "out.xml: it is not well-formed XML");
});
