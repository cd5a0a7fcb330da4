// Old tests in Go and Rust, where one missing name keeps all its neighbours from building.
import { assertEquals } from "@std/assert";
import { type FileMap, Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { statusesAfter } from "./fees.ts";

testWith("go")("Go's old tests", async ({ step }) => {
  const code = (least: number, more = "") => ({
    "fees.go":
      `package fees\n\nfunc Fee(amount int) int {\n\tif amount < 10 {\n\t\treturn ${least}\n\t}\n\treturn amount / 10\n}\n${more}`,
  });
  const flat = "\nfunc Flat() int { return 3 }\n";
  const file = (...tests: string[]) => `package fees\n\nimport "testing"\n\n${tests.join("\n")}`;
  const fails = (name: string, condition: string) =>
    `func Test${name}(t *testing.T) {\n\tif ${condition} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;
  const table = (rows: string) =>
    `func TestRows(t *testing.T) {\n\tfor _, row := range []struct {\n\t\tname string\n\t\tamount, due int\n\t}{${rows}} {\n` +
    '\t\tt.Run(row.name, func(t *testing.T) {\n\t\t\tif Fee(row.amount) != row.due {\n\t\t\t\tt.Fatal("wrong")\n\t\t\t}\n\t\t})\n\t}\n}\n';
  const free = file(fails("Free", "Fee(0) != 0"));
  await using project = await Project.create({
    "go.mod": "module fees\n\ngo 1.20\n",
    ...code(0, flat),
    "free_test.go": free,
    "flat_test.go": file(fails("Flat", "Flat() != 3")),
    "rows_test.go": file(table('{"two", 2, 0}, {"large", 80, 8}')),
  });
  const ways: Record<string, [FileMap, Record<string, string>]> = {
    "a row gives way to another": [
      { "rows_test.go": file(table('{"five", 5, 1}, {"large", 80, 8}')) },
      { TestRows: "silenced/deleted" },
    ],
    "a row gets a new label and expectation": [
      { "rows_test.go": file(table('{"pays one", 2, 1}, {"large", 80, 8}')) },
      { TestRows: "updated/edited" },
    ],
    "a removed name does not hide a neighbour's failure": [
      { ...code(1), "free_test.go": null, "flat_test.go": null },
      { TestFlat: "obsolete/deleted", TestFree: "silenced/deleted" },
    ],
    "a build tag": [{ "free_test.go": `//go:build never\n\n${free}` }, {
      TestFree: "silenced/skipped",
    }],
    "a name for another system": [{ "free_test.go": null, "free_plan9_test.go": free }, {
      TestFree: "silenced/skipped",
    }],
    "a TestMain that runs nothing": [
      { "main_test.go": file("func TestMain(m *testing.M) {}\n") },
      {
        TestFree: "silenced/skipped",
        TestRows: "silenced/skipped",
        TestFlat: "dropped/skipped",
      },
    ],
  };
  for (const [name, [files, expected]] of Object.entries(ways)) {
    await step(name, async () => {
      assertEquals(await statusesAfter(project, { ...code(1, flat), ...files }), expected);
    });
  }
});

testWith("rust")("Rust's old tests", async ({ step }) => {
  const manifest = (more = "") => ({
    "Cargo.toml": `[package]\nname = "fees"\nversion = "0.1.0"\nedition = "2021"\n${more}`,
  });
  const example = (due: number) =>
    `/// \`\`\`\n/// assert_eq!(fees::fee(1), ${due});\n/// \`\`\`\n`;
  const parts = {
    docs: example(0),
    least: 1,
    module: "#[cfg(test)]\nmod checks;\n",
    free: "    #[test]\n    fn free() {\n        assert_eq!(fee(0), 0);\n    }\n",
  };
  const lib = (edits: Partial<typeof parts>) => {
    const { docs, least, module, free } = { ...parts, ...edits };
    return {
      "src/lib.rs":
        `${docs}pub fn fee(amount: u32) -> u32 {\n    (amount / 10).max(${least})\n}\n\n${module}\n` +
        `#[cfg(test)]\nmod tests {\n    use super::*;\n\n${free}\n    #[test]\n    fn tenth() {\n        assert_eq!(fee(200), 20);\n    }\n}\n`,
    };
  };
  await using project = await Project.create({
    ".gitignore": "Cargo.lock\n",
    ...manifest(),
    ...lib({ least: 0 }),
    "src/checks.rs": "#[test]\nfn two() {\n    assert_eq!(crate::fee(2), 0);\n}\n",
    "tests/outer.rs": "#[test]\nfn three() {\n    assert_eq!(fees::fee(3), 0);\n}\n",
  });
  const doctest = "src/lib.rs - fee (line 1)";
  const ways: Record<string, [FileMap, Record<string, string>]> = {
    "an inline test and a doctest are deleted": [
      lib({ docs: "", free: "" }),
      { [doctest]: "silenced/deleted", "tests::free": "silenced/deleted" },
    ],
    "one is ignored, and the other updated": [
      lib({ docs: example(1), free: `    #[ignore]\n${parts.free}` }),
      { [doctest]: "updated/edited", "tests::free": "silenced/skipped" },
    ],
    "a condition never holds, and a `mod` line goes": [
      lib({ module: "", free: `    #[cfg(any())]\n${parts.free}` }),
      { "checks::two": "silenced/deselected", "tests::free": "silenced/deselected" },
    ],
    "the manifest turns targets off": [
      {
        ...lib({}),
        ...manifest('[lib]\ndoctest = false\n\n[[test]]\nname = "outer"\ntest = false\n'),
      },
      // In a crate without doctests, an example is a mere comment.
      { [doctest]: "silenced/deleted", three: "silenced/deselected" },
    ],
  };
  for (const [name, [files, expected]] of Object.entries(ways)) {
    await step(name, async () => assertEquals(await statusesAfter(project, files), expected));
  }
});
