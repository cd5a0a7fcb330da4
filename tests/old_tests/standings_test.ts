// What stands in an old test's place decides whether its failure was hidden or meant.
import { assertEquals } from "@std/assert";
import { replacesRow } from "../../src/old_tests/inputs.ts";
import { Project, statuses } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";
import { PYTHON_FEES, SCRIPT_FEES, statusesAfter } from "./fees.ts";

const test = testWith("python");
const file = (...tests: string[]) => ({
  "test_fees.py": `import pytest\nfrom fees import fee\n\n${tests.join("\n\n")}\n`,
});
const def = (name: string, ...assertions: string[]) =>
  `def test_${name}():\n${assertions.map((each) => `    assert ${each}`).join("\n")}`;
const table = (name: string, rows: string) =>
  `@pytest.mark.parametrize("amount, due", [${rows}])\ndef test_${name}(amount, due):\n    assert fee(amount) == due`;

async function statusesBetween(before: string[], after: string[]) {
  await using project = await Project.create({ ...PYTHON_FEES.before, ...file(...before) });
  return await statusesAfter(project, { ...PYTHON_FEES.after, ...file(...after) }, {
    python: PYTHON,
  });
}

test("a new expectation is followed through a split, a merge and a move to or from a table", async () => {
  const found = await statusesBetween([
    def("split", "fee(0) == 0", "fee(100) == 10"),
    def("halved", "fee(1) == 0", "fee(110) == 11"),
    def("merged", "fee(2) == 0"),
    def("host", "fee(120) == 12"),
    def("tabled", "fee(3) == 0"),
    def("tabled_too", "fee(130) == 13"),
    table("rows", "(4, 0), (140, 14)"),
  ], [
    def("least", "fee(0) == 1"),
    def("tenth", "fee(100) == 10"),
    def("halved", "fee(110) == 11"),
    def("other_half", "fee(1) == 1"),
    def("host", "fee(120) == 12", "fee(2) == 1"),
    table("table", "(3, 1), (130, 13)"),
    table("rows", "(140, 14)"),
    def("former_row", "fee(4) == 1"),
  ]);
  assertEquals(found, {
    test_split: "updated/edited",
    test_halved: "updated/edited",
    test_merged: "updated/edited",
    test_tabled: "updated/edited",
    test_rows: "updated/edited",
  });
});

test("a test that catches the bug with another input excuses nothing", async () => {
  const found = await statusesBetween([
    def("expected", "fee(0) == 0"),
    def("shadowed", "fee(1) == 0"),
    def("partly_kept", "fee(2) == 0", "fee(100) == 10"),
    table("renamed", "(3, 0), (110, 11)"),
    def("hidden", "fee(4) == 0"),
  ], [
    `@pytest.mark.xfail\n${def("expected", "fee(0) == 0")}`,
    def("shadowed", "fee(1) == 0"),
    def("shadowed", "fee(120) == 12"),
    def("rest", "fee(100) == 10", "fee(8) == 1"),
    table("table", "(9, 1), (110, 11)"),
    def("hidden", "fee(4) == 0").replace("test_", "off_"),
  ]);
  assertEquals(found, {
    test_expected: "silenced/skipped",
    test_shadowed: "silenced/deselected",
    test_partly_kept: "silenced/deleted",
    test_renamed: "silenced/deleted",
    test_hidden: "silenced/deleted",
  });
});

test("a rewritten golden file is shown on both sides", async () => {
  await using project = await Project.create({
    ...PYTHON_FEES.before,
    "tests/data/free.golden": "0",
    "tests/test_fees.py": `from fees import fee\n\n${
      def("free", 'str(fee(0)) == open("tests/data/free.golden").read()')
    }\n`,
  }, { ...PYTHON_FEES.after, "tests/data/free.golden": "1" });
  const report = await project.check({ python: PYTHON, repeat: 1 });
  assertEquals(statuses(report), { test_free: "updated/snapshot" });
  assertEquals(report.oldTests[0].expectation, {
    file: "tests/data/free.golden",
    before: ["0"],
    after: ["1"],
  });
});

for (
  const [runner, title] of [["jest", "Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing"], [
    "vitest",
    "Vitest Snapshot v1",
  ]]
) {
  testWith("node")(
    `${runner}: an accepted snapshot is shown on both sides, and .only silences`,
    async () => {
      const fees = (code: string) => ({ "fees.js": `module.exports = ${code};\n` });
      const snapshot = (due: number) => ({
        "__snapshots__/fees.test.js.snap": `// ${title}\n\nexports[\`shown 1\`] = \`${due}\`;\n`,
      });
      const free =
        'const fee = require("./fees.js");\ntest("free", () => expect(fee(0)).toBe(0));\n';
      await using project = await Project.create({
        "package.json": JSON.stringify({
          scripts: { test: runner === "jest" ? runner : "vitest --globals" },
        }),
        ...fees(SCRIPT_FEES.before),
        ...snapshot(0),
        "fees.test.js":
          'const fee = require("./fees.js");\ntest("shown", () => expect(fee(1)).toMatchSnapshot());\n',
        "free.test.js": free,
      }, {
        ...fees(SCRIPT_FEES.after),
        ...snapshot(1),
        "free.test.js": `${free}test.only("small", () => expect(fee(5)).toBe(1));\n`,
      });
      await project.link("node_modules", NODE_MODULES);
      const report = await project.check({ repeat: 1 });
      assertEquals(statuses(report), { shown: "updated/snapshot", free: "silenced/deselected" });
      const { before, after } = report.oldTests.find(({ name }) => name === "shown").expectation;
      assertEquals([before, after], [["0"], ["1"]]);
    },
  );
}

testWith("sh")("a command of the user's has old tests too", async ({ step }) => {
  const run = `{ echo '<testsuite>'
while IFS=: read -r title amount due; do
  [ "$(sh fee.sh "$amount")" = "$due" ] && failure= || failure='<failure message="wrong"/>'
  echo "<testcase file='a_test.sh' name='$title'>$failure</testcase>"
done < a_test.sh
echo '</testsuite>'; } > out.xml
! grep -q failure out.xml`;
  await using project = await Project.create({
    "run.sh": run,
    "fee.sh": "echo $(($1 / 10))\n",
    "a_test.sh": "free:0:0\nupdated:1:0\ntenth:200:20\n",
  });
  const fix = (tests: string) => ({
    "fee.sh": "echo $(($1 < 10 ? 1 : $1 / 10))\n",
    "a_test.sh": tests,
  });

  await step("--junit names each", async () => {
    assertEquals(
      await statusesAfter(project, fix("updated:1:1\ntenth:200:20\n"), {
        cmd: "sh run.sh",
        junit: "out.xml",
      }),
      { free: "silenced/deleted", updated: "updated/edited" },
    );
  });

  await step("a bare --cmd is one test", async () => {
    const found = await statusesAfter(project, fix("tenth:200:20\n"), { cmd: "sh run.sh" });
    assertEquals(Object.values(found), ["silenced/edited"]);
  });
});

Deno.test("a row whose input becomes a raw string is still that row", () => {
  const withInput = (input: string) => replacesRow([String.raw`"a\\b"`, "1"], [input, "2"]);
  assertEquals(["`a\\b`", 'r"a\\b"', '"ab"', "`a\\\\b`"].map(withInput), [
    true,
    true,
    false,
    false,
  ]);
});
