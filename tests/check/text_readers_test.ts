import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { Project, verdicts } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";

testWith("python")("a test that only reads the code's text has caught nothing", async () => {
  await using project = await Project.create({
    "fees.py": 'def fee(amount):\n    return round(amount / 10)\n\nTERMS = """\nnone\n"""\n',
    "rates.json": "{}",
    "shop.py": 'RATES = open("rates.json")\n',
  }, {
    "fees.py": "def fee(amount):\n    least = 1\n    return max(least, amount // 10)\n\n" +
      'TERMS = """\nat least 1\n"""\n',
    "rates.json": '{ "least": 1 }',
    "test_fees.py": `import inspect, fees
def test_file(): assert "least = 1" in open("fees.py").read()
def test_function(): assert "max(" in inspect.getsource(fees.fee)
def test_absence(): assert "round(" not in inspect.getsource(fees)
def test_data(): assert "least" in open("rates.json").read()
def test_value(): assert "at least 1" in fees.TERMS
def test_both():
    assert "least = 1" in inspect.getsource(fees)
    assert fees.fee(1) == 1
`,
  });
  const out = join(project.folder, "evidence");
  const report = await project.report("--python", PYTHON, "--out", out);
  assertEquals(verdicts(report), {
    test_file: "not-caught",
    test_function: "not-caught",
    test_absence: "not-caught",
    test_data: "caught/assertion",
    test_value: "caught/assertion",
    test_both: "caught/assertion",
  });
  assertStringIncludes(report.tests[0]!.reason, "reads the text of fees.py");
  assertEquals((await project.run("verify", out)).code, 0);
});

testWith("python")("a test with no sign of reading source costs no further run", async () => {
  await using project = await Project.create({ "fees.py": "LEAST = 0\n" });
  const runs = join(project.folder, "runs");
  await project.commit({
    "fees.py": "LEAST = 1\n",
    "test_fees.py": `import fees
def test_least():
    with open(${JSON.stringify(runs)}, "a") as file: file.write(".")
    assert fees.LEAST == 1
`,
  });
  await project.check({ python: PYTHON });
  assertEquals(await Deno.readTextFile(runs), "..");
});

testWith("node")("a function's string is text, and so is a new file", async () => {
  await using project = await Project.create({
    "package.json": "{}",
    "fee.mjs": "export const fee = (n) => n / 10;\n",
    "tax.ts": "export function tax(n: number) {\n  return n / 5;\n}\n",
    "templates/page.js": "start();\n",
  }, {
    "fee.mjs": "export const fee = (n) => Math.max(1, n / 10);\n",
    "tax.ts": "export function tax(n: number) {\n  return Math.ceil(n / 5);\n}\n",
    "least.js": "export const least = 1;\n",
    "templates/page.js": "start(true);\n",
    "fee.test.mjs": `import { readFileSync } from "node:fs";
      import { expect, test } from "vitest";
      import { fee } from "./fee.mjs";
      import { tax } from "./tax.ts";
      const text = (path) => readFileSync(path, "utf8");
      test("arrow", () => expect(fee.toString()).toContain("Math.max"));
      test("typed", () => expect(String(tax)).toContain("Math.ceil"));
      test("new file", () => expect(text("least.js")).toContain("least = 1"));
      test("template", () => expect(text("templates/page.js")).toContain("true"));
      test("calls", () => expect(fee(1)).toBe(1));`,
  });
  await project.link("node_modules", NODE_MODULES);
  assertEquals(verdicts(await project.check()), {
    "arrow": "not-caught",
    "typed": "not-caught",
    "new file": "not-caught",
    "template": "caught/assertion",
    "calls": "caught/assertion",
  });
});

testWith("go")("a Go test that reads its package's source has caught nothing", async () => {
  const fee = (body: string) => ({ "fee.go": `package fee\n\nfunc Fee(n int) int {\n${body}}\n` });
  await using project = await Project.create({
    "go.mod": "module example.test/fee\n\ngo 1.21\n",
    ...fee("\treturn n / 10\n"),
  }, {
    ...fee("\tif n < 10 {\n\t\treturn 1\n\t}\n\treturn n / 10\n"),
    "fee_test.go": `package fee
import ("os"; "strings"; "testing")
func TestText(t *testing.T) {
  if text, _ := os.ReadFile("fee.go"); !strings.Contains(string(text), "n < 10 {\\n") { t.Fail() }
}
func TestLeast(t *testing.T) { if Fee(1) != 1 { t.Error("free") } }
`,
  });
  assertEquals(verdicts(await project.check()), {
    TestText: "not-caught",
    TestLeast: "caught/assertion",
  });
});

testWith("rust")("a Rust test that includes the source has caught nothing", async () => {
  const code = (value: string) => `pub fn fee(n: u32) -> u32 {\n    ${value}\n}\n`;
  await using project = await Project.create({
    "Cargo.toml": '[package]\nname = "fee"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": code("n / 10"),
  }, {
    "src/lib.rs": `${code("(n / 10).max(1)")}
#[test]
fn least() { assert_eq!(fee(1), 1); }
`,
    "tests/text.rs": `#[test]
fn text() { assert!(include_str!("../src/lib.rs").contains(".max(1)")); }
`,
  });
  assertEquals(verdicts(await project.check()), { least: "caught/assertion", text: "not-caught" });
});
