// Someone has fixed a bug in their working tree, and names an untracked test. There is no manifest.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Project } from "../../support/project.ts";
import { PYTHON, testWith } from "../../support/toolchains.ts";

const tests = (counter: string) =>
  `import os, unittest
import shop

class BugTests(unittest.TestCase):
    def test_regression_observed(self):
        self.assertEqual(shop.total(10), 10)

    def test_not_demonstrated(self):
        self.assertEqual(shop.total(1), 1)

    def test_fix_fails(self):
        self.assertEqual(shop.total(10), 12)

    def test_inconclusive(self):
        self.assertEqual(1 / (11 - shop.total(10)), 1)

    def test_unstable(self):
        with open(${JSON.stringify(counter)}, "a") as runs:
            runs.write(".")
        self.assertEqual(os.path.getsize(runs.name) % 2, 0)
`;

const FINDINGS = [
  "regression_observed",
  "not_demonstrated",
  "fix_fails",
  "inconclusive",
  "unstable",
];

for (const [runner, joint] of [["unittest", "::"], ["pytest", "."]] as const) {
  testWith("python")(`${runner} gives each of the five findings`, async () => {
    await using project = await Project.create({
      "shop.py": "def total(n):\n    return n + n // 10\n",
    });
    await project.write({
      "shop.py": "def total(n):\n    return n\n",
      "tests/test_bug.py": tests(join(project.folder, "runs")),
    });
    for (const finding of FINDINGS) {
      const report = await project.check({
        python: PYTHON,
        base: "HEAD",
        // Each takes the other's spelling of a name. unittest is what detection gives.
        test: [`tests/test_bug.py::BugTests${joint}test_${finding}`],
        runner: runner === "pytest" ? [runner] : [],
        requireAssertion: true,
        repeat: finding === "unstable" ? 2 : 1,
      });
      assertEquals([report.finding, report.tests.map((each) => each.runner)], [finding, [runner]]);
    }
  });
}
