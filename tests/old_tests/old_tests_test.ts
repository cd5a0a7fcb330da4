// What a change takes away from the tests is run on the new code.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { Project, statuses } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const test = testWith("python");
const BEFORE = { "fees.py": "def fee(amount):\n    return amount // 10\n" };
const AFTER = { "fees.py": "def fee(amount):\n    return max(amount // 10, 1)\n" };
const tests = (...bodies: string[]) => ({
  "test_fees.py": `import pytest\nfrom fees import *\n\n${bodies.join("\n\n")}\n`,
});
const def = (name: string, assertion: string) => `def test_${name}():\n    assert ${assertion}`;
const table = (rows: string) =>
  `@pytest.mark.parametrize("amount, due", [${rows}])\ndef test_rows(amount, due):\n    assert fee(amount) == due`;
const CATCH = def("small", "fee(5) == 1");

test("each old test gets the status that its results call for", async ({ step }) => {
  await using project = await Project.create({
    "fees.py": `${BEFORE["fees.py"]}\ndef flat():\n    return 3\n`,
    ...tests(
      def("deleted", "fee(0) == 0"),
      def("skipped", "fee(1) == 0"),
      def("loosened", "fee(2) == 0"),
      def("updated", "fee(3) == 0"),
      def("is_free", "fee(4) == 0"),
      def("flat", "flat() == 3"),
      def("needless", "fee(50) == 5"),
      def("tidied", "fee(60) == 6"),
      def("never_passed", "fee(70) == 0"),
      table("(6, 0), (7, 0), (80, 8)"),
    ),
  }, {
    ...AFTER,
    ...tests(
      `@pytest.mark.skip\n${def("skipped", "fee(1) == 0")}`,
      def("loosened", "fee(2) >= 0"),
      def("updated", "fee(3) == 1"),
      def("pays_one", "fee(4) == 1"),
      def("tidied", "6 == fee(60)"),
      table("(7, 1), (80, 8)"),
    ),
  });
  const out = join(project.folder, "evidence");
  const report = await project.check({ python: PYTHON, require: "any", out, repeat: 1 });
  const named = (name: string) => report.oldTests.find((each) => each.name === name);

  await step("by its failure, and by what stands in its place", () => {
    assertEquals(statuses(report), {
      test_deleted: "silenced/deleted",
      test_skipped: "silenced/skipped",
      test_loosened: "silenced/edited",
      test_updated: "updated/edited",
      test_is_free: "updated/edited",
      test_flat: "obsolete/deleted",
      test_needless: "dropped/deleted",
      test_never_passed: "did-not-run/deleted",
      test_rows: "silenced/deleted",
    });
    assertEquals(named("test_rows").cases, ["test_rows[6-0]"]);
  });

  await step("an updated one shows both expectations", () => {
    assertEquals(named("test_updated").expectation, {
      file: "test_fees.py",
      before: ["    assert fee(3) == 0"],
      after: ["    assert fee(3) == 1"],
    });
  });

  await step("by default nothing blocks, and the evidence bears it out", async () => {
    assertEquals(report.outcome, "pass");
    assertEquals((await verifyEvidence(out)).flaws, []);
  });
});

test("under block a silenced test fails the gate, unless a trailer names it", async () => {
  await using project = await Project.create({ ...BEFORE, ...tests(def("free", "fee(0) == 0")) }, {
    ...AFTER,
    ...tests(CATCH),
  });
  const settings = { python: PYTHON, oldTests: "block" } as const;
  assertEquals((await project.check(settings)).outcome, "fail");
  await project.git("commit", "--amend", "-m", "Charge at least 1\n\nRedgreen-Allow: test_free");
  const { outcome, oldTests, summary } = await project.check(settings);
  assertEquals([outcome, oldTests[0].allowed], ["pass", true]);
  assertStringIncludes(summary, "allowed by a trailer");
});

test("a helper that checks less silences the tests that use it", async () => {
  const helper = (check: string) => ({
    "tests/helpers.py": `def same(a, b):\n    assert ${check}\n`,
  });
  await using project = await Project.create({
    ...BEFORE,
    ...helper("a == b"),
    "tests/test_a.py":
      "from fees import fee\nfrom helpers import same\n\ndef test_free():\n    same(fee(0), 0)\n",
  }, { ...AFTER, ...helper("a >= b"), ...tests(CATCH) });
  assertEquals(statuses(await project.check({ python: PYTHON })), { test_free: "silenced/helper" });
});

test("a change that only adds tests costs no further run", async () => {
  const old = def("tenth", "fee(200) == 20");
  await using project = await Project.create({ ...BEFORE, ...tests(old, table("(80, 8)")) }, {
    ...AFTER,
    ...tests(old, table("(80, 8), (5, 1)"), CATCH),
    "conftest.py": "import pytest\n\n@pytest.fixture\ndef spare():\n    return 1\n",
  });
  const out = join(project.folder, "evidence");
  await project.check({ python: PYTHON, out, repeat: 1 });
  const { runs } = JSON.parse(await Deno.readTextFile(join(out, "evidence.json")));
  assertEquals(runs, ["001-green", "002-red"]);
});

test("a guard comment excuses neither a skip nor a loosened test", async () => {
  const guard = "# redgreen: guard\n";
  await using project = await Project.create({
    ...BEFORE,
    ...tests(def("a", "fee(0) == 0"), def("b", "fee(20) == 2")),
  }, {
    ...AFTER,
    ...tests(
      guard + def("a", "fee(0) >= 0"),
      `${guard}@pytest.mark.skip\n${def("b", "fee(20) == 2")}`,
      guard + def("c", "fee(30) == 3"),
      CATCH,
    ),
  });
  const report = await project.check({ python: PYTHON });
  assertEquals(report.tests.filter(({ blocks }) => blocks).map(({ name }) => name), [
    "test_a",
    "test_b",
  ]);
  assertEquals(report.advice.includes("guard"), false);
});

test("a test that checks less is weakened, unless another still kills its mutants", async () => {
  const strict = def("tenth", "fee(200) == 20");
  const loose = def("tenth", "fee(200) is not None");
  await using project = await Project.create({ ...BEFORE, ...tests(strict) }, tests(loose));
  const out = join(project.folder, "evidence");
  const settings = { python: PYTHON, oldTests: "block", mutate: true } as const;
  const report = await project.check({ ...settings, out, repeat: 1 });
  assertEquals([report.outcome, statuses(report)], ["fail", { test_tenth: "weakened/edited" }]);
  assertEquals(report.oldTests[0].mutant.file, "fees.py");
  assertEquals((await verifyEvidence(out)).flaws, []);

  await project.commit({
    "test_other.py": `from fees import fee\n\n${def("other", "fee(100) == 10")}\n`,
  });
  const { outcome, oldTests } = await project.check({ ...settings, range: "HEAD~2..HEAD" });
  assertEquals([outcome, oldTests], ["nothing", []]);
});

test("--require useful lets through a test that pins an edge, and an old skip", async () => {
  const skipped = (amount: number) =>
    `@pytest.mark.skipif(True, reason="elsewhere")\n${def("far", `fee(${amount})`)}`;
  await using project = await Project.create({ ...BEFORE, ...tests(skipped(10)) }, {
    "fees.py":
      "def fee(amount):\n    if 0 < amount < 10:\n        return 1\n    return amount // 10\n",
    ...tests(
      skipped(20),
      CATCH,
      def("free", "fee(0) == 0"),
      def("nought", "not fee(0)"),
      def("exists", "fee"),
    ),
  });
  const out = join(project.folder, "evidence");
  const report = await project.check({ python: PYTHON, require: "useful", out, repeat: 1 });
  assertEquals(report.tests.filter(({ blocks }) => blocks).map(({ name }) => name), [
    "test_exists",
  ]);
  assertEquals(report.tests.find(({ name }) => name === "test_free").notices.mutant.line, 2);
  assertEquals((await verifyEvidence(out)).flaws, []);
});

test("--require useful lets through a test that only follows its helper's new parameter", async () => {
  const helper = (more: string) => `def exists(name${more}):\n    return name in globals()`;
  await using project = await Project.create({
    ...BEFORE,
    ...tests(helper(""), def("adapted", 'exists("fee")'), def("rewritten", 'exists("fee")')),
  }, {
    ...AFTER,
    ...tests(
      helper(", scope"),
      def("adapted", 'exists("fee", globals())'),
      def("rewritten", 'exists("pytest", globals())'),
      CATCH,
    ),
  });
  const report = await project.check({ python: PYTHON, require: "useful", repeat: 1 });
  assertEquals(report.tests.filter(({ blocks }) => blocks).map(({ name }) => name), [
    "test_rewritten",
  ]);
});

test("--refactor passes only while the base's tests do", async () => {
  const rate = (rate: number) => ({
    "fees.py": `RATE = ${rate}\n\ndef fee(amount):\n    return amount // RATE\n`,
  });
  await using project = await Project.create({
    ...BEFORE,
    ...tests(def("tenth", "fee(200) == 20")),
  }, rate(10));
  const outcomeOf = async (folder: string) => {
    const out = join(project.folder, folder);
    const { outcome } = await project.check({ python: PYTHON, refactor: true, out, repeat: 1 });
    assertEquals((await verifyEvidence(out)).flaws, []);
    return outcome;
  };
  assertEquals(await outcomeOf("same"), "pass");
  await project.write(rate(20));
  assertEquals(await outcomeOf("broken"), "fail");
  await project.write(tests(def("tenth", "fee(200) == 10")));
  assertEquals(await outcomeOf("adapted"), "fail");
});

test("a new feature's tests are not said to catch a bug", async () => {
  await using project = await Project.create(BEFORE, { ...AFTER, ...tests(CATCH) });
  await project.git("commit", "--amend", "-m", "feat: charge a minimum");
  assertEquals(
    (await project.check({ python: PYTHON })).summary,
    "1 test fails without the new code.",
  );
});

test("a flaky test that is taken out is not called silenced", async () => {
  await using project = await Project.create(BEFORE);
  const counter = JSON.stringify(join(project.folder, "runs"));
  const failsOnce = `def test_flaky():
    with open(${counter}, "a") as runs:
        runs.write("x")
        assert runs.tell() > 1`;
  await project.commit(tests(failsOnce, def("free", "fee(0) == 0")));
  await project.commit({ ...AFTER, ...tests(CATCH) });
  assertEquals(statuses(await project.check({ python: PYTHON })), {
    test_flaky: "did-not-run/deleted",
    test_free: "silenced/deleted",
  });
});
