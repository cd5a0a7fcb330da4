import { assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import { installPython, pythonIn } from "../../../scripts/tools.ts";
import { splitWords } from "../../../src/base/shell.ts";
import { Project, ROOT, verdicts } from "../../support/project.ts";
import { PYTHON, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const python = pythonIn("django");
await installPython("django", join(ROOT, "tests", "ecosystems", "python", "django.txt"));

runnerContract({ runner: "django", needs: ["python"], equip: () => ({ python }) });

const test = testWith("python");
const ONE = { test: ["tests/test_calc.py::CalcTests::test_asserts"], repeat: 1 };

test("--runner unittest starts a Django project's tests through manage.py", async () => {
  await using project = await Project.fromFixture("contract-django");
  const { tests } = await project.check({ ...ONE, python, runner: ["unittest"] });
  assertEquals(tests.map(({ runner, verdict }) => [runner, verdict]), [["unittest", "caught"]]);
});

test("a missing Django is named, with the command that installs it", async () => {
  await using project = await Project.fromFixture("contract-django");
  await assertRejects(() => project.check({ python: PYTHON }), RedgreenError, "pip install django");
});

test("settings that need an ignored .env give an error with a command that works", async () => {
  await using project = await Project.fromFixture("contract-django");
  const settings = await Deno.readTextFile(project.path("settings.py"));
  await project.git("reset", "-q", "HEAD~");
  await project.write({
    ".gitignore": ".env",
    ".env": "key",
    "settings.py": `${settings}import os\nos.path.exists(".env") or os.environ["SECRET_KEY"]\n`,
  });
  await project.git("add", ".gitignore", "settings.py");
  await project.git("commit", "-qm", "Settings");
  const { code, stderr } = await project.run("--python", python, "--test", ...ONE.test);
  assertEquals(code, 2);
  const [, ...args] = await splitWords(/did not get \.env.*Try: (.*)/.exec(stderr)![1]!);
  assertEquals(Object.values(verdicts(await project.report(...args))), ["caught/assertion"]);
});
