import { assertEquals } from "@std/assert";
import { DELIMITER, dirname, join } from "@std/path";
import { installPython, pythonIn } from "../../../scripts/tools.ts";
import { finish, Project, ROOT, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";

const PROJECT = `[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.9"\n`;

/** What the project declares, and the command that runs Python in its environment. */
const MANAGERS: Record<string, [Record<string, string>, string]> = {
  poetry: [{ "pyproject.toml": `${PROJECT}[tool.poetry]\npackage-mode = false\n` }, "poetry run"],
  pdm: [{ "pyproject.toml": `${PROJECT}[tool.pdm]\ndistribution = false\n` }, "pdm run"],
  pipenv: [{ Pipfile: "[packages]\n" }, "pipenv run"],
  hatch: [
    { "pyproject.toml": `${PROJECT}[tool.hatch.envs.tests]\nskip-install = true\n` },
    "hatch -e tests run",
  ],
};

const INSTALL =
  "import sysconfig; open(sysconfig.get_path('purelib') + '/limit.py', 'w').write('LEAST = 0')";

for (const [name, [files, run]] of Object.entries(MANAGERS)) {
  testWith("python")(`${name}'s environment outside the checkout is used`, async () => {
    await installPython("managers", join(ROOT, "tests", "ecosystems", "python", "managers.txt"));
    await using project = await Project.create({
      ...files,
      ".gitignore": ".pdm-python",
      "shop.py": "def net(a, b):\n    return a - b\n",
    }, {
      "shop.py": "def net(a, b):\n    return max(0, a - b)\n",
      "test_shop.py": `import unittest, limit, shop
class A(unittest.TestCase):
    def test_floor(self):
        self.assertEqual(shop.net(1, 3), limit.LEAST)
`,
    });
    const env = {
      PATH: [Deno.env.get("PATH"), dirname(pythonIn("managers"))].join(DELIMITER),
      VIRTUAL_ENV: "",
      XDG_DATA_HOME: join(project.folder, "data"),
      XDG_CACHE_HOME: join(project.folder, "caches"),
      XDG_CONFIG_HOME: join(project.folder, "config"),
      PDM_VENV_IN_PROJECT: "false",
      VIRTUALENV_NO_PERIODIC_UPDATE: "1",
      PDM_CHECK_UPDATE: "false",
    };
    const untouched = await snapshotOf(project.root);
    assertEquals((await finish(project.start(["-q"], { env }))).code, 2);
    assertEquals(await snapshotOf(project.root), untouched);

    const made = await finish(project.spawn([...run.split(" "), "python", "-c", INSTALL], { env }));
    assertEquals(made.code, 0, made.stderr);
    const { stdout } = await finish(project.start(["--format=json", "--repeat=1"], { env }));
    assertEquals(verdicts(JSON.parse(stdout)), { "A::test_floor": "caught/assertion" });
    const plan = await finish(project.start(["plan", "--format=json"], { env }));
    assertEquals(JSON.parse(plan.stdout).commands[0].inferred[0].from, `${name}'s environment`);
  });
}
