import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { Project, verdicts } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const test = testWith("python");

const OLD = `import os
def items(): return [1, 0]
def first(): raise ValueError
def stop(n): n == 2 and os._exit(1)
`;
const NEW = "def items(): return [1]\ndef first(): pass\ndef stop(n): pass\ndef added(): pass\n";
const TESTS = (log: string) =>
  `import unittest, shop
open(${JSON.stringify(log)}, "a").write("x")
class T(unittest.TestCase):
    def test_only_old_code_makes_the_subtest(self):
        for n in shop.items():
            with self.subTest(n=n): self.assertGreater(n, 0)
    def test_parent_fails_first(self):
        shop.first()
        with self.subTest(n=1): pass
    def test_parent_needs_new_code(self):
        shop.added()
        with self.subTest(n=1): pass
    def test_subtest_crashes(self):
        for n in range(8):
            with self.subTest(n=n): shop.stop(n)
`;

test("a test is judged although its subtests differ between the sides", async () => {
  await using project = await Project.create({ "shop.py": OLD });
  const log = join(project.folder, "runs");
  await project.commit({ "shop.py": NEW, "test_shop.py": TESTS(log) });
  assertEquals(verdicts(await project.check({ python: PYTHON, test: ["test_shop.py"] })), {
    "T::test_only_old_code_makes_the_subtest": "caught/assertion",
    "T::test_parent_fails_first": "caught/exception",
    "T::test_parent_needs_new_code": "needs-build",
    "T::test_subtest_crashes": "caught/crash",
  });
  // Green, red, the crash alone, its control, and the unreported rest. Subtests are not bisected.
  assertEquals(await Deno.readTextFile(log), "xxxxx");
});

Deno.test("--exec says which runner it starts", async () => {
  await using project = await Project.create({ "shop.py": OLD }, {
    "shop.py": NEW,
    "test_shop.py": TESTS(""),
  });
  const { stdout } = await project.run("plan", "--exec", "uv run pytest", "--format", "json");
  assertEquals(JSON.parse(stdout).commands[0].runner, "pytest");
});

test("cases that are named after the code under test are still judged", async () => {
  await using project = await Project.create({ "calc.py": "LIMIT = 10\n\n\nKINDS = [1, 0]\n" }, {
    "calc.py": "LIMIT = 20\n\n\nKINDS = [1]\n",
    "test_calc.py": `import calc, pytest
@pytest.mark.parametrize("n", [calc.LIMIT])
def test_renamed(n): assert n == 20
@pytest.mark.parametrize("n", calc.KINDS)
def test_one_more(n): assert n
`,
  });
  const out = join(project.folder, "evidence");
  const report = await project.check({ python: PYTHON, hunks: true, out, repeat: 1 });
  assertEquals(verdicts(report), {
    test_renamed: "caught/assertion",
    test_one_more: "caught/assertion",
  });
  assertEquals(report.hunks.map(({ guardedBy }) => guardedBy), [["test_renamed"], [
    "test_one_more",
  ]]);
  assertEquals((await verifyEvidence(out)).flaws, []);
});

test("an old row counts where a helper changed beside the table, and it fails", async () => {
  const tests = (first: number, rows: string) =>
    `import calc, pytest\ndef want(n): return ${first} if n == 1 else n
@pytest.mark.parametrize("n", [${rows}])\ndef test_f(n): assert calc.f(n) == want(n)\n`;
  await using project = await Project.create(
    { "calc.py": "def f(n): return n", "test_calc.py": tests(1, "1, 2") },
    { "calc.py": "def f(n): return 0 if n == 1 else n", "test_calc.py": tests(0, "1, 2, 3") },
  );
  const { cases } = (await project.check({ python: PYTHON })).tests[0]!;
  assertEquals(cases.map(({ name, verdict }) => `${name} ${verdict}`), [
    "test_f[1] caught",
    "test_f[3] not-caught",
  ]);
});
