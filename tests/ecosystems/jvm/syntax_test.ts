import { assertEquals } from "@std/assert";
import { editsBetween } from "../../../src/change/edited_declarations.ts";
import { definitionsIn } from "../../../src/syntax/sources.ts";
import { Project } from "../../support/project.ts";
import { parseFile } from "../../support/stages.ts";

const read = (text) => parseFile(text, { path: "ATest.java", files: {}, allTestCode: true });

Deno.test("Java: finds the tests of JUnit 3, 4 and 5 and of TestNG", async () => {
  const source = await read(`
class ATest extends TestCase {
  public void testOld() {}
  public void helper() {}
  @org.junit.Test public void plain() {}
  @ParameterizedTest void plain(List<Long> all, int n) {}
  @BeforeTest void prepare() {}
  @Nested class Inner { @RepeatedTest(2) void twice() {} }
}
@Test class B { public void any() {} private void helper() {} }`);
  assertEquals(definitionsIn(source).map(({ name }) => name), [
    ...["ATest", "ATest::testOld", "ATest::plain", "ATest::plain(List, int)"],
    ...["ATest::Inner::twice", "B::any"],
  ]);
});

Deno.test("Java: finds the new row of each kind of table", async () => {
  const test = "@ParameterizedTest void rows(int n) {}";
  const shapes = [
    (rows) => `@ValueSource(ints = {${rows}}) ${test}`,
    (rows) => `@CsvSource(value = {${rows.map((row) => `"${row}"`)}}, delimiter = ';') ${test}`,
    (rows) => `@MethodSource("all") ${test} static Stream all() { return Stream.of(${rows}); }`,
    (rows) => `@MethodSource ${test} static int[] rows() { return new int[] {${rows}}; }`,
  ];
  for (const shape of shapes) {
    const side = (rows) => read(`class ATest { ${shape(rows)} }`);
    const { tests: [{ rows }] } = editsBetween(await side([1, 3]), await side([1, 2, 3]));
    assertEquals(rows.tables.map(({ fresh }) => fresh.map(({ index }) => index)), [[1]]);
  }
});

Deno.test("Java: an edit to the code that makes a test's rows is an edit to the test", async () => {
  const side = (n) =>
    read(`class ATest {
      @ParameterizedTest @MethodSource("all") void rows(int n) {}
      static List all() { list.add(${n}); return list; }
    }`);
  assertEquals(editsBetween(await side(1), await side(2)).tests.map(({ how }) => how), ["edited"]);
});

Deno.test("Java: a changed helper or hook affects only the tests that it serves", async () => {
  const files = (n) => ({
    "src/main/A.java": `class A { int n = ${n}; }`,
    "src/test/Base.java": `class Base { @BeforeEach void start() { use(${n}); } }`,
    "src/test/Kit.java": `class Kit { static void edited() { use(${n}); } static void same() {} }`,
    "src/test/HeirTest.java": "class HeirTest extends Base { @Test void inherits() {} }",
    "src/test/ATest.java": `${n === 2 ? "import java.lang.Math;" : ""}
    import static java.lang.Math.abs;
    import static kit.Kit.edited;
    class ATest {
      int limit = ${n};
      @Test void importsOld() { abs(1); }
      @Test void importsEdited() { edited(); }
      @Test void reads() { use(limit); }
      @Test void shadows() { int limit = 0; use(limit); }
      @Test void calls() { Kit.edited(); }
      @Test void callsOther() { Kit.same(); }
      @Nested class Inner { @BeforeEach void start() { use(${n}); } @Test void hooked() {} }
    }`,
  });
  await using project = await Project.create(files(1), files(2));
  const { stdout } = await project.run("plan", "--cmd", "mvn test", "--junit", "*.xml");
  assertEquals(stdout.match(/\w+Test::[\w:]+/g), [
    ...["ATest::importsEdited", "ATest::reads", "ATest::calls", "ATest::Inner::hooked"],
    "HeirTest::inherits",
  ]);
});

/** Prunes the lines that hold the word NEW. Gives the tests that went, and those that are left. */
async function pruned(members) {
  const source = await read(`import a.NEW;\nclass ATest {\n${members.join("\n")}\n}`);
  const errors = source.text.split("\n")
    .flatMap((text, index) => text.includes("NEW") ? { line: index + 1, message: "no NEW" } : []);
  const { text, dropped } = source.language.prune(source, errors);
  assertEquals([text.includes("NEW"), text.length], [false, source.text.length]);
  return [dropped, definitionsIn(await read(text))]
    .map((tests) => tests.map(({ name }) => name.slice(7)).join());
}

Deno.test("Java: pruning takes along the tests that would miss something in silence", async () => {
  const [a, b] = ['@ParameterizedTest @MethodSource("all") void a(int n) {}', "@Test void b() {}"];
  assertEquals(await pruned([a, "@Test void b() { NEW.f(); }"]), ["b", "a"]);
  assertEquals(await pruned([a, b, "static Stream all() { return NEW.f(); }"]), ["a", "b"]);
  assertEquals(await pruned([a, b, "@BeforeEach void start() { NEW.f(); }"]), ["a,b", ""]);
  assertEquals(await pruned([b, "void f(int n) { NEW.f(); }", "void f(long n) {}"]), ["b", ""]);
});
