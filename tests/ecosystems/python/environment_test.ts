import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { dirname, join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import { pythonIn } from "../../../src/ecosystems/python/interpreter.ts";
import { type FileMap, finish, Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { PYTHON, testWith } from "../../support/toolchains.ts";

const test = testWith("python");

const BUGGY = "def total():\n    return 1\n";
const FIXED = "def total():\n    return 2\n";

/** Makes `.venv`, with these files among its installed packages. */
async function install(project: Project, packages: Record<string, string>): Promise<void> {
  await finish(project.spawn([PYTHON, "-m", "venv", "--without-pip", ".venv"]));
  const where = "import sysconfig as s, os; print(os.path.relpath(s.get_path('purelib')))";
  const folder = await finish(project.spawn([pythonIn(project.path(".venv")), "-c", where]));
  await project.write(Object.fromEntries(
    Object.entries(packages).map(([name, text]) => [join(folder.stdout.trim(), name), text]),
  ));
}

function unittestFile(tests: Record<string, string>): string {
  const methods = Object.entries(tests).map(([name, body]) =>
    `    def test_${name}(self): ${body}`
  );
  return ["import os, subprocess, sys, unittest", "class T(unittest.TestCase):", ...methods, ""]
    .join("\n");
}

const asserting = (name: string) => `import ${name}; assert ${name}.total() == 2`;

/** As setuptools, and hatch and PDM through `editables`, install one. */
const finder = (name: string, file: string) =>
  `import sys, importlib.util
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "${name}":
            return importlib.util.spec_from_file_location(name, ${JSON.stringify(file)})
sys.meta_path.insert(0, Finder)
`;

test("red runs the old code however the project is installed, and writes nothing there", async () => {
  const modules = [
    "lib/by_path.py",
    "code/found/__init__.py",
    "src/copied/__init__.py",
    "src/namesake/__init__.py",
  ];
  const all = (text: string): FileMap => Object.fromEntries(modules.map((path) => [path, text]));
  const inChild = (name: string, flags: string) =>
    `subprocess.run([sys.executable, ${flags}"-c", "${
      asserting(name)
    }"], env={}, cwd="/", check=True)`;
  await using project = await Project.create({ ".gitignore": ".venv\n", ...all(BUGGY) }, {
    ...all(FIXED),
    "lib/added.py": FIXED,
    "tests/test_installs.py": unittestFile({
      path_file: asserting("by_path"),
      finder: asserting("found"),
      copy: asserting("copied"),
      added_module: asserting("added"),
      dependency_named_as_a_package: "from namesake import client, server",
      child_without_variables: inChild("found", ""),
      isolated_child: inChild("by_path", '"-I", '),
    }),
  });
  await install(project, {
    "by_path.pth": project.path("lib"),
    "finders.pth": "import found_finder, added_finder",
    "found_finder.py": finder("found", project.path("code", "found", "__init__.py")),
    "added_finder.py": finder("added", project.path("lib", "added.py")),
    "copied/__init__.py": FIXED,
    "namesake/__init__.py": "",
    "namesake/client.py": "",
    "namesake/server.py": "",
  });
  const before = await snapshotOf(project.root);
  assertEquals(verdicts(await project.check()), {
    "T::test_path_file": "caught/assertion",
    "T::test_finder": "caught/assertion",
    "T::test_copy": "caught/assertion",
    "T::test_added_module": "needs-build",
    "T::test_dependency_named_as_a_package": "not-caught",
    "T::test_child_without_variables": "caught/exception",
    "T::test_isolated_child": "caught/exception",
  });
  assertEquals(await snapshotOf(project.root), before);
});

/** A fix of `lib/shop.py`, which `.venv` holds as an editable install. */
async function editableShop(tests: Record<string, string>): Promise<Project> {
  const project = await Project.create({ ".gitignore": ".venv\n", "lib/shop.py": BUGGY }, {
    "lib/shop.py": FIXED,
    "test_shop.py": unittestFile(tests),
  });
  await install(project, { "shop.pth": project.path("lib") });
  return project;
}

test("says when a test loads the checkout's code, or no changed code", async () => {
  await using project = await editableShop({ mocked: "pass" });
  assertEquals((await project.check()).tests.map(({ loadsFix }) => loadsFix), [false]);

  const path = JSON.stringify(project.path("lib", "shop.py"));
  const loading = `import runpy; assert runpy.run_path(${path})["total"]() == 2`;
  await project.write({ "test_shop.py": unittestFile({ by_path: loading }) });
  const [foreign] = (await project.check({ base: "HEAD^" })).tests;
  assertEquals(foreign!.verdict, "did-not-run");
  assert(foreign!.reason.includes(project.path("lib", "shop.py")), foreign!.reason);
});

testWith("python", "sh")(
  "commands, scripts and --setup get an environment of their own",
  async () => {
    await using project = await editableShop({
      script: 'subprocess.run(["shop-check"], env={"PATH": os.environ["PATH"]}, check=True)',
    });
    const python = pythonIn(project.path(".venv"));
    const script = join(dirname(python), "shop-check");
    await Deno.writeTextFile(script, `#!${python}\n${asserting("shop")}\n`, { mode: 0o755 });
    const before = await snapshotOf(project.root);
    const installing = "import sysconfig as s; open(s.get_path('purelib') + '/new.py', 'w')";
    const ways = [
      { setup: `python -c "${installing}"` },
      { exec: ".venv/bin/python" },
      { cmd: `${script} && .venv/bin/shop-check` },
    ];
    for (const settings of ways) {
      const { tests } = await project.check(settings);
      assertEquals(tests.map(({ verdict }) => verdict), ["caught"], JSON.stringify(settings));
    }
    assertEquals(await snapshotOf(project.root), before);
  },
);

test("bytecode of another variant of the same size and age is not used", async () => {
  await using project = await Project.create({ "shop.py": BUGGY }, {
    "shop.py": FIXED,
    "test_shop.py": unittestFile({ total: `os.utime("shop.py", (9, 9)); ${asserting("shop")}` }),
  });
  const verdict = async () =>
    (await project.report("--python", PYTHON, "--base", "HEAD^")).tests[0]!.verdict;
  assertEquals(await verdict(), "caught");
  await project.write({ "shop.py": FIXED.replace("2", "3") });
  assertEquals(await verdict(), "fails-with-fix");
});

test("a missing interpreter or runner is an error with a remedy", async () => {
  await using project = await editableShop({ total: asserting("shop") });
  const refusals = [
    [{ python: "no-such-python" }, "Cannot find the interpreter no-such-python"],
    [{ python: Deno.execPath() }, "Name an interpreter of Python 3.8 or later"],
    [{ runner: ["pytest"] }, "Cannot run pytest: it is not installed for"],
    [{ exec: "git --version" }, "--exec must start unittest"],
  ] satisfies [object, string][];
  for (const [settings, message] of refusals) {
    await assertRejects(() => project.check(settings), RedgreenError, message);
  }
});

test("a child of the user's interpreter runs the workspace's code, or has no verdict", async () => {
  await using project = await editableShop({});
  const python = JSON.stringify(pythonIn(project.path(".venv")));
  const script = project.path(".venv", "bin", "shop");
  await Deno.writeTextFile(script, `#!${JSON.parse(python)}\n${asserting("shop")}`, {
    mode: 0o755,
  });
  const child = (start: string) => `subprocess.run([${start}], env={}, cwd="/", check=True)`;
  await project.write({
    "test_shop.py": unittestFile({
      by_path: child(`${python}, "-c", "${asserting("shop")}"`),
      by_script: child(JSON.stringify(script)),
      isolated: child(`${python}, "-BI", "-c", "${asserting("shop")}"`),
    }),
  });
  assertEquals(verdicts(await project.check({ base: "HEAD~" })), {
    "T::test_by_path": "caught/exception",
    "T::test_by_script": "caught/exception",
    "T::test_isolated": "did-not-run",
  });
});

test("a write into the checkout's environment is named", async () => {
  await using project = await editableShop({
    generates: `import client; open(client.__file__, "w").close(); ${asserting("shop")}`,
  });
  await install(project, { "client.py": "" });
  assertMatch((await project.check()).warnings.join(), /tests ran: \.venv\/.*client\.py\./);
});

test("pytest runs the wanted files of a folder with a bracket in its name", async () => {
  const catches = (name: string) => `def test_${name}(): ${asserting("shop")}\n`;
  await using project = await Project.create({ "shop.py": BUGGY, "test_old.py": "raise OSError" }, {
    "shop.py": FIXED,
    "tests/[id]/test_inside.py": catches("inside"),
    "test_outside.py": catches("outside"),
  });
  assertEquals(verdicts(await project.check()), {
    test_inside: "caught/assertion",
    test_outside: "caught/assertion",
  });
});
