// Only the fix is taken away, and only the fix is credited with a failure.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { Project, verdicts } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";

const python = testWith("python");
const BUGGY = { "shop.py": "def total(prices):\n    return sum(prices[:2])\n" };
const FIXED = { "shop.py": "def total(prices):\n    return sum(prices)\n" };
const USELESS = "from shop import total\n\ndef test_useless():\n    assert total([1]) == 1\n";

python(
  "a catch that a doubtful file alone brings about is none, and the file is named",
  async () => {
    await using project = await Project.create(
      { ...BUGGY, "tapes/a.txt": "1", "tapes/b.txt": "1" },
      {
        ...FIXED,
        "tapes/a.txt": "2",
        "tapes/b.txt": "2",
        "test_shop.py": `
from shop import total

def recorded():
    return int(open("tap" + "es" + "/" + chr(98) + ".t" + "xt").read())

def test_useless():
    assert total([recorded()]) == 2

def test_real():
    assert total([recorded(), 0, 1]) == 3
`,
      },
    );
    const out = join(project.folder, "evidence");
    const report = await project.check({ python: PYTHON, out, repeat: 1 });
    assertEquals(verdicts(report), { test_useless: "not-caught", test_real: "caught/assertion" });
    assertStringIncludes(report.tests[0].reason, "the new tapes/b.txt:");
    assertEquals((await verifyEvidence(out)).flaws, []);
  },
);

python("a fix in a template is caught, whatever code changes beside it", async () => {
  const render = 'def render(name):\n    return open(f"views/{name}.txt").read()\n';
  await using project = await Project.create({
    ...BUGGY,
    "render.py": render,
    "views/hi.txt": "Helo",
  }, {
    ...FIXED,
    "views/hi.txt": "Hello",
    "test_hi.py":
      'from render import render\n\ndef test_hi():\n    assert render("hi") == "Hello"\n',
  });
  assertEquals(verdicts(await project.check({ python: PYTHON })), { test_hi: "caught/assertion" });
});

testWith("node")("of Vite's configuration, only the settings for the tests stay", async () => {
  const config = (size: number, test: string) =>
    `export default { define: { SIZE: ${size} }, test: { ${test} } };\n`;
  await using project = await Project.create({
    "package.json": '{ "type": "module", "devDependencies": { "vitest": "*" } }',
    "vite.config.js": config(1, ""),
  }, {
    "vite.config.js": config(2, 'setupFiles: ["./boot.js"]'),
    "boot.js": "globalThis.ready = true;\n",
    "a.test.js": 'import { expect, test } from "vitest";\n' +
      'test("useless", () => expect(globalThis.ready).toBe(true));\ntest("real", () => expect(SIZE).toBe(2));\n',
  });
  await project.link("node_modules", NODE_MODULES);
  assertEquals(verdicts(await project.check()), {
    useless: "not-caught",
    real: "caught/assertion",
  });
});

python("tests that come with only a comment have no fix to take away", async () => {
  await using project = await Project.create(FIXED, {
    "shop.py": `# Prices are in cents.\n${FIXED["shop.py"]}`,
    "Dockerfile": "FROM python\n",
    "test_shop.py": USELESS,
  });
  const { outcome, tests } = await project.check({ python: PYTHON });
  assertEquals([outcome, tests], ["nothing", []]);
});

python("a docstring is a fix if a test catches it", async () => {
  const shop = (doc: string) => ({ "shop.py": `def total():\n    """${doc}"""\n` });
  await using project = await Project.create(shop("Sum"), {
    ...shop("Adds up"),
    "test_shop.py": 'import shop\n\ndef test_help():\n    assert shop.total.__doc__ == "Adds up"\n',
  });
  assertEquals((await project.check({ python: PYTHON })).outcome, "pass");
});

python("where nothing can run on either side, the check could not be made", async () => {
  await using project = await Project.create(BUGGY, {
    ...FIXED,
    "test_shop.py": `import absent_package\n${USELESS}`,
  });
  const out = join(project.folder, "evidence");
  const { outcome, error } = await project.check({ python: PYTHON, out, repeat: 1 });
  assertEquals(outcome, "error");
  assertStringIncludes(error.message, "absent_package");
  assertEquals((await verifyEvidence(out)).flaws, []);
});

python("the summary counts the tests that the change touched", async () => {
  const fixture = (value: number) => ({
    "conftest.py":
      `import pytest\n\n@pytest.fixture(autouse=True)\ndef ready():\n    return ${value}\n`,
  });
  await using project = await Project.create({ ...BUGGY, ...fixture(1), "test_shop.py": USELESS }, {
    ...FIXED,
    ...fixture(2),
    "test_shop.py": `${USELESS}\ndef test_real():\n    assert total([1, 1, 1]) == 3\n`,
  });
  const { summary, tests } = await project.check({ python: PYTHON });
  assertEquals([summary, tests.length], ["1 test catches the bug.", 2]);
});
