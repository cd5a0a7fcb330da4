// `check` with vitest in a workspace of many packages, each with its own installed folder.
import { join } from "@std/path";
import { timeCheck } from "./check.ts";
import type { Part } from "./part.ts";
import { generate, type Shape } from "./projects.ts";
import { type Files, medians } from "./sample.ts";

const SHAPE: Shape = { files: 2000, modules: 1, rules: 3 };
const PACKAGES = Array.from({ length: 100 }, (_, index) => `package${index}`);

function filesOf(name: string): Files {
  return {
    [`packages/${name}/package.json`]: JSON.stringify({ name, type: "module", main: "index.js" }),
    [`packages/${name}/index.js`]: "export const one = 1;\n",
    [`packages/${name}/index.test.js`]:
      'import { test } from "vitest";\nimport "./index.js";\ntest("loads", () => {});\n',
  };
}

const WORKSPACE: Files = Object.assign({
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({
    type: "module",
    workspaces: ["packages/*"],
    devDependencies: { vitest: "*" },
  }),
}, ...PACKAGES.map(filesOf));

export const part: Part = {
  needs: [["node", "--version"]],
  async *measure() {
    await using project = await generate("vitest", SHAPE, { base: WORKSPACE, head: {} });
    const { sample, bare } = project;
    for (const name of PACKAGES) {
      const folder = join(sample.root, "packages", name, "node_modules");
      await Deno.mkdir(folder);
      await Deno.symlink(join(sample.root, "packages", PACKAGES[0]!), join(folder, PACKAGES[0]!), {
        type: "junction",
      });
    }
    const check = (): Promise<{ seconds: number }> => timeCheck(project, "vitest", SHAPE.rules);
    await check();
    const [ours, once] = await medians(5, check, () => sample.time(bare));
    const work = `check, vitest among ${PACKAGES.length} packages`;
    yield { work, against: "two bare runs", ours, theirs: 2 * once };
  },
};
