import { assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { RedgreenError } from "../../main.ts";
import { PlannedTests } from "../../src/change/planned_tests.ts";
import { planSelected, readSelectors, selects } from "../../src/change/selectors.ts";
import { Project } from "../support/project.ts";
import { openStages } from "../support/stages.ts";

const FILES = {
  ".gitignore": "ignored_test.py\n",
  "ignored_test.py": "",
  "tests/test_bug.py": `
class TestBug:
    def test_case(self): pass
    def test_rows(self, row): pass
def test_case(): pass
`,
  "web/sum.test.js": `
describe("sum", () => {
  it("adds two", () => {});
  it("keeps a::b and 1.5", () => {});
});
test("sum adds two", () => {});
`,
  "go.mod": "module sum\n",
  "sum_test.go": `package sum
import "testing"
func TestSum(t *testing.T) {}
func TestSumAll(t *testing.T) {}
`,
  "Cargo.toml": '[package]\nname = "sum"\n',
  "src/lib.rs": "mod sum;\n",
  "src/sum.rs": "#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {}\n}\n",
};

/** The tests that each value picks. What follows "?" is left for a run to find among their cases. */
const PICKS = {
  "tests/test_bug.py": ["TestBug::test_case", "TestBug::test_rows", "test_case"],
  "tests/test_bug.py::TestBug": ["TestBug::test_case", "TestBug::test_rows"],
  "tests/test_bug.py::TestBug.test_case": ["TestBug::test_case"],
  "tests/test_bug.py::TestBug::test_case": ["TestBug::test_case"],
  "tests/test_bug.py::tests.test_bug.TestBug.test_case": ["TestBug::test_case"],
  "tests/test_bug.py::test_case": ["test_case"],
  "tests/test_bug.py::test_rows": ["TestBug::test_rows"],
  "tests/test_bug.py::TestBug::test_rows[a/b]": ["TestBug::test_rows?TestBug::test_rows[a/b]"],
  "web/sum.test.js::adds two": ["sum › adds two"],
  "web/sum.test.js::sum › adds two": ["sum › adds two"],
  "web/sum.test.js::sum adds two": ["sum adds two"],
  "web/sum.test.js::keeps a::b and 1.5": ["sum › keeps a::b and 1.5"],
  "web/sum.test.js > sum > keeps a::b and 1.5": ["sum › keeps a::b and 1.5"],
  "web/sum.test.js::adds two small ones": ["sum › adds two?adds two small ones"],
  "sum_test.go::TestSum": ["TestSum"],
  "sum_test.go::TestSum/no items": ["TestSum?TestSum/no items"],
  "src/sum.rs::adds": ["sum::tests::adds"],
  "src/sum.rs::sum::tests::adds": ["sum::tests::adds"],
  "src/sum.rs::crate::sum::tests::adds": ["sum::tests::adds"],
};

const REFUSALS = {
  "tests/test_bug.py::TestBug.test_cas": 'The nearest names are "TestBug::test_case"',
  "tests/test_bug.py::other.TestBug.test_case": "Cannot find a test",
  "sum_test.go::TestSu": '"TestSum"',
  "web/sum.test.js::keepz": 'The nearest names are "sum › keeps',
  "tests/test_bog.py": "did you mean tests/test_bug.py?",
  "web": "It is a folder",
  "ignored_test.py": "It is git-ignored",
};

Deno.test("--test", async ({ step }) => {
  await using project = await Project.create(FILES);
  await using stages = await openStages({
    repo: project.path("tests"),
    base: "HEAD",
    cache: false,
  });
  const { head, sources } = await stages.readChange();
  const picked = async (value: string) => {
    const [selector] = await readSelectors(
      [value],
      stages.storage.repository,
      head,
    );
    const picks = new PlannedTests();
    await planSelected(picks, selector!, await sources.head.get(selector!.file));
    return [...picks.files.get(selector!.file)!.tests.values()]
      .map(({ definition, only = [] }) => [definition.name, ...only].join("?"));
  };

  await step("takes each runner's own spelling", async () => {
    for (const [value, names] of Object.entries(PICKS)) {
      assertEquals([value, await picked(value)], [value, names]);
    }
  });

  await step("takes a path from the root, from --repo, or through a link", async () => {
    await Deno.symlink(project.root, join(project.folder, "link"), { type: "junction" });
    const linked = join(project.folder, "link", "tests", "test_bug.py");
    for (const path of ["tests/test_bug.py", "./test_bug.py", linked]) {
      const names = await picked(`${path}::test_case`);
      assertEquals(names, ["test_case"]);
    }
  });

  await step("says why a value names nothing", async () => {
    for (const [value, message] of Object.entries(REFUSALS)) {
      await assertRejects(() => picked(value), RedgreenError, message);
    }
  });
});

Deno.test("a selector names whole parts of a case's name", () => {
  const pairs: [string, string, boolean][] = [
    ["TestBug.test_rows[-1]", "TestBug::test_rows[-1]", true],
    ["test_rows[1]", "test_rows[11]", false],
    ["TestSum/no items", "TestSum/no_items", true],
    ["TestSum/no", "TestSum/no_items", false],
    ["outer inner", "outer › inner › step", true],
    ["two", "sum › adds two", false],
  ];
  assertEquals(pairs.map(([selector, name]) => [selector, name, selects(selector, name)]), pairs);
});
