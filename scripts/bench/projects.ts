// One project for each runner, of any size: a fix to a few pricing rules among many other files.
import { join } from "@std/path";
import { installNode, installPython, pythonIn, ROOT, TOOLS, works } from "../tools.ts";
import { type Files, Sample } from "./sample.ts";

export interface Shape {
  /** Files in all. */
  files: number;
  /** Source files that the fix edits. Each has a test file that the change edits too. */
  modules: number;
  /** Functions that the fix edits in each of them. Each gets one new test. */
  rules: number;
}

interface Dialect {
  /** A command that succeeds where its toolchain is installed. */
  probe: string[];
  setting: Files;
  sourceFile(module: string): string;
  testFile(module: string): string;
  rule(name: string, condition: string, price: string): string;
  source(module: string, rules: string[]): string;
  test(module: string, name: string, rule: string, expected: [number, number][]): string;
  tests(module: string, tests: string[]): string;
  /** The runner by itself, on the new tests of these modules. */
  bare(modules: string[]): string[];
  lend?(sample: Sample): Promise<void>;
  /** Files that list the modules. */
  index?(modules: string[]): Files;
}

const lines = (...all: string[]): string => `${all.join("\n")}\n`;
const PYTHON = pythonIn("python");

const pytest: Dialect = {
  probe: ["python3", "--version"],
  setting: { "pyproject.toml": lines("[tool.pytest.ini_options]"), "shop/__init__.py": "" },
  sourceFile: (module) => `shop/${module}.py`,
  testFile: (module) => `tests/test_${module}.py`,
  rule: (name, condition, price) =>
    lines(`def ${name}(n):`, `    if ${condition}:`, `        return ${price}`, "    return n"),
  source: (_, rules) => rules.join("\n"),
  test: (module, name, rule, expected) =>
    lines(
      `def test_${name}():`,
      ...expected.map(([n, price]) => `    assert ${module}.${rule}(${n}) == ${price}`),
    ),
  tests: (module, tests) => [lines(`from shop import ${module}`), ...tests].join("\n"),
  bare: (modules) => [PYTHON, "-m", "pytest", "-q", "-k", "new", ...modules.map(pytest.testFile)],
  async lend(sample) {
    await installPython("python", join(ROOT, "tests", "tools", "requirements.txt"));
    await sample.link(".venv", join(TOOLS, "python"));
  },
};

const unittest: Dialect = {
  ...pytest,
  setting: { "shop/__init__.py": "", "tests/__init__.py": "" },
  test: (module, name, rule, expected) =>
    lines(
      `    def test_${name}(self):`,
      ...expected.map(([n, price]) =>
        `        self.assertEqual(${module}.${rule}(${n}), ${price})`
      ),
    ),
  tests: (module, tests) =>
    lines("import unittest", `from shop import ${module}`, "class Prices(unittest.TestCase):") +
    tests.join("\n"),
  bare: (modules) => [PYTHON, "-m", "unittest", "-k", "new", ...modules.map(pytest.testFile)],
};

function braces(signature: string, condition: string, price: string): string {
  return lines(
    `${signature} {`,
    `  if ${condition} {`,
    `    return ${price};`,
    "  }",
    "  return n;",
    "}",
  );
}

function script(runner: string, setting: Files, prelude: string, argv: string[]): Dialect {
  const isCommon = runner === "jest";
  const testFile = (module: string): string => `tests/${module}.test.js`;
  return {
    probe: runner === "deno" ? [Deno.execPath(), "--version"] : ["node", "--version"],
    setting,
    sourceFile: (module) => `src/${module}.js`,
    testFile,
    rule: (name, condition, price) =>
      braces(
        `${isCommon ? `exports.${name} = ` : "export "}function ${name}(n)`,
        `(${condition})`,
        price,
      ),
    source: (_, rules) => rules.join("\n"),
    test: (module, name, rule, expected) =>
      lines(
        `${runner === "deno" ? "Deno.test" : "test"}("${name}", () => {`,
        ...expected.map(([n, price]) => `  assert.equal(${module}.${rule}(${n}), ${price});`),
        "});",
      ),
    tests: (module, tests) =>
      prelude + (isCommon
        ? lines(
          'const assert = require("node:assert");',
          `const ${module} = require("../src/${module}.js");`,
        )
        : lines(
          'import assert from "node:assert";',
          `import * as ${module} from "../src/${module}.js";`,
        )) +
      tests.join("\n"),
    bare: (modules) => [...argv, ...modules.map(testFile)],
    async lend(sample) {
      if (!argv[1]!.startsWith("node_modules")) return;
      await installNode("node", join(ROOT, "tests", "tools", "package.json"));
      await sample.link("node_modules", join(TOOLS, "node", "node_modules"));
    },
  };
}

function onNode(runner: string, prelude: string, argv: string[]): Dialect {
  const manifest = {
    type: runner === "jest" ? "commonjs" : "module",
    devDependencies: runner === "node" ? {} : { [runner]: "*" },
  };
  return script(runner, { "package.json": JSON.stringify(manifest) }, prelude, ["node", ...argv]);
}

const go: Dialect = {
  probe: ["go", "version"],
  setting: { "go.mod": lines("module example.invalid/shop", "go 1.21") },
  sourceFile: (module) => `${module}/rules.go`,
  testFile: (module) => `${module}/rules_test.go`,
  rule: (name, condition, price) => braces(`func ${name}(n int) int`, condition, price),
  source: (module, rules) => [lines(`package ${module}`), ...rules].join("\n"),
  test: (_, name, rule, expected) =>
    lines(
      `func Test_${name}(t *testing.T) {`,
      ...expected.map(([n, price]) => `  if ${rule}(${n}) != ${price} { t.Error(${n}) }`),
      "}",
    ),
  tests: (module, tests) => [lines(`package ${module}`, 'import "testing"'), ...tests].join("\n"),
  bare: (modules) => ["go", "test", "-count=1", "-run=new", ...modules.map((each) => `./${each}`)],
};

const cargo: Dialect = {
  probe: ["cargo", "--version"],
  setting: {
    "Cargo.toml": lines("[package]", 'name = "shop"', 'version = "0.1.0"', 'edition = "2021"'),
    "Cargo.lock": lines(
      "# This file is automatically @generated by Cargo.",
      "# It is not intended for manual editing.",
      "version = 3",
      "",
      "[[package]]",
      'name = "shop"',
      'version = "0.1.0"',
    ),
  },
  sourceFile: (module) => `src/${module}.rs`,
  testFile: (module) => `tests/${module}.rs`,
  rule: (name, condition, price) => braces(`pub fn ${name}(n: i32) -> i32`, condition, price),
  source: (_, rules) => rules.join("\n"),
  test: (module, name, rule, expected) =>
    lines(
      "#[test]",
      `fn ${name}() {`,
      ...expected.map(([n, price]) => `  assert_eq!(shop::${module}::${rule}(${n}), ${price});`),
      "}",
    ),
  tests: (_, tests) => tests.join("\n"),
  bare: (modules) => ["cargo", "test", ...modules.map((each) => `--test=${each}`), "new"],
  index: (modules) => ({ "src/lib.rs": lines(...modules.map((each) => `pub mod ${each};`)) }),
};

const DIALECTS = {
  pytest,
  unittest,
  jest: onNode("jest", "", ["node_modules/jest/bin/jest.js", "-t", "new", "--runTestsByPath"]),
  vitest: onNode("vitest", lines('import { test } from "vitest";'), [
    "node_modules/vitest/vitest.mjs",
    "run",
    "-t",
    "new",
  ]),
  mocha: onNode("mocha", lines("const test = it;"), [
    "node_modules/mocha/bin/mocha.js",
    "-g",
    "new",
  ]),
  node: onNode("node", lines('import test from "node:test";'), [
    "--test",
    "--test-name-pattern=new",
  ]),
  deno: script("deno", { "deno.json": "{}" }, "", [Deno.execPath(), "test", "--filter=new"]),
  go,
  cargo,
} satisfies Record<string, Dialect>;

export type RunnerName = keyof typeof DIALECTS;

/** Those of these runners that this machine has the toolchain for. */
export function available(runners = Object.keys(DIALECTS) as RunnerName[]): RunnerName[] {
  return runners.filter((runner) => {
    if (works(DIALECTS[runner].probe)) return true;
    console.error(`Skipped ${runner}: its toolchain is not installed.`);
  });
}

function numbered(prefix: string, amount: number): string[] {
  return Array.from({ length: amount }, (_, index) => `${prefix}${index}`);
}

/** The bug: a discount for ten or more starts only at eleven. */
function sideOf(dialect: Dialect, { modules, rules }: Shape, isFixed: boolean): Files {
  const names = numbered("rule", rules);
  const price = isFixed ? "n * 3 - 5" : "n * 3";
  return Object.fromEntries(
    numbered("prices", modules).flatMap((module) => {
      const source = names.map((name) => dialect.rule(name, isFixed ? "n >= 10" : "n > 10", price));
      const tests = names.flatMap((name) => [
        dialect.test(module, `old_${name}`, name, [[1, 1]]),
        ...isFixed ? [dialect.test(module, `new_${name}`, name, [[9, 9], [10, 25], [20, 55]])] : [],
      ]);
      return [
        [dialect.sourceFile(module), dialect.source(module, source)],
        [dialect.testFile(module), dialect.tests(module, tests)],
      ];
    }),
  );
}

/** Source that no changed test uses, fifty files to a folder. */
function bystanders(dialect: Dialect, amount: number): Files {
  const extension = dialect.sourceFile("").split(".").at(-1);
  return Object.fromEntries(
    numbered("other", amount).map((name, index) => {
      const folder = `part${Math.floor(index / 50)}`;
      const rules = numbered(`${name}x`, 10).map((rule) => dialect.rule(rule, "n > 1", "n + 1"));
      return [`parts/${folder}/${name}.${extension}`, dialect.source(folder, rules)];
    }),
  );
}

export interface Project extends AsyncDisposable {
  sample: Sample;
  /** The runner by itself, on just the changed tests. */
  bare: string[];
}

/** `more` holds further files for each side. */
export async function generate(
  runner: RunnerName,
  shape: Shape,
  more?: { base: Files; head: Files },
): Promise<Project> {
  const dialect = DIALECTS[runner];
  const modules = numbered("prices", shape.modules);
  const own = { ...dialect.setting, ...dialect.index?.(modules), ...sideOf(dialect, shape, false) };
  const others = bystanders(dialect, Math.max(0, shape.files - Object.keys(own).length));
  const sample = await Sample.create({ ...own, ...others, ...more?.base }, {
    ...sideOf(dialect, shape, true),
    ...more?.head,
  });
  await dialect.lend?.(sample);
  return {
    sample,
    bare: dialect.bare(modules),
    [Symbol.asyncDispose]: () => sample[Symbol.asyncDispose](),
  };
}
