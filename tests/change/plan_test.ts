import { assertEquals } from "@std/assert";
import { changedTests } from "../../src/change/changed_tests.ts";
import { guardsIn } from "../../src/change/guards.ts";
import type { Settings } from "../../src/model/options.ts";
import { definitionsIn } from "../../src/syntax/sources.ts";
import { type FileMap, Project } from "../support/project.ts";
import { openStages, parseFile } from "../support/stages.ts";

async function read(base: FileMap, head: FileMap, settings: Settings = {}) {
  await using project = await Project.create(base, head);
  await using stages = await openStages({
    repo: project.root,
    range: "HEAD",
    cache: false,
    ...settings,
  });
  const change = await stages.readChange();
  const picks = [...(await changedTests(change)).files.values()].flatMap((
    { tests },
  ) => [...tests.values()]);
  return {
    roles: Object.fromEntries(change.files.map(({ path, role }) => [path, role])),
    picks: Object.fromEntries(picks.map(({ definition, role }) => [definition.name, role])),
  };
}

const FILE = `import os

LIMIT = 3

def helper():
    return LIMIT

def test_a():
    assert helper() == 3

def test_b():
    assert os.sep
`;

async function picksAfter(edit: (text: string) => string) {
  return (await read({ "test_x.py": FILE }, { "test_x.py": edit(FILE) })).picks;
}

Deno.test("an edited test is picked without its neighbour, also beside a new import", async () => {
  const picks = await picksAfter((text) => `import sys\n${text.replace("os.sep", "sys.argv")}`);
  assertEquals(picks, { test_b: "changed" });
});

Deno.test("an edited constant affects the tests that reach it through a helper", async () => {
  assertEquals(await picksAfter((text) => text.replace("LIMIT = 3", "LIMIT = 4")), {
    test_a: "affected",
  });
});

Deno.test("a deleted test is not charged to its neighbour", async () => {
  assertEquals(await picksAfter((text) => text.replace(/def test_b[^]*/, "")), {});
});

Deno.test("a reformatted test beside an edited one is not picked", async () => {
  const picks = await picksAfter((text) =>
    text.replace("() == 3", '()==3  # why\n    "A remark."').replace("sep", "name")
  );
  assertEquals(picks, { test_b: "changed" });
});

Deno.test("a change that maps to no test runs its file as context", async () => {
  assertEquals(await picksAfter((text) => `${text}\nos.umask(0)\n`), {
    test_a: "context",
    test_b: "context",
  });
});

Deno.test("an edited fixture affects its users in other files, and only below it", async () => {
  const fixture = (value: number) =>
    `import pytest\n\n@pytest.fixture\ndef size():\n    return ${value}\n`;
  const { picks } = await read({
    "tests/a/conftest.py": fixture(1),
    "tests/a/test_a.py": "def test_uses(size):\n    assert size\n\ndef test_other():\n    pass\n",
    "tests/b/test_b.py": "def test_elsewhere(size):\n    assert size\n",
  }, { "tests/a/conftest.py": fixture(2) });
  assertEquals(picks, { test_uses: "affected" });
});

const READERS = {
  "tests/test_read.py": `def test_one():\n    open("tests/data/one.json")\n
def test_two():\n    open("tests/data/two.json")\n
def test_all():\n    listdir("cases")\n`,
  "tests/data/one.json": "1",
  "tests/data/two.json": "2",
};

Deno.test("a data file brings in the tests that name it, or its folder", async () => {
  assertEquals((await read(READERS, { "tests/data/two.json": "22" })).picks, {
    test_two: "affected",
  });
  assertEquals((await read(READERS, { "tests/cases/new.txt": "3" })).picks, {
    test_all: "affected",
  });
});

Deno.test("data that no test names runs the nearest tests as context", async () => {
  const { picks } = await read({ "tests/test_x.py": FILE }, { "tests/blob.bin": "1" });
  assertEquals(picks, { test_a: "context", test_b: "context" });
});

Deno.test("a test inside a fixtures folder is input, and is not run", async () => {
  const { picks } = await read(
    { "tests/test_x.py": 'def test_runs():\n    run("fixtures/sample")\n' },
    { "tests/fixtures/sample/test_inner.py": "def test_inner():\n    pass\n" },
  );
  assertEquals(picks, { test_runs: "affected" });
});

Deno.test("globs override the conventions, and runner settings stay at the head", async () => {
  const head = {
    "checks/a.py": "",
    "tests/lib.py": "",
    "gen/x.py": "",
    "pytest.ini": "",
    "a.py": "",
  };
  const { roles } = await read({}, head, {
    testGlob: ["checks"],
    sourceGlob: ["lib.py"],
    keep: ["gen/**"],
  });
  assertEquals(roles, {
    "checks/a.py": "test",
    "tests/lib.py": "fix",
    "gen/x.py": "kept",
    "pytest.ini": "test",
    "a.py": "fix",
  });
});

Deno.test("a file that moves from the code to the tests is still restored in the code", async () => {
  const { roles } = await read({ "tool.py": FILE }, { "tool.py": null, "tests/tool.py": FILE });
  assertEquals(roles, { "tool.py": "fix", "tests/tool.py": "test" });
});

Deno.test("a guard comment counts on a test or just above it, and nowhere else", async () => {
  const text = `# redgreen: guard
# It has always worked.
@mark
def test_above():
    pass

def test_on():  # redgreen: guard
    pass

def test_in_string():
    "redgreen: guard"

# redgreen: guard

def test_after_a_gap():
    pass
`;
  const files = { paths: [], has: () => false, text: () => Promise.resolve(undefined) };
  const source = (await parseFile(text, { path: "test_x.py", files, allTestCode: true }))!;
  assertEquals(guardsIn(source, definitionsIn(source)).map(({ name }) => name), [
    "test_above",
    "test_on",
  ]);
});
