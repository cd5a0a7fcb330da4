import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Project } from "../../support/project.ts";
import { PYTHON, testWith } from "../../support/toolchains.ts";
import { warmContract } from "../warm_contract.ts";

const test = testWith("python", "sh");

for (const runner of ["unittest", "pytest"]) {
  warmContract({
    runner,
    needs: ["python", "sh"],
    fixture: "python-stateful-mutants",
    equip: () => ({ python: PYTHON }),
    before: (path, { folder }) => Deno.env.set("IMPORT_LOG", join(folder, path)),
    check({ warm }, { folder }) {
      const [forked, fresh] = ["warm", "plain"].map((log) => Deno.statSync(join(folder, log)).size);
      assert(forked * 3 < fresh, `the tests were imported ${forked} times`);
      const statuses = new Set(warm.map(({ status }) => status));
      assertEquals(statuses, new Set(["killed", "timeout", "survived", "no-coverage"]));
    },
  });
}

test("a mutant is noticed through a shared fixture, a cache or a subprocess", async () => {
  await using project = await Project.create({
    "conftest.py": `import pytest, shop
@pytest.fixture(scope="session")
def rate():
    return shop.rate()
`,
    "test_a.py": "def test_sets_up(rate):\n    pass\n",
    "test_c.py": "import shop\ndef test_fills():\n    shop.CACHE.setdefault('fee', shop.fee())\n",
    "test_d.py":
      "import shop\ndef test_fee():\n    assert (shop.CACHE.get('fee') or shop.fee()) == 3\n",
    "test_b.py": `import subprocess, sys
def test_rate(rate):
    assert rate == 7
def test_tool():
    code = "import shop; print(shop.tool())"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"42"
`,
  }, {
    "shop.py":
      "def rate():\n    return 7\ndef tool():\n    return 42\nCACHE = {}\ndef fee():\n    return 3\n",
  });
  const { mutation } = await project.mutate({ python: PYTHON });
  assertEquals(
    new Set(mutation!.mutants.map(({ line, killedBy }) => `${line} ${killedBy}`)),
    new Set(["2 test_rate", "4 test_tool", "7 test_fee"]),
  );
});

test("what a child interpreter reaches is recorded, unless it cannot report", async () => {
  const functions = ["used", "unused"].map((name) => `def ${name}(n):\n    return n * 2\n`).join(
    "",
  );
  const starting = (...words: string[]) => ({
    "test_tool.py": `import subprocess, sys
def test_tool():
    assert subprocess.check_output([sys.executable, *${JSON.stringify(words)}]).strip() == b"6"
`,
  });
  const CALL = "import tool; print(tool.used(3))";
  await using project = await Project.create({ "main.py": CALL }, {
    "tool.py": `${functions}if __name__ == "__main__":\n    print(used(3))\n`,
  });
  const fatesWith = async (...words: string[]) => {
    await project.write(starting(...words));
    const settings = { python: PYTHON, runner: ["pytest"], base: "HEAD~" };
    return (await project.mutate(settings)).mutation!.mutants.map(({ status }) => status);
  };
  assertEquals(await fatesWith("main.py"), ["killed", "no-coverage"]);
  assertEquals(await fatesWith("-m", "tool"), ["killed", "no-coverage"]);
  // A script is not loaded through a loader, and without `site` nothing reports.
  assertEquals(await fatesWith("tool.py"), ["killed", "survived"]);
  const nested = `import os, sys; os.system(sys.executable + " -S main.py")`;
  assertEquals(await fatesWith("-c", nested), ["killed", "survived"]);
});

test("a mutant is noticed in a copy of its file, and behind a shell", async () => {
  await using project = await Project.create({ "tool.py": "" }, {
    "tool.py": 'def twice(n):\n    return n * 2\nif __name__ == "__main__":\n    print(twice(3))\n',
  });
  const fatesWith = async (run: string) => {
    await project.write({
      "test_tool.py": `import shutil, subprocess, sys
def test_tool(tmp_path):
    copy = shutil.copy("tool.py", tmp_path / "hook")
    assert subprocess.check_output(${run}).strip() == b"6"
`,
    });
    const settings = { python: PYTHON, runner: ["pytest"], base: "HEAD~" };
    return (await project.mutate(settings)).mutation!.mutants.map(({ status }) => status);
  };
  // Of the shell's two interpreters, only the first reports.
  const shell = `"{0} -c pass; {0} -S tool.py".format(sys.executable), shell=True`;
  assertEquals(
    [await fatesWith(`[sys.executable, copy]`), await fatesWith(shell)],
    [["killed"], ["killed"]],
  );
});

test("a mutant is noticed by tests in their usual order", async () => {
  await using project = await Project.create({
    "test_shop.py": `import shop, unittest
class Tests(unittest.TestCase):
    def setUp(self):
        shop.reset()
    def test_add(self):
        shop.ITEMS.append(1)
    def test_reset(self):
        self.assertEqual(shop.ITEMS, [])
`,
    "shop.py": "ITEMS = []\n",
  }, { "shop.py": "ITEMS = []\ndef reset():\n    ITEMS.clear()\n" });
  const { mutation } = await project.mutate({ python: PYTHON });
  assertEquals(mutation!.mutants.map(({ status }) => status), ["killed"]);
});

test("a test that is expected to fail kills no mutant by passing", async () => {
  for (const body of ["pass", "self.assertEqual(shop.rate(), 6)"]) {
    await using project = await Project.create({
      "test_shop.py": `import shop, unittest
class Tests(unittest.TestCase):
    @unittest.expectedFailure
    def test_a(self):
        ${body}
    def test_b(self):
        shop.rate()
`,
    }, { "shop.py": "def rate():\n    return 7\n" });
    const { mutation } = await project.mutate({ python: PYTHON, warm: false });
    assertEquals(mutation!.mutants.map(({ status }) => status), ["survived"]);
  }
});

test("a mutant that damages the workspace affects no other", async () => {
  await using project = await Project.create({
    "stock.txt": "apples",
    "test_shop.py": `import shop, unittest
class Tests(unittest.TestCase):
    def test_stock(self):
        shop.clear(False)
        shop.count(1)
        with open("stock.txt") as stock:
            self.assertEqual(stock.read(), "apples")
`,
  }, {
    "shop.py": `def clear(wanted):
    if wanted:
        open("stock.txt", "w").close()
def count(n):
    return n + 1
`,
  });
  const { mutation } = await project.mutate({ python: PYTHON, jobs: 1 });
  const statusesAt = (line: number) =>
    new Set(mutation!.mutants.filter((each) => each.line === line).map(({ status }) => status));
  assert(statusesAt(2).has("killed"));
  assertEquals(statusesAt(5), new Set(["survived"]));
});

test("tests that start a thread on import get fresh processes", async () => {
  await using project = await Project.create({
    "test_shop.py": `import shop, unittest
from concurrent.futures import ThreadPoolExecutor
POOL = ThreadPoolExecutor(1)
POOL.submit(int).result()
class Tests(unittest.TestCase):
    def test_in_the_pool(self):
        self.assertEqual(POOL.submit(shop.rate).result(), 7)
`,
  }, { "shop.py": "def rate():\n    return 7\n" });
  const { mutation } = await project.mutate({ python: PYTHON });
  assertEquals(new Set(mutation!.mutants.map(({ status }) => status)), new Set(["killed"]));
});

test("a question to git at start-up, as plug-ins ask, leaves the path warm", async () => {
  await using project = await Project.create({
    "conftest.py": 'import subprocess\nsubprocess.run(["git", "describe", "--always"])\n',
    "test_shop.py": "import shop\n\ndef test_nothing():\n    assert shop\n",
  }, { "shop.py": "def rate():\n    return 7\n" });
  const { mutation } = await project.mutate({ python: PYTHON });
  assertEquals(mutation!.mutants.map(({ status }) => status), ["no-coverage"]);
});
