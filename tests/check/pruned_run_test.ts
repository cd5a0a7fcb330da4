// A file that does not load without the fix still gives each of its tests a verdict of its own.
import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import type { Report } from "../../src/model/report.ts";
import { Project, verdicts } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";

function assertVerdicts(report: Report, expected: Record<string, string>): void {
  const reasons = report.tests.map(({ name, reason }) => `${name}: ${reason}`).join("\n");
  assertEquals(verdicts(report), expected, reasons);
}

async function assertVerifies(project: Project, evidence: string): Promise<void> {
  const { code, stdout, stderr } = await project.run("verify", evidence);
  assertEquals(code, 0, stdout + stderr);
}

const OLD_SHOP = { "shop/__init__.py": "def total(prices):\n    return sum(prices[1:])\n" };
const NEW_SHOP = {
  "shop/__init__.py": `
PLUGINS = []
def total(prices):
    return sum(prices)
def double(price):
    return price + price
class Cart:
    pass
`,
  "shop/taxes.py": "import shop\nshop.taxed = True\nRATE = 2\n",
};

testWith("python")("pytest drops only the tests that use a new name, in any file", async () => {
  await using project = await Project.create(OLD_SHOP, {
    ...NEW_SHOP,
    "tests/conftest.py": `
import pytest
from shop import Cart, total

@pytest.fixture
def cart():
    return Cart()

@pytest.fixture(params=[Cart], name="kind")
def kinds(request):
    return request.param

@pytest.fixture
def price():
    return 2
`,
    "tests/helpers.py": `
from shop import double, total

def twice(price):
    return double(price)

def once(price):
    return total([0, price])

class Base:
    def doubled(self):
        return double(None)
`,
    "tests/test_shop.py": `
import pytest
import shop.taxes
from unittest import mock
from shop import (
    Cart,
    double as doubled,
    total,
)
import helpers
from helpers import Base, once, twice

class BigCart(Cart):
    pass

def test_catches():
    assert total([1, 2]) == 3

def test_useless(price):
    assert once(price) == shop.total([0, 2])

def test_body():
    assert doubled(2) == 4

def test_truthy():
    assert doubled

def test_swallows():
    with pytest.raises(Exception):
        twice(None)

def test_swallows_through_module():
    with pytest.raises(Exception):
        helpers.twice(None)

@pytest.mark.parametrize("rate", [shop.taxes.RATE])
def test_table(rate):
    pass

@pytest.mark.parametrize("plugins", [shop.PLUGINS])
def test_attribute_in_table(plugins):
    pass

def test_fixture(cart):
    pass

def test_fixture_with_rows(kind):
    pass

def test_base_class():
    BigCart()

def test_annotation(cart: Cart = None):
    pass

@mock.patch("shop.double")
def test_patch(_):
    pass

def test_effect_of_import():
    assert vars(shop).get("taxed")

class TestInherits(Base):
    def test_helper(self):
        with pytest.raises(Exception):
            self.doubled()

    def test_useless(self):
        pass

class TestSetUp:
    @pytest.fixture(autouse=True)
    def prepare(self):
        Cart()

    def test_prepared(self):
        pass
`,
  });
  const evidence = join(project.folder, "evidence");
  const report = await project.report("--python", PYTHON, "--out", evidence);
  const needing = [
    ...["body", "truthy", "swallows", "swallows_through_module", "table", "attribute_in_table"],
    ...["fixture", "fixture_with_rows", "base_class", "annotation", "patch", "effect_of_import"],
  ];
  assertVerdicts(report, {
    test_catches: "caught/assertion",
    test_useless: "not-caught",
    ...Object.fromEntries(needing.map((name) => [`test_${name}`, "needs-build"])),
    "TestInherits::test_helper": "needs-build",
    "TestInherits::test_useless": "not-caught",
    "TestSetUp::test_prepared": "needs-build",
  });
  await assertVerifies(project, evidence);
});

testWith("python")("unittest drops only the tests that use a new name", async () => {
  await using project = await Project.create(OLD_SHOP, {
    ...NEW_SHOP,
    "test_shop.py": `
import unittest
from shop import Cart, double, total

class Checks:
    def test_makes(self):
        self.kind()

class Old(Checks, unittest.TestCase):
    kind = list

class New(Checks, unittest.TestCase):
    kind = Cart

class Prepared(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        double(1)

    def test_any(self):
        pass
`,
    "test_star.py": `
import unittest
from shop.taxes import *

class Star(unittest.TestCase):
    def test_swallows(self):
        with self.assertRaises(Exception):
            RATE()

    def test_useless(self):
        self.assertEqual(len([]), 0)
`,
    "test_unloadable.py": `
import unittest, not_installed

class Nowhere(unittest.TestCase):
    def test_any(self):
        pass
`,
  });
  assertVerdicts(await project.check({ python: PYTHON, runner: ["unittest"] }), {
    "Old::test_makes": "not-caught",
    "New::test_makes": "needs-build",
    "Prepared::test_any": "needs-build",
    "Star::test_swallows": "needs-build",
    "Star::test_useless": "not-caught",
    "Nowhere::test_any": "did-not-run",
  });
});

function assertGuardedAndKilled({ hunks, mutation }: Report): void {
  assertEquals(hunks.map(({ status }) => status), ["guarded"]);
  const statuses = mutation!.mutants.map(({ status }) => status);
  assert(statuses.includes("killed") && !statuses.includes("unviable"), `${statuses}`);
}

testWith("python")(
  "what throws as a Python module loads is caught by its users alone",
  async () => {
    const grid = (condition: string) =>
      `def grid(side):\n    if ${condition}:\n        raise ValueError("no side")\n    return side * side\n`;
    await using project = await Project.create({ "grids.py": grid("side <= 0") }, {
      "grids.py": grid("side < 0"),
      "test_grids.py": `
import pytest
from grids import grid

EMPTY = grid(0)
SEEN = {}
dict.update(SEEN, empty=grid(0))
FIRST = SEEN["empty"]

def pick(is_empty):
    return EMPTY if is_empty else grid(1)

def test_constant():
    assert EMPTY == 0

def test_through_helper():
    assert pick(True) == 0

def test_through_effect():
    assert FIRST == 0

@pytest.mark.parametrize("cells", [grid(0)])
def test_row(cells):
    assert cells == 0

class TestBody:
    grid = grid(0)

    def test_member(self):
        assert self.grid == 0

    def test_useless(self):
        assert grid(2) == 4

def test_useless():
    assert pick(False) == 1
`,
    });
    const evidence = join(project.folder, "evidence");
    const report = await project.report(
      "--python",
      PYTHON,
      "--hunks",
      "--mutate",
      "--out",
      evidence,
    );
    assertVerdicts(report, {
      test_constant: "caught/exception",
      test_through_helper: "caught/exception",
      test_through_effect: "caught/exception",
      test_row: "caught/exception",
      "TestBody::test_member": "caught/exception",
      "TestBody::test_useless": "not-caught",
      test_useless: "not-caught",
    });
    assertGuardedAndKilled(report);
    await assertVerifies(project, evidence);
    assertGuardedAndKilled({
      ...report,
      mutation: (await project.mutate({ python: PYTHON })).mutation,
    });
  },
);

const JAVASCRIPT = {
  vitest: {
    file: "grid.test.ts",
    head: `import { describe, it } from "vitest";\ntype Unused = {\n  cells: number;\n};`,
  },
  jest: { file: "grid.test.js", head: `const { describe, it } = require("@jest/globals");` },
  mocha: { file: "test/grid.js", head: "" },
  node: { file: "grid.test.js", head: `const { describe, it } = require("node:test");` },
};

for (const [runner, { file, head }] of Object.entries(JAVASCRIPT)) {
  testWith("node")(`what throws as ${runner} collects is caught by its users alone`, async () => {
    const isModule = runner === "vitest";
    const grid = (condition: string) =>
      `${isModule ? "export const grid" : "exports.grid"} = (side) => {
        if (${condition}) throw new RangeError("no side");
        return { cells: side * side };
      };\n`;
    const path = runner === "mocha" ? "../grid.js" : "./grid.js";
    await using project = await Project.create({
      "package.json": JSON.stringify({ devDependencies: { [runner]: "*" } }),
      "grid.js": grid("side <= 0"),
    }, {
      "grid.js": grid("side < 0"),
      [file]: `${head}
        ${isModule ? `import { grid } from "${path}";` : `const { grid } = require("${path}");`}
        const make = (side) => grid(side);
        describe("empty", () => {
          const made = make(0);
          it("has no cells", () => void made.cells.toFixed());
          it("is useless", () => void make(1));
        });
        describe("assigned", () => {
          let made;
          made = grid(0);
          it("has no cells", () => void made.cells.toFixed());
          it("is useless", () => {});
        });
        describe("checked", () => {
          grid(0);
          it("was made", () => {});
        });
        for (const row of [0].map((side) => make(side))) it("row", () => void row);
        describe("full", () => {
          const made = make(2);
          it("is useless", () => void made.cells.toFixed());
        });`,
    });
    await project.link("node_modules", NODE_MODULES);
    const isWarm = runner === "vitest" || runner === "jest";
    const report = await project.check({ runner: [runner], hunks: isWarm, mutate: isWarm });
    assertVerdicts(report, {
      "empty › has no cells": "caught/exception",
      "empty › is useless": "not-caught",
      "assigned › has no cells": "caught/exception",
      "assigned › is useless": "not-caught",
      "checked › was made": "caught/exception",
      row: "caught/exception",
      "full › is useless": "not-caught",
    });
    if (isWarm) assertGuardedAndKilled(report);
  });
}

testWith("go")("a Go table that panics is caught by its users alone", async () => {
  const grid = (condition: string) =>
    `package grid\n\nfunc Cells(side int) int {\n\tif ${condition} {\n\t\tpanic("no side")\n\t}\n\treturn side * side\n}\n`;
  await using project = await Project.create({
    "go.mod": "module example.invalid/grid\n\ngo 1.20\n",
    "grid.go": grid("side <= 0"),
  }, {
    "grid.go": grid("side < 0"),
    "table_test.go": "package grid\n\nvar table = []int{\n\tCells(0),\n}\n",
    "grid_test.go": `package grid

import "testing"

func TestTable(t *testing.T) { _ = table[0] }

func TestUseless(t *testing.T) { Cells(2) }
`,
  });
  const report = await project.check({ hunks: true });
  assertVerdicts(report, { TestTable: "caught/exception", TestUseless: "not-caught" });
  assertEquals(report.hunks.map(({ status }) => status), ["guarded"]);
});

testWith("rust")("a test in a renamed Rust file can need the fix to build", async () => {
  const code = (operator: string) =>
    `${"// This keeps the file alike enough for git to see a rename.\n".repeat(9)}
    pub fn fee(n: u8) -> u8 { n ${operator} 2 }\n`;
  await using project = await Project.create({
    "Cargo.toml": `[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n`,
    "src/lib.rs": "pub mod fee;",
    "src/fee.rs": code("+"),
  }, {
    "src/lib.rs": "pub mod fees;",
    "src/fee.rs": null,
    "src/fees.rs": `${code("*")}pub fn free() {}
      #[test]\nfn triples() { assert_eq!(fee(3), 6); }
      #[test]\nfn frees() { free(); }`,
  });
  assertVerdicts(await project.check(), {
    "fees::triples": "caught/assertion",
    "fees::frees": "needs-build",
  });
});

Deno.test("a row that throws as Deno loads its file is caught by its test alone", async () => {
  const grid = (condition: string) =>
    `export function grid(side: number) {\n  if (${condition}) throw new Error("no side");\n}\n`;
  await using project = await Project.create({ "deno.json": "{}", "grid.ts": grid("side <= 0") }, {
    "grid.ts": grid("side < 0"),
    "tests/rows.ts": `import { grid } from "../grid.ts";
      export const ROWS = [grid(0)];
      export const SIDE = 2;`,
    "tests/grid_test.ts": `import { grid } from "../grid.ts";
      import { ROWS, SIDE } from "./rows.ts";
      for (const row of ROWS) Deno.test("row", () => row);
      Deno.test("useless", () => grid(SIDE));`,
  });
  assertVerdicts(await project.check(), { row: "caught/exception", useless: "not-caught" });
});
