import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { installNode, TOOLS } from "../../../scripts/tools.ts";
import { finish, Project, ROOT, verdicts } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({
  runner: "vitest",
  needs: ["node"],
  equip: (project) => project.link("node_modules", NODE_MODULES),
});

const test = testWith("node");

/** No provider of coverage is installed, so vitest starts only if that is turned off. */
const withCoverage = () =>
  Project.create({
    "package.json": '{ "type": "module" }',
    "vitest.config.js": "export default { test: { coverage: { enabled: true } } };",
    "fits.js": "export const fits = (n) => false;\n",
  }, {
    "fits.js": "export const fits = (n) => n > 0 && n <= 3;\n",
    "fits.test.js": `import { expect, test } from "vitest";
      import { fits } from "./fits.js";
      test("fits", () => expect(fits(2)).toBe(true));`,
  });

test("vitest 1.0 runs, without the project's coverage", async () => {
  const pins = join(ROOT, "tests", "ecosystems", "javascript", "old_vitest.json");
  await installNode("old-vitest", pins);
  await using project = await withCoverage();
  await project.link("node_modules", join(TOOLS, "old-vitest", "node_modules"));
  assertEquals(verdicts(await project.check({ repeat: 1 })), { fits: "caught/assertion" });
});

test("vitest stays warm where no file can be renamed onto another, as on Windows", async () => {
  await using project = await withCoverage();
  await project.link("node_modules", NODE_MODULES);
  const [preload, refused] = ["preload.cjs", "refused"].map((name) => join(project.folder, name));
  await Deno.writeTextFile(refused, "");
  await Deno.writeTextFile(
    preload,
    `const fs = require("fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (!fs.existsSync(to)) return renameSync(from, to);
      fs.appendFileSync(${JSON.stringify(refused)}, to);
      throw new Error("EPERM");
    };
    require("module").syncBuiltinESMExports();`,
  );
  const env = { REDGREEN_NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  const { stdout } = await finish(project.start(["mutate", "--jobs=1", "--format=json"], { env }));
  assertEquals([await Deno.readTextFile(refused), JSON.parse(stdout).mutation.mutants.length > 1], [
    "",
    true,
  ]);
});
