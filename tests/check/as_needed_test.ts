// Tests that the change is far from run only as far as they can change the outcome.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { type FileMap, Project, verdicts } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const test = testWith("python");
const FIX = { "fees.py": "def fee(amount):\n    return max(amount // 10, 1)\n" };
const own = (assertion: string, comment = "") => ({
  "tests/test_fees.py":
    `from fees import fee\n\n${comment}\ndef test_own():\n    assert ${assertion}\n`,
});
const hook = (body: string) => ({
  "tests/conftest.py":
    `import os, pytest\n\n@pytest.fixture(autouse=True)\ndef env():\n    ${body}\n`,
});

/** `test_far` counts its runs, and checks the fee of each number in a file that it does not name. */
async function withFarTest(change: FileMap) {
  const project = await Project.create();
  const counter = join(project.folder, "runs");
  await Deno.writeTextFile(counter, "");
  await project.commit({
    "fees.py": "def fee(amount):\n    return amount // 10\n",
    "tests/__init__.py": "",
    "tests/amounts.yml": "20",
    ...hook("pass"),
    "tests/test_far.py": `import os, pathlib
from fees import fee

def test_far():
    open(${JSON.stringify(counter)}, "a").write("x")
    assert "BROKEN" not in os.environ
    for path in pathlib.Path(__file__).parent.iterdir():
        assert path.name[0] != chr(97) or fee(int(path.read_text())) > 0
`,
  });
  await project.commit({ ...FIX, ...change });
  return Object.assign(project, { runs: async () => (await Deno.readTextFile(counter)).length });
}

test("a data file that no test names runs its neighbours only if they could catch", async () => {
  await using project = await withFarTest({ "tests/amounts.yml": "3", ...own("fee(5) == 1") });
  assertEquals(verdicts(await project.check({ python: PYTHON })), { test_own: "caught/assertion" });
  assertEquals(await project.runs(), 0);

  await project.write(own("fee(50) == 5", "# redgreen: guard"));
  const report = await project.check({ python: PYTHON, base: "HEAD~" });
  assertEquals([report.outcome, verdicts(report).test_far], ["pass", "caught/assertion"]);
});

test("the tests under a changed hook run without the fix only if they fail with it", async () => {
  await using project = await withFarTest({ ...hook("os.getcwd()"), ...own("fee(5) == 1") });
  const out = join(project.folder, "evidence");
  const report = await project.check({ python: PYTHON, out, repeat: 1 });
  assertEquals([verdicts(report), report.oldTests], [{ test_own: "caught/assertion" }, []]);
  // Once under the new hook, and once under the old.
  assertEquals(await project.runs(), 2);
  assertEquals((await verifyEvidence(out)).flaws, []);

  await project.write(hook("os.environ['BROKEN'] = ''"));
  const broken = await project.check({ python: PYTHON, base: "HEAD~" });
  assertEquals([broken.outcome, verdicts(broken).test_far], ["fail", "fails-with-fix"]);
});
