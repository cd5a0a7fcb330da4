import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { installPython, pythonIn } from "../../../scripts/tools.ts";
import type { Report } from "../../../src/model/report.ts";
import { Project, ROOT, verdicts } from "../../support/project.ts";
import { PYTHON, testWith } from "../../support/toolchains.ts";

const test = testWith("python");

function casesOf({ tests }: Report, name: string): string[] {
  return tests.find((each) => each.name === name)!.cases.map((each) =>
    `${each.name.slice(name.length)} ${each.verdict}`.trim()
  );
}

test("pytest under uv reports every kind of outcome, whatever the addopts", async () => {
  // Apart from the pinned pytest, as these plug-ins slow every start of it.
  await installPython("pytest-plugins", join(ROOT, "tests", "ecosystems", "python", "plugins.txt"));
  await using project = await Project.fromFixture("pytest-outcomes");
  const report = await project.check({
    python: pythonIn("pytest-plugins"),
    exec: "uv run --offline --no-cache pytest",
  });
  assertEquals(verdicts(report), {
    test_below_unimportable_conftest: "not-caught",
    test_skipped_with_its_file: "did-not-run",
    test_raises: "caught/assertion",
    test_new_keyword_through_a_wrapper: "needs-build",
    test_new_positional: "needs-build",
    test_patches_new_name: "needs-build",
    test_imports_new_name: "needs-build",
    test_attribute_of_none: "caught/exception",
    test_attribute_that_the_code_misses: "caught/exception",
    test_teardown: "caught/assertion",
    test_expected_failure: "did-not-run",
    test_unexpected_pass: "did-not-run",
    test_deselected: "did-not-run",
    test_passes_when_retried: "unstable",
    test_subtests: "caught/assertion",
    test_needs_the_new_filter: "not-caught",
    test_mocks_what_an_import_uses: "not-caught",
    test_shifted_ids: "caught/assertion",
    test_new_import: "needs-build",
  });
  assertEquals(casesOf(report, "test_subtests"), ["(n=1) not-caught", "(n=10) caught"]);
  assertEquals(casesOf(report, "test_shifted_ids"), ["[order1-1] caught", "[order1-2] caught"]);
  const reasons = Object.fromEntries(report.tests.map(({ name, reason }) => [name, reason]));
  assertEquals(reasons.test_teardown, "assert 11 == 10");
  assertEquals(
    reasons.test_new_import,
    "ImportError: cannot import name 'discount' from 'shop' (shop.py)",
  );
});

for (const runner of ["unittest", "pytest"]) {
  test(`${runner} reports every kind of outcome of a TestCase`, async () => {
    await using project = await Project.fromFixture("unittest-outcomes");
    const report = await project.check({ python: PYTHON, runner: [runner] });
    assertEquals(verdicts(report), {
      "LargeOrderTests::test_inherited": "caught/assertion",
      "SetUpTests::test_after_class_set_up": "caught/exception",
      "OutcomeTests::test_expected_failure": "did-not-run",
      "OutcomeTests::test_unexpected_pass": "did-not-run",
      "OutcomeTests::test_nested_subtests": "caught/assertion",
      "OutcomeTests::test_runs_tests_of_its_own": "not-caught",
      "RowTests::test_counted_rows": "caught/assertion",
      "ImportTests::test_new_import": "needs-build",
    });
    assertEquals(casesOf(report, "OutcomeTests::test_nested_subtests"), [
      "[totals] (n=1) not-caught",
      "[totals] (n=10) caught",
    ]);
    assertEquals(casesOf(report, "RowTests::test_counted_rows"), ["(i=1) caught"]);
  });
}
