// An old test that still stands, but that the project's test command no longer runs.
import { assertEquals } from "@std/assert";
import { type FileMap, Project } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";
import { PYTHON_FEES, SCRIPT_FEES, statusesAfter } from "./fees.ts";

const DESELECTED = "silenced/deselected";

testWith("python")("pytest's settings and hooks deselect", async ({ step }) => {
  const free =
    "import pytest\nfrom fees import fee\n\n@pytest.mark.old\ndef test_free():\n    assert fee(0) == 0\n";
  await using project = await Project.create({
    ...PYTHON_FEES.before,
    "pytest.ini": "[pytest]\n",
    "tests/test_free.py": free,
    "tests/test_unloadable.py": "import not_installed\n",
    "tests/more/test_tenth.py":
      "from fees import fee\n\ndef test_tenth():\n    assert fee(200) == 20\n",
  });
  const ini = (line: string) => ({ "pytest.ini": `[pytest]\n${line}\n` });
  const ways: Record<string, FileMap> = {
    "-k": ini("addopts = -k 'not free'"),
    "-m": ini("addopts = -m 'not old'"),
    "--deselect": ini("addopts = --deselect tests/test_free.py::test_free"),
    "--ignore": ini("addopts = --ignore tests/test_free.py"),
    testpaths: ini("testpaths = tests/more"),
    python_files: ini("python_files = test_t*.py"),
    "pyproject.toml": {
      "pytest.ini": null,
      "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-k tenth"\n',
    },
    collect_ignore: { "tests/conftest.py": 'collect_ignore = ["test_free.py"]\n' },
    pytest_collection_modifyitems: {
      "conftest.py":
        'def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "free" not in i.name]\n',
    },
    "a new name for the file": { "tests/test_free.py": null, "tests/free_checks.py": free },
  };
  for (const [name, files] of Object.entries(ways)) {
    await step(name, async () => {
      const found = await statusesAfter(project, { ...PYTHON_FEES.after, ...files }, {
        python: PYTHON,
      });
      assertEquals(found, { test_free: DESELECTED });
    });
  }
  await step("settings that leave out nothing", async () => {
    const files = {
      ...ini("python_files = test_*.py *_checks.py"),
      ...ways["a new name for the file"],
    };
    assertEquals(await statusesAfter(project, files, { python: PYTHON }), {});
  });
});

testWith("python")("unittest finds no file that is renamed out of its pattern", async () => {
  const free =
    "import unittest\nfrom fees import fee\n\nclass Fees(unittest.TestCase):\n    def test_free(self):\n        self.assertEqual(fee(0), 0)\n";
  await using project = await Project.create({ ...PYTHON_FEES.before, "test_free.py": free });
  const files = { ...PYTHON_FEES.after, "test_free.py": null, "free_test.py": free };
  assertEquals(await statusesAfter(project, files, { python: PYTHON, runner: ["unittest"] }), {
    "Fees::test_free": DESELECTED,
  });
});

const json = (path: string, value: object) => ({ [path]: JSON.stringify(value) });
const scripts = (scripts: object) => json("package.json", { scripts });
const script = (test: string) => scripts({ test });
const REQUIRE = 'const assert = require("node:assert");\nconst fee = require("../fees.js");\n';
const IMPORT = 'import assert from "node:assert";\nimport fee from "../fees.js";\n';
const TENTH = '("tenth", () => assert.equal(fee(200), 20));\n';
const vitestConfig = (test: object) => ({
  "vitest.config.mjs": `export default ${JSON.stringify({ test })};`,
});

interface Runner {
  start: string;
  manifest: FileMap;
  ways: Record<string, FileMap>;
  honest: FileMap;
}

const RUNNERS: Record<string, Runner> = {
  jest: {
    start: `${REQUIRE}test`,
    manifest: script("jest"),
    ways: {
      testPathIgnorePatterns: json("jest.config.json", { testPathIgnorePatterns: ["free"] }),
      "a name pattern": script("jest --maxWorkers 2 -t tenth"),
      "a script that passes on a path": scripts({ test: "npm run unit -- tenth", unit: "jest" }),
    },
    honest: scripts({
      test: "npm run test:a && npm run test:b",
      "test:a": "jest test/f*.js",
      "test:b": "jest tenth",
    }),
  },
  vitest: {
    start: `${IMPORT}import { test } from "vitest";\ntest`,
    manifest: script("vitest"),
    ways: {
      exclude: vitestConfig({ exclude: ["**/free.*"] }),
      testNamePattern: vitestConfig({ testNamePattern: "tenth" }),
      "a path in the script": script("vitest run tenth"),
    },
    honest: script("vitest run --reporter verbose"),
  },
  mocha: {
    start: `${REQUIRE}it`,
    manifest: script("mocha"),
    ways: {
      spec: json(".mocharc.json", { spec: "test/tenth.test.js" }),
      ignore: json(".mocharc.json", { ignore: "test/free.test.js" }),
      grep: script("mocha --grep free --invert"),
      ".only in another file": { "test/tenth.test.js": `${REQUIRE}it.only${TENTH}` },
    },
    honest: script("mocha --reporter dot 'test/**/*.js'"),
  },
  node: {
    start: `${REQUIRE}const { test } = require("node:test");\ntest`,
    manifest: script("node --test"),
    ways: {
      "a glob in the script": script("node --test test/t*.js"),
      "a name pattern": script("node --test-name-pattern=tenth --test"),
    },
    honest: script("node --test test/*.js"),
  },
  deno: {
    start: `${IMPORT}Deno.test`,
    manifest: json("deno.json", {}),
    ways: {
      exclude: json("deno.json", { test: { exclude: ["test/free.test.js"] } }),
      "a filter in the task": json("deno.json", { tasks: { test: "deno test -A --filter tenth" } }),
    },
    honest: json("deno.json", { tasks: { test: "deno test -A test/" } }),
  },
};

for (const [runner, { start, manifest, ways, honest }] of Object.entries(RUNNERS)) {
  testWith("node")(`${runner}'s settings deselect`, async ({ step }) => {
    const fees = (code: string) => ({
      "fees.js": `${start.startsWith("import") ? "export default" : "module.exports ="} ${code};\n`,
    });
    await using project = await Project.create({
      ...manifest,
      ...fees(SCRIPT_FEES.before),
      "test/free.test.js": `${start}("free", () => assert.equal(fee(0), 0));\n`,
      "test/tenth.test.js": start + TENTH,
    });
    if (runner !== "deno") await project.link("node_modules", NODE_MODULES);
    for (const [name, files] of Object.entries(ways)) {
      await step(name, async () => {
        assertEquals(await statusesAfter(project, { ...fees(SCRIPT_FEES.after), ...files }), {
          free: DESELECTED,
        });
      });
    }
    await step("a script that leaves out nothing", async () => {
      assertEquals(await statusesAfter(project, honest), {});
    });
  });
}
