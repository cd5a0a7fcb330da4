import { assertEquals } from "@std/assert";
import { editsBetween } from "../../../src/change/edited_declarations.ts";
import { parseFile } from "../../support/stages.ts";

async function read(code, siblings = {}, path = "p/a_test.go") {
  const files = {
    paths: Object.keys(siblings),
    has: (name) => name in siblings,
    text: (name) => Promise.resolve(siblings[name]),
  };
  return await parseFile(`package p\n${code}\n`, { path, files, allTestCode: true });
}

const outline = ({ declarations }) =>
  declarations.map((part) =>
    `${part.kind} ${part.definition?.name ?? part.names.join(" ")}`.trim()
  );

async function editsOf(before, after) {
  const { tests } = editsBetween(await read(before), await read(after));
  return tests.map(({ how, rows }) =>
    rows?.tables.map(({ ordered, fresh }) => [ordered, ...fresh.map(({ index }) => index)]) ?? how
  );
}

Deno.test("Go: declares what go test runs as tests, and the rest as helpers and hooks", async () => {
  const source = await read(`
import ("fmt"; y "a/yaml"; _ "embed"; "b/go-cmp/v2")
const ( a = iota; b )
var ( c = 1; d, e = 2, 3 )
var _ I = T(0)
var _ = Describe("x")
type T int
func (T) String() string {}
func (t *T) reset() {}
func init() {}
func TestMain(m *testing.M) {}
func TestA(t *testing.T) {}
func Testable(t *testing.T) {}
func FuzzA(f *testing.F) {}
func BenchmarkA(b *testing.B) {}
func ExampleA() {
  run() // a remark
  // Output:
  // 1
}
func ExampleUnchecked() {}`);
  assertEquals(outline(source), [
    ...["helper fmt", "helper y", "helper", "helper cmp", "helper a b", "helper c", "helper d e"],
    ...["helper", "hook", "helper T", "helper T.String T", "helper T.reset .reset", "hook init"],
    ...["hook TestMain", "test TestA", "helper Testable", "test FuzzA", "helper BenchmarkA"],
    ...["test ExampleA", "helper ExampleUnchecked"],
  ]);
  const library = await read("func TestA(t *testing.T) {}", {}, "tests/helpers.go");
  assertEquals(outline(library), ["helper TestA"]);
});

Deno.test("Go: names a suite's methods after the test that runs it, in any file", async () => {
  const entry = "func TestAll(t *testing.T) { suite.Run(t, new(S)) }";
  const methods = "func (s *S) TestOne() {}\nfunc (o *Other) TestTwo() {}";
  assertEquals(outline(await read(methods, { "p/b_test.go": `package p\n${entry}` })), [
    "test TestAll/TestOne",
    "helper Other.TestTwo Other",
  ]);
  assertEquals(outline(await read(entry, { "p/b_test.go": `package p\n${methods}` })), [
    "helper TestAll S",
  ]);
});

Deno.test("Go: a local variable or a field's name is no use of a helper", async () => {
  const { language, declarations: [test] } = await read(`func TestA(t *testing.T) {
  server := server()
  for _, row := range []Row{{input: limit}} { row.check(server, map[int]int{key: pkg.Max}) }
}`);
  assertEquals(language.namesUsed(test.nodes[0]).toSorted(), [
    ...[".Max", ".check", "Max", "Row", "T", "TestA", "int", "key", "limit", "pkg", "server"],
    "testing",
  ]);
});

Deno.test("Go: finds the new rows of tables, subtests and seeds", async () => {
  const loop = (over) => `for _, r := range ${over} { t.Run(r, check) }`;
  const shapes = [
    [(rows) => `func TestA(t *testing.T) { ${loop(`[]string{${rows}}`)} }`, true],
    [(rows) => `func TestA(t *testing.T) { all := []string{${rows}}; ${loop("all")} }`, true],
    [(rows) => `func TestA(t *testing.T) { var all = []string{${rows}}; ${loop("all")} }`, true],
    [(rows) => `var all = []string{${rows}}\nfunc TestA(t *testing.T) { ${loop("all")} }`, true],
    [(rows) => `var all = []string{${rows}}\nfunc TestA(t *testing.T) { for range all {} }`, true],
    [
      (rows) =>
        `func TestA(t *testing.T) { ${loop(`map[int]int{${rows.map((r) => `${r}: 0`)}}`)} }`,
      false,
    ],
    [
      (rows) => `func TestA(t *testing.T) {\n${rows.map((r) => `t.Run(${r}, f)\n`).join("")}}`,
      true,
    ],
    [(rows) => `func FuzzA(f *testing.F) {\n${rows.map((r) => `f.Add(${r})\n`).join("")}}`, true],
  ];
  for (const [shape, ordered] of shapes) {
    assertEquals(await editsOf(shape([1, 3]), shape([1, 2, 3])), [[[ordered, 1]]], shape([1]));
  }
});

Deno.test("Go: data that makes no subtests is no table of them", async () => {
  const test = (data) =>
    `func TestA(t *testing.T) { for _, n := range []int{${data}} { wg.Add(n) }; if x { t.Run("a", f) } }`;
  assertEquals(await editsOf(test("1"), test("1, 2")), ["edited"]);
});

Deno.test("Go: of an example's comments, only the expected output counts", async () => {
  const example = (remark, output) =>
    `func Example() {\n// ${remark}\nrun()\n// Output:\n// ${output}\n}`;
  assertEquals(await editsOf(example("a", "1"), example("b", "1")), []);
  assertEquals(await editsOf(example("a", "1"), example("a", "2")), ["edited"]);
});

Deno.test("Go: an embedded file is read by its variable", async () => {
  const { language, declarations: [data] } = await read("//go:embed testdata/*.txt\nvar data FS");
  assertEquals(data.nodes.flatMap(language.strings), ["testdata/*.txt"]);
});

/** Prunes the lines that hold the word NEW. */
async function pruned(code, message = "undefined: NEW") {
  const source = await read(code);
  const errors = source.text.split("\n")
    .flatMap((text, index) => text.includes("NEW") ? { line: index + 1, message } : []);
  const result = source.language.prune(source, errors);
  if (!result) return undefined;
  assertEquals(result.text.split("\n").length, source.text.split("\n").length);
  return [result.text.split("\n").slice(1).filter(Boolean), result.dropped.map(({ name }) => name)];
}

Deno.test("Go: pruning drops a test, and keeps its imports for their effects", async () => {
  const code = `import "regexp"\nimport "os"
func TestA(t *T) {\n regexp.Must(NEW, os.Args)\n}\nfunc TestB(t *T) { os.Exit(1) }`;
  assertEquals(await pruned(code), [
    ['import _ "regexp"', 'import "os"', "func TestB(t *T) { os.Exit(1) }"],
    ["TestA"],
  ]);
  assertEquals(await pruned('import "a/NEW"', "no such package"), [["import ()"], []]);
  assertEquals(await pruned('import x "NEW"', "imported as x and not used"), [
    ['import _ "NEW"'],
    [],
  ]);
});

Deno.test("Go: pruning drops nothing that tests could miss in silence", async () => {
  for (const code of ["func init() { NEW() }", "var _ = add(NEW)", 'import _ "NEW"']) {
    assertEquals(await pruned(code), undefined, code);
  }
  const method = "func (T) String() string {\n return NEW\n}";
  assertEquals(await pruned(method), undefined);
  assertEquals(await pruned(`type T int\n${method}`), [[], []]);
  assertEquals(await pruned("type T int\nfunc (T) Use(NEW) {\n}"), [["type T int"], []]);
});
