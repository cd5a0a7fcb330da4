import { assertEquals } from "@std/assert";
import { Suites } from "../../../src/change/suites.ts";
import type { Options } from "../../../src/model/options.ts";
import { filesOf } from "./syntax/files.ts";
import { ECOSYSTEMS } from "../../../src/ecosystems/all.ts";

const CASE = "import unittest\nclass TestA(unittest.TestCase):\n    def test_a(self): ...\n";

const DJANGO = { "app/manage.py": "import django" };

const SITUATIONS: [string, string, Record<string, string>, string][] = [
  ["a TestCase with no manifest", CASE, {}, "unittest in "],
  [
    "a TestCase with a mixin",
    "class TestMixin: ...\nclass A(TestMixin, TestCase): ...",
    {},
    "unittest in ",
  ],
  ["a bare function", "def test_a(): ...", {}, "pytest in "],
  ["a plain class that mocks", "from unittest import mock\nclass TestA: ...", {}, "pytest in "],
  ["a TestCase that imports pytest", `import pytest\n${CASE}`, {}, "pytest in "],
  ["a TestCase below a conftest.py", CASE, { "conftest.py": "" }, "pytest in "],
  ["pytest among the requirements", CASE, { "app/requirements.txt": "pytest>=8" }, "pytest in app"],
  ["pytest only in a comment", CASE, { "app/pyproject.toml": "# no pytest" }, "unittest in app"],
  [
    "Django beside an idle pytest",
    CASE,
    { ...DJANGO, "requirements.txt": "pytest" },
    "django in app",
  ],
  ["pytest-django", CASE, { ...DJANGO, "requirements.txt": "pytest-django" }, "pytest in app"],
  ["settings among the tests", CASE, { "app/tests/pytest.ini": "" }, "pytest in "],
];

for (const [situation, text, others, expected] of SITUATIONS) {
  Deno.test(`detects the runner of ${situation}`, async () => {
    const files = filesOf({ "app/tests/test_a.py": text, ...others });
    const options = { runner: [] } as unknown as Options;
    const suite = await new Suites(ECOSYSTEMS, files, options).of("app/tests/test_a.py");
    assertEquals(`${suite?.runner.name} in ${suite?.project}`, expected);
  });
}
