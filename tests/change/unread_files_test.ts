import { assertEquals, assertMatch } from "@std/assert";
import { Project, verdicts } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";

const test = testWith("python");

const BUGGY = "def total(prices):\n    return sum(prices[1:])\n";
const FIXED = "def total(prices):\n    return prices[0] + sum(prices[1:])\n";
const IMPORT = "from shop import total\n";
const CATCHES = "def test_first():\n    assert total([1, 2]) == 3\n";
const USELESS = "def test_useless():\n    assert total([0, 2]) == 2\n";

/** One byte for each character. */
const bytes = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const about = (warnings: string[], path: string) =>
  warnings.filter((warning) => warning.startsWith(path)).join("\n");

test("a file is read and edited in the encoding that it declares", async () => {
  // In Shift-JIS this character ends in the byte of a backslash.
  const [start, sign] = ["#!/usr/bin/env python\n# -*- coding: cp932 -*-\n", "\x95\x5c"];
  const shop = (factor: number, unused: number) =>
    bytes(
      `${start}def label(n):\n    return "${sign}" * (n + ${factor})\n\n\n` +
        `def unused():\n    return ["${sign}", ${unused}]\n`,
    );
  await using project = await Project.create({ "shop.py": shop(0, 0) }, {
    "shop.py": shop(1, 1),
    "test_shop.py": bytes(
      `${start}from shop import label\ndef test_first():\n    assert label(0) == "${sign}"\n` +
        `def test_useless():\n    assert "\\u8868" in label(1)\n`,
    ),
  });
  const report = await project.check({ hunks: true, mutate: true });
  assertEquals(verdicts(report), { test_first: "caught/assertion", test_useless: "not-caught" });
  assertEquals(report.hunks.map(({ status }) => status), ["guarded", "unguarded"]);
  const statuses = (line: number) =>
    new Set(report.mutation!.mutants.filter((each) => each.line === line).map((m) => m.status));
  assertEquals([statuses(4), statuses(8)], [new Set(["killed"]), new Set(["no-coverage"])]);
  assertEquals(report.warnings, []);
});

test("a test file that only the runner can read is judged as a whole, and named", async () => {
  const files = {
    "test_dos.py": "# coding: cp437\n",
    "test_long.py": `LOGO = "${"A".repeat(100_000)}"\n`,
    "test_mac.py": "# Totals.\n",
  };
  const named = (text: string, path: string) => text.replace("():", `_${path.slice(5, -3)}():`);
  const version = (...tests: string[]) =>
    Object.fromEntries(
      Object.entries(files).map(([path, start]) => {
        const text = start + IMPORT + tests.map((each) => named(each, path)).join("");
        return [path, path === "test_mac.py" ? text.replaceAll("\n", "\r") : text];
      }),
    );
  await using project = await Project.create(
    { "shop.py": BUGGY, ...version(USELESS) },
    { "shop.py": FIXED, ...version(USELESS, CATCHES) },
  );
  const { tests, warnings, outcome } = await project.check();
  assertEquals(
    tests.filter(({ role }) => role === "changed").map(({ name, verdict }) => [name, verdict]),
    ["dos", "long", "mac"].map((name) => [`test_first_${name}`, "caught"]),
  );
  assertEquals(outcome, "pass");
  assertMatch(about(warnings, "test_dos.py"), /encoding .* as a whole\. Save it as UTF-8/);
  assertMatch(about(warnings, "test_long.py"), /100000 characters on line 1, .* Break the line/);
  assertMatch(about(warnings, "test_mac.py"), /CR alone/);
});

test("a test file that nobody can read fails the gate, and the report says why", async () => {
  const utf16 = bytes(`\xff\xfe${(IMPORT + CATCHES).replace(/./gs, "$&\0")}`);
  await using project = await Project.create({ "shop.py": BUGGY, "test_broken.py": IMPORT }, {
    "shop.py": FIXED,
    "test_wide.py": utf16,
    "test_broken.py": `${IMPORT}x = (((\n${CATCHES}`,
  });
  const { tests, warnings } = await project.check();
  assertEquals(new Set(tests.map(({ file }) => file)), new Set(["test_broken.py", "test_wide.py"]));
  assertEquals(tests.filter(({ verdict }) => verdict === "caught"), []);
  assertMatch(about(warnings, "test_wide.py"), /UTF-16 .* Save it as UTF-8/);
  assertMatch(about(warnings, "test_broken.py"), /cannot parse on lines? 2/);
});

test("what a limit keeps from mutation is named, and the rest is mutated", async () => {
  await using project = await Project.create({ "shop.py": BUGGY, "latin.py": bytes("# \xe9\n") }, {
    "shop.py": `${FIXED}LOGO = "${"A".repeat(4000)}"\n`,
    "deep.py": `def deep(x):\n    return ${"(x +\n".repeat(5000)}1${")\n".repeat(5000)}`,
    "wide.py": `TABLE = [${"1 + 2, ".repeat(150_000)}]\n`,
    "long.py": "x = 1 + 2\n".repeat(25_000),
    "chain.py": `def chain(x):\n    return (x${" +\n        x".repeat(300)})\n`,
    "latin.py": bytes("# \xe9\nIS_ON = True\n"),
    "test_shop.py": IMPORT + CATCHES,
  });
  const { mutation, warnings } = await project.mutate({ maxMutants: 1 });
  assertEquals(new Set(mutation!.mutants.map(({ file }) => file)), new Set(["shop.py"]));
  assertMatch(about(warnings, "shop.py"), /1000 characters on line 3/);
  assertMatch(about(warnings, "deep.py"), /nested or chained more than 500 levels/);
  assertMatch(about(warnings, "wide.py"), /^[^\n]*100000 characters on line 1[^\n]*$/);
  assertMatch(about(warnings, "long.py"), /gains more than 200000 characters/);
  assertMatch(about(warnings, "chain.py"), /chain of more than 200/);
  assertMatch(about(warnings, "latin.py"), /cannot write back as utf-8/);
});
