import { assertEquals } from "@std/assert";
import { python } from "../../../../src/ecosystems/python/syntax/python.ts";
import { testsIn } from "../../../../src/syntax/sources.ts";
import { parseFile } from "../../../support/stages.ts";
import { filesOf } from "./files.ts";

async function parsed(text: string, others: Record<string, string> = {}, path = "tests/test_a.py") {
  const files = filesOf(others);
  return (await parseFile(text, { path, files, allTestCode: true }))!;
}

async function testNames(...args: Parameters<typeof parsed>) {
  return testsIn(await parsed(...args)).map(({ definition }) => definition.name);
}

Deno.test("finds functions, methods, nested classes and inherited methods", async () => {
  const text = `
@pytest.fixture
def test_client(): ...
async def test_plain(): ...
if sys.platform == "linux":
    def test_guarded(): ...
class Mixin:
    def test_shared(self): ...
    def test_replaced(self): ...
class Cases(Mixin, unittest.TestCase):
    def test_replaced(self): ...
class TestOuter:
    class TestInner:
        def test_deep(self): ...
class TestAbstract:
    __test__ = False
    def test_never(self): ...
class TestImported(base.Suite):
    kind = list
`;
  assertEquals(await testNames(text), [
    "test_plain",
    "test_guarded",
    "Cases::test_shared",
    "Cases::test_replaced",
    "TestOuter::TestInner::test_deep",
    "TestImported::*",
  ]);
});

Deno.test("follows the project's own naming of tests", async () => {
  const text = "class DescribeA:\n    def it_works(self): ...\n    def test_not(self): ...\n";
  const configs: Record<string, string>[] = [{
    "tox.ini":
      "[pytest]\npython_files =\n  spec_*.py\npython_classes=Describe\npython_functions=it_",
  }, {
    "pyproject.toml": `[tool.pytest.ini_options]
python_files = ["spec_*.py"]
python_classes = ["Describe*"]
python_functions = "it_ they_"`,
  }];
  for (const config of configs) {
    assertEquals(await testNames(text, config, "tests/spec_a.py"), ["DescribeA::it_works"]);
  }
});

Deno.test("a module of base classes holds no tests of its own", async () => {
  const text = "class Suite(unittest.TestCase):\n    def test_shared(self): ...\n";
  assertEquals(await testNames(text, {}, "tests/base.py"), []);
});

Deno.test("finds the tables of decorators and of loops with subtests", async () => {
  const source = await parsed(`
@pytest.mark.parametrize("a", OUTER)
class TestA:
    @pytest.mark.parametrize("b", argvalues=[1] + MORE)
    def test_stacked(self, a, b): ...
class B(TestCase):
    def test_loops(self):
        rows = {"a": 1}
        for name, value in rows.items():
            with self.subTest(name): ...
        for row in self.ROWS:
            with self.subTest(row): ...
        for plain in [1, 2]: ...
`);
  assertEquals(testsIn(source).map(({ tables }) => tables.map(({ text }) => text)), [
    ["OUTER", "[1]", "MORE"],
    ['{"a": 1}', "ROWS"],
  ]);
});

Deno.test("a test uses its fixtures, but not its local variables or keywords", async () => {
  const [test] = testsIn(
    await parsed(`
@usefixtures("database")
def test_a(client):
    local = make(keyword=LIMIT)
    with local.open() as stream:
        assert [each for each in stream]
`),
  );
  assertEquals(
    python.namesUsed(test!.nodes[0]!).toSorted(),
    [".open", "LIMIT", "client", "database", "make", "usefixtures"],
  );
});
