import { assertEquals } from "@std/assert";
import { changedTests } from "../../src/change/changed_tests.ts";
import { type FileMap, Project } from "../support/project.ts";
import { openStages } from "../support/stages.ts";

/** How each changed file is taken: its role, and whether it holds the fix for certain. */
async function read(base: FileMap, head: FileMap) {
  await using project = await Project.create(base, head);
  await using stages = await openStages({ repo: project.root });
  const change = await stages.readChange();
  const { files } = await changedTests(change);
  const uses = Object.fromEntries(change.files.map(({ path, role, holdsFix, doubt }) => [
    path,
    doubt
      ? `${role}, maybe ${doubt}`
      : role === "test" || holdsFix
      ? role
      : `${role} without a fix`,
  ]));
  const red = Object.fromEntries(change.files.map(({ path, redText }) => [path, redText]));
  const tests = [...files.values()].flatMap(({ tests }) => [...tests.values()])
    .map(({ definition, role }) => `${definition.name} ${role}`);
  return { uses, red, tests };
}

const BASE = {
  "shop/__init__.py": "",
  "shop/main.py": "from shop.cart import total\n",
  "shop/cart.py": "def total(prices):\n    return sum(prices[1:])\n",
};
const FIX = { "shop/cart.py": "def total(prices):\n    return sum(prices)\n" };

/** The use of one file, which changes together with a real fix. */
async function useOf(path: string, others: FileMap = {}, status = "modified") {
  const before = status === "added" ? {} : { [path]: "x = 1\n" };
  return (await read({ ...BASE, ...others, ...before }, { ...FIX, [path]: "x = 2\n" })).uses[path];
}

const testThat = (code: string, heading = "") => ({
  "tests/test_all.py": `${heading}\ndef test_it():\n    ${code}\n`,
});

Deno.test("code that is named as support is that, unless the product uses it", async () => {
  const test = testThat("assert x", "from shop.factories import x");
  assertEquals(await useOf("shop/factories.py", test), "test");
  assertEquals(
    await useOf("shop/factories.py", { ...test, "shop/app.py": "from . import factories\n" }),
    "fix",
  );
  assertEquals(await useOf("src/testing/render.js"), "test");
  assertEquals(await useOf("src/cart.fixture.ts", { "src/cart.service.spec.ts": "" }), "test");
  assertEquals(await useOf("shop/settings/test.py"), "test");
  assertEquals(
    await useOf("shop/settings/test.py", { "manage.py": 'use("shop.settings.test")\n' }),
    "fix, maybe support",
  );
});

Deno.test("a module that only tests import is the fix, unless it only gives them input", async () => {
  const heading = "from shop.cart import total\nfrom shop.samples import x";
  assertEquals(await useOf("shop/samples.py", testThat("assert x == total([1])", heading)), "fix");
  assertEquals(
    await useOf("shop/samples.py", testThat("assert total(x)", heading)),
    "fix, maybe support",
  );
  assertEquals(
    await useOf("shop/samples.py", testThat("a = x()\n    assert total(a)", heading)),
    "fix, maybe support",
  );
  assertEquals(
    await useOf("shop/samples.py", {
      ...testThat("assert total(x)", heading),
      "tests/test_samples.py": "",
    }),
    "fix",
  );
});

Deno.test("a runner's settings name its set-up files, and other files for other reasons", async () => {
  const config = (settings: string) => ({
    "vite.config.js": `export default { test: { ${settings} } };\n`,
  });
  assertEquals(await useOf("src/boot.js", config('setupFiles: ["./src/boot.js"]')), "test");
  assertEquals(await useOf("src/boot.js", config('coverage: { exclude: ["src/boot.js"] }')), "fix");
  assertEquals(
    await useOf("a.js", { "jest.config.json": '{ "transform": { "/a.js": "./b.js" } }' }),
    "fix",
  );
  assertEquals(
    await useOf("conf/ci.py", { "pytest.ini": "[pytest]\nDJANGO_SETTINGS_MODULE = conf.ci\n" }),
    "test",
  );
});

Deno.test("a package's exports and start script name no set-up file", async () => {
  const useWith = (manifest: object) =>
    useOf("boot.js", { "package.json": JSON.stringify(manifest) });
  assertEquals(await useWith({ exports: { require: "./boot.js" } }), "fix");
  assertEquals(await useWith({ scripts: { start: "node --import ./boot.js ." } }), "fix");
  assertEquals(await useWith({ scripts: { unit: "mocha --require ./boot.js" } }), "test");
  assertEquals(await useWith({ mocha: { require: "./boot.js" } }), "test");
});

Deno.test("data belongs to whoever names it", async () => {
  assertEquals(await useOf("samples/a.csv", testThat('open("samples/a.csv")'), "added"), "test");
  assertEquals(await useOf("golden/a.txt", testThat('Path("golden").glob("*")')), "test");
  assertEquals(await useOf("inputs/a.md", testThat('Path("inputs").glob("*")'), "added"), "test");
  assertEquals(await useOf("tapes/Shop.test_it.yaml", testThat("pass"), "added"), "test");
  assertEquals(await useOf(".env.test"), "test");
  assertEquals(await useOf("recordings/7f3a.har"), "fix, maybe support");

  const test = testThat('render("mail.html")');
  assertEquals(
    await useOf("views/mail.html", { ...test, "shop/mail.py": 'render("mail.html")' }),
    "fix",
  );
  const folder = { ...test, "shop/render.py": 'load("views", name)' };
  assertEquals(await useOf("views/mail.html", folder), "fix");
  assertEquals(await useOf("views/mail.html", folder, "added"), "fix, maybe support");
  assertEquals(await useOf("shop/templates/item_list.html"), "fix");
});

Deno.test("the tests' part of a shared settings file stays, and the rest is reverted", async () => {
  const { uses, red } = await read({
    "pyproject.toml": '[project]\nname = "1"\n\n[tool.other]\na = 1\n',
    "package.json": '{\n  "main": "a.js"\n}\n',
    "vite.config.js": "export default { define: { A: 1 } };\n",
  }, {
    "pyproject.toml": '[project]\nname = "2"\n\n[tool.pytest]\nb = 2\n\n[tool.other]\na = 1\n',
    "package.json": '{\n  "main": "b.js",\n  "jest": { "clearMocks": true }\n}\n',
    "vite.config.js": 'import { join } from "node:path";\nconst root = join("a");\n' +
      "export default { define: { A: 2 }, test: { root } };\n",
  });
  assertEquals(new Set(Object.values(uses)), new Set(["mixed"]));
  assertEquals(
    red["pyproject.toml"],
    '[project]\nname = "1"\n\n[tool.pytest]\nb = 2\n\n[tool.other]\na = 1\n',
  );
  assertEquals(JSON.parse(red["package.json"]), { main: "a.js", jest: { clearMocks: true } });
  assertEquals(
    red["vite.config.js"],
    'import { join } from "node:path";\nconst root = join("a");\nexport default {\n  test: { root }, define: { A: 1 } };\n',
  );
});

Deno.test("the lines of a build file that name a new test stay", async () => {
  const { red } = await read({ "CMakeLists.txt": "set(A 1)\nproject(a)\n" }, {
    "CMakeLists.txt": "set(A 2)\nproject(a)\nadd_unit_test(floor_test)\n",
    "floor_test.c": "",
  });
  assertEquals(red["CMakeLists.txt"], "set(A 1)\nproject(a)\nadd_unit_test(floor_test)\n");
});

Deno.test("workflows, development dependencies and comments are no certain fix", async () => {
  const { uses } = await read({
    ...BASE,
    "package.json": "{}",
    "package-lock.json": "{}",
    "Cargo.toml": "",
  }, {
    ".github/workflows/ci.yml": "on: push\n",
    "package.json": '{ "devDependencies": { "jsdom": "26" } }',
    "package-lock.json": '{ "a": 1 }',
    "Cargo.toml": '[dev-dependencies]\nrstest = "1"\n',
    "shop/cart.py": `# Sums.\n${BASE["shop/cart.py"]}`,
  });
  assertEquals(uses, {
    ".github/workflows/ci.yml": "fix without a fix",
    "Cargo.toml": "fix without a fix",
    "package-lock.json": "fix without a fix",
    "package.json": "fix without a fix",
    "shop/cart.py": "fix, maybe inert",
  });
});

Deno.test("a release, or a linter's settings in code, are no certain fix", async () => {
  const release = (version: number) => ({
    "package.json": `{ "version": "${version}" }`,
    "pyproject.toml": `[project]\nversion = "${version}"\n`,
    "Cargo.toml": `[package]\nversion = "${version}"\n`,
    "pom.xml": `<project><version>${version}</version></project>`,
    "build.gradle": `version = "${version}"\n`,
    "eslint.config.mjs": `export default [${version}];\n`,
  });
  const { uses } = await read(release(1), release(2));
  assertEquals(Object.entries(uses).filter(([, use]) => use !== "fix, maybe inert"), []);
});

Deno.test("a test that only gets another name, types or file is not new", async () => {
  const { tests } = await read({
    "test_a.py":
      "def test_a(tmp_path, n=1):\n    assert 1\n\ndef test_b():\n    assert 2\n\ndef test_c():\n    assert 3\n",
    "package.json": '{ "scripts": { "test": "jest" } }',
    "a.test.ts": 'test("a", () => { const n = 1; });\ntest("b", () => 2);\n',
    "go.mod": "module a\n",
    "a_test.go": 'package a\nimport "testing"\nfunc TestA(t *testing.T) { f(1) }\n',
  }, {
    "test_a.py":
      "from pathlib import Path\n\ndef test_a(tmp_path: Path, n: int = 1) -> None:\n    assert 1\n\ndef test_renamed():\n    assert 2\n",
    "test_other.py": "def test_moved():\n    assert 3\n\ndef test_new():\n    assert 4\n",
    "a.test.ts": 'test("renamed", (): void => { const n: number = 1; });\ntest("b", () => 3);\n',
    "a_test.go": 'package a\nimport "testing"\nfunc TestRenamed(t *testing.T) { f(1) }\n',
  });
  assertEquals(tests.toSorted(), ["b changed", "test_moved affected", "test_new changed"]);
});

Deno.test("among many changed files, one that only gives the tests their input is still doubted", async () => {
  const many = (value: number) =>
    Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`shop/m${n}.py`, `x = ${value}\n`]));
  const test = testThat(
    "assert total(PRICES) == 3",
    "from shop.cart import total\nfrom sample import PRICES",
  );
  const { uses } = await read(
    { ...BASE, ...many(1), ...test, "sample.py": "PRICES = [1]\n" },
    { ...FIX, ...many(2), "sample.py": "PRICES = [1, 2]\n" },
  );
  assertEquals([uses["sample.py"], uses["shop/m7.py"]], ["fix, maybe support", "fix"]);
});
