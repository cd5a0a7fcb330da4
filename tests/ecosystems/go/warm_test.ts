import { assert, assertEquals } from "@std/assert";
import { testsAround } from "../../../src/ecosystems/go/importers.ts";
import { Project } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";
import { warmContract } from "../warm_contract.ts";

const test = testWith("go");

warmContract({
  runner: "go",
  needs: ["go"],
  fixture: "go-mutants",
  check({ warm }) {
    for (const status of ["killed", "survived", "no-coverage", "unviable", "skipped"]) {
      assert(warm.some((mutant) => mutant.status === status), status);
    }
  },
});

test("Go: a file that one run leaves behind neither kills nor saves a mutant", async () => {
  await using project = await Project.create({ "go.mod": "module a\ngo 1.20\n" }, {
    "a.go": `package a
func Save(write func()) { write() }
func Checked(n int) int { return -n }
func Unchecked(n int) int { return -n }
`,
    "a_test.go": `package a
import ("os"; "testing")
func TestA(t *testing.T) {
  if os.Mkdir("lock", 0o700) != nil || Checked(1) != -1 { t.FailNow() }
  Unchecked(1)
  os.Remove("lock")
  Save(func() { os.WriteFile("out", nil, 0o600) })
  if _, err := os.Stat("out"); err != nil { t.Fail() }
}`,
  });
  const { mutation } = await project.mutate({ jobs: 1 });
  assertEquals(
    new Set(mutation.mutants.map(({ line, status }) => `${line} ${status}`)),
    new Set(["2 killed", "3 killed", "4 survived"]),
  );
});

Deno.test("Go: a package's suite is the tests that can import it", async () => {
  const texts = {
    "go.mod": "module m",
    "a/a.go": "",
    "b/b.go": 'import "m/a"',
    "a/own_test.go": "",
    "b/direct_test.go": "",
    "c/indirect_test.go": 'import "m/b"',
    "d/program_test.go": 'import "os/exec"',
    "e/apart_test.go": 'import "m/c"',
  };
  const paths = Object.keys(texts);
  const files = {
    paths,
    has: (path) => path in texts,
    text: (path) => Promise.resolve(texts[path]),
  };
  const tests = paths.filter((path) => path.endsWith("_test.go"));
  assertEquals(await testsAround("a/a.go", tests, files), tests.slice(0, -1));
});
