// The options that make a verdict evidence, as someone uses them on a fix in their working tree.
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import type { Settings } from "../../main.ts";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { finish, Project, verdicts } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const BUGGY = "def size(number):\n    return number\n\ndef label(item):\n    return item.name\n";
const FIXED = BUGGY.replace("return number", "return abs(number)")
  .replace("item.name", "item and item.name");

/** `counter` lies outside the workspaces, so that one run can tell the next that it happened. */
const testsWith = (counter: string) => `
import pathlib
import unittest

from calc import label, size


class BugTests(unittest.TestCase):
    def test_case(self):
        self.assertEqual(size(-2), 2)

    def test_misses(self):
        self.assertEqual(size(2), 2)

    def test_wrong(self):
        self.assertEqual(size(-2), -2)

    def test_flaky(self):
        counter = pathlib.Path(${JSON.stringify(counter)})
        if size(-2) < 0 and not counter.exists():
            counter.touch()
            self.fail("only once")

    def test_edits(self):
        pathlib.Path("data.txt").unlink()
        self.assertEqual(size(-2), 2)


class Weak(unittest.TestCase):
    def test_raises(self):
        self.assertIsNone(label(None))

    @unittest.skipIf(size(-2) < 0, "not yet")
    def test_skipped(self):
        self.assertEqual(size(-2), 2)

    @unittest.expectedFailure
    def test_unexpected_pass(self):
        self.assertEqual(size(-2), 2)

    @unittest.expectedFailure
    def test_expected_failure(self):
        self.assertEqual(size(-2), -2)
`;

async function uncommittedFix() {
  const project = await Project.create({ "calc.py": BUGGY, "data.txt": "input\n" });
  const tests = testsWith(join(project.folder, "counter"));
  await project.write({ "calc.py": FIXED, "tests/test_bug.py": tests });
  return project;
}

for (const runner of ["unittest", "pytest"]) {
  testWith("python")(
    `each finding under ${runner}, with evidence that verifies`,
    async ({ step }) => {
      await using project = await uncommittedFix();
      const check = async (selector: string, settings: Settings = {}) => {
        const out = join(project.folder, selector);
        const test = [`tests/test_bug.py::${selector}`];
        const common = { base: "HEAD", runner: [runner], python: PYTHON, repeat: 1 };
        const report = await project.check({ ...common, test, out, ...settings });
        assertEquals((await verifyEvidence(out)).flaws, []);
        return report;
      };
      const findings = {
        "BugTests.test_case": ["regression_observed", "pass"],
        "BugTests::test_misses": ["not_demonstrated", "fail"],
        "test_wrong": ["fix_fails", "fail"],
      };

      for (const [selector, expected] of Object.entries(findings)) {
        await step(expected[0]!, async () => {
          const { finding, outcome, tests } = await check(selector, { requireAssertion: true });
          assertEquals([finding, outcome, tests.length], [...expected, 1]);
        });
      }

      await step("unstable, where the repeats disagree", async () => {
        const { finding, tests } = await check("test_flaky", { repeat: 2 });
        assertEquals(finding, "unstable");
        assertMatch(tests[0]!.reason, /without the fix disagree: failed.*then passed/);
      });

      await step("inconclusive, naming the run, the test and the exception", async () => {
        const report = await check("Weak", { requireAssertion: true });
        assertEquals([report.finding, report.outcome], ["inconclusive", "fail"]);
        assertEquals(Object.values(verdicts(report)), Array(4).fill("did-not-run"));
        assertMatch(report.summary, /test_raises: without the fix.*AttributeError/);
      });

      await step("inconclusive, where a run deletes a file that it was given", async () => {
        const { finding, tests } = await check("test_edits");
        assertEquals([finding, tests[0]!.verdict], ["inconclusive", "did-not-run"]);
        assertStringIncludes(tests[0]!.reason, "changed its own inputs: data.txt");
      });
    },
  );
}

testWith("python")("the manual's command works from outside the project", async () => {
  await using project = await uncommittedFix();
  const tests = await Deno.readTextFile(project.path("tests/test_bug.py"));
  await project.write({ "tests/test_bug.py": tests.slice(0, tests.indexOf("def test_wrong")) });
  const cwd = join(project.folder, "elsewhere");
  await Deno.mkdir(cwd);
  const line =
    "check --repo ../project --base HEAD --test tests/test_bug.py --out ../evidence/run-001";
  const { code, stderr } = await finish(project.start(line.split(" "), { cwd }));
  assertEquals(code, 0, stderr);
  const { report } = await verifyEvidence(join(project.folder, "evidence", "run-001"));
  assertEquals(verdicts(report!), {
    "BugTests::test_case": "caught/assertion",
    "BugTests::test_misses": "not-caught",
  });
});

testWith("sh")("--exact-base compares with the base itself", async () => {
  await using project = await Project.create({ "answer.txt": "41\n" });
  await project.git("checkout", "-qb", "other");
  const other = await project.commit({ "answer.txt": "42\n", "other.txt": "" });
  await project.git("checkout", "-q", "main");
  await project.write({ "answer.txt": "42\n", "tests/a_test.sh": "grep -q 42 answer.txt" });
  const settings = { base: "other", cmd: "sh {files}" };
  assertEquals((await project.check(settings)).finding, "regression_observed");
  const { finding, change } = await project.check({ ...settings, exactBase: true });
  assertEquals([finding, change!.base], ["not_demonstrated", other]);
});

testWith("sh")("each repeat gets a restored workspace", async () => {
  await using project = await Project.create({ "answer.txt": "41\n" }, {
    "answer.txt": "42\n",
    "tests/a_test.sh": "mkdir left-behind && grep -q 42 answer.txt",
  });
  const { finding } = await project.check({ cmd: "sh {files}", repeat: 3 });
  assertEquals(finding, "regression_observed");
});

testWith("sh")("a change to tests alone shows no regression, even with --test", async () => {
  await using project = await Project.create({ "tests/a_test.sh": "false" });
  await project.write({ "tests/a_test.sh": "true" });
  const report = await project.check({
    base: "HEAD",
    cmd: "sh {files}",
    test: ["tests/a_test.sh"],
  });
  assertEquals([report.outcome, report.finding], ["nothing", null]);
});
