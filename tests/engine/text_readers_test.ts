import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import type { Report } from "../../src/model/report.ts";
import { Project } from "../support/project.ts";
import { NODE_MODULES, PYTHON, testWith } from "../support/toolchains.ts";

function fates({ mutation }: Report): string[] {
  return mutation!.mutants.map(({ line, status, killedBy }) =>
    [line, status, ...killedBy].join(" ")
  );
}

const CART = (body: string) => ({ "cart.py": `def add(items, log, name):\n${body}` });
const OLD = CART("    pass\n");
const NEW = CART("    log.append(name)\n    items.append(name)\n");
const ADDS = `from cart import add
def test_adds():
    items = []
    add(items, [], "fig")
    assert items == ["fig"]
`;
const IDLE_CODE = `import ast, sys
tree = ast.parse(open("cart.py").read())
sys.exit(any(isinstance(node, ast.Pass) for node in ast.walk(tree)))
`;

const READERS = {
  "runs a linter": `import subprocess, sys
def test_a_first(): subprocess.run([sys.executable, "lint.py"], check=True)
`,
  "looks for one word": `import inspect, cart
def test_a_first(): assert inspect.getsource(cart.add).count("append") == 2
`,
};

for (const [what, reader] of Object.entries(READERS)) {
  for (const warm of [true, false]) {
    testWith("python")(`a test that ${what} kills no mutant (warm: ${warm})`, async () => {
      await using project = await Project.create({ ...OLD, "lint.py": IDLE_CODE }, {
        ...NEW,
        "test_cart.py": reader + ADDS,
      });
      const report = await project.mutate({ python: PYTHON, warm, jobs: 1 });
      assertEquals(fates(report), ["2 survived", "3 killed test_adds"]);
      assertStringIncludes(report.warnings.join(), "do not count: test_a_first");
    });
  }
}

testWith("python", "sh")("a command that lints kills nothing, and says so", async () => {
  await using project = await Project.create({ ...OLD, "lint.py": IDLE_CODE }, NEW);
  const out = join(project.folder, "evidence");
  const report = await project.report("mutate", "--cmd", `${PYTHON} lint.py`, "--out", out);
  assertEquals(fates(report), ["2 unviable", "3 unviable"]);
  assertStringIncludes(report.warnings.join(), "linter out of --cmd");
  assertEquals((await project.run("verify", out)).code, 0);
});

testWith("go")("a formatter guards no hunk and kills no mutant", async () => {
  const cart = (keep: string, count: string) => ({
    "cart.go": `package cart\n\nvar Kept []int\n\nfunc Keep(n int) {\n\t${keep}\n}\n\n` +
      `func Count() int {\n\treturn ${count}\n}\n`,
  });
  await using project = await Project.create({
    "go.mod": "module example.test/cart\n\ngo 1.21\n",
    ...cart("_=n", "0"),
  }, {
    ...cart("Kept = append(Kept, n)", "7"),
    "cart_test.go": `package cart
import ("bytes"; "go/format"; "os"; "testing")
func TestFormatted(t *testing.T) {
  source, _ := os.ReadFile("cart.go")
  if tidy, _ := format.Source(source); !bytes.Equal(source, tidy) { t.Fatal("run gofmt") }
}
func TestCount(t *testing.T) {
  if Keep(1); Count() != 7 { t.Fatal("miscounted") }
}
`,
  });
  const report = await project.check({ hunks: true, mutate: true, jobs: 1 });
  assertEquals(report.hunks.map(({ status, guardedBy }) => [status, ...guardedBy].join(" ")), [
    "unguarded",
    "guarded TestCount",
  ]);
  assertEquals(fates(report), ["6 survived", "10 killed TestCount"]);
});

testWith("node")("a test that reads a function's text kills no mutant", async () => {
  const fits = (value: string) => ({ "fits.mjs": `export const fits = (n) => ${value};\n` });
  await using project = await Project.create({ "package.json": "{}", ...fits("0") }, {
    ...fits("n <= 3"),
    "fits.test.mjs": `import { expect, test } from "vitest";
      import { fits } from "./fits.mjs";
      test("reads", () => expect(fits.toString()).toMatch(/n\\s*<=\\s*3/));
      test("calls", () => expect(fits(1)).toBe(true));`,
  });
  await project.link("node_modules", NODE_MODULES);
  assertEquals(fates(await project.mutate({ maxMutants: 1 })), ["1 survived"]);
});

testWith("python")("a warm kill by a test that only calls the code needs no control", async () => {
  await using project = await Project.create(OLD);
  const starts = join(project.folder, "starts");
  await project.commit({
    ...CART("    items.append(name)\n"),
    "test_cart.py": `${ADDS}with open(${JSON.stringify(starts)}, "a") as file: file.write(".")\n`,
  });
  const report = await project.mutate({ python: PYTHON, jobs: 1 });
  assertEquals([fates(report), await Deno.readTextFile(starts)], [["2 killed test_adds"], "."]);
});
