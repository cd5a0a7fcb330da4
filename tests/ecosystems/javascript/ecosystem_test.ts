import { assertEquals, assertRejects } from "@std/assert";
import { dirname, join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import { Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";

const test = testWith("node");
const FIXED = "exports.size = (n) => Math.abs(n);";

const testOf = (name: string, specifier: string) =>
  `test("${name}", () => expect(require(${JSON.stringify(specifier)}).size(-1)).toBe(1));`;

function monorepo(tests: Record<string, string>): Promise<Project> {
  return Project.create({
    ".gitignore": "node_modules\ndist\n.pnp.*",
    "package.json": `{ "workspaces": ["packages/*"], "devDependencies": { "jest": "*" } }`,
    "packages/app/package.json": `{ "name": "app", "scripts": { "test": "jest" } }`,
    "packages/lib/package.json": `{ "name": "@shop/lib" }`,
    "packages/lib/index.js": "exports.size = (n) => n;",
  }, { "packages/lib/index.js": FIXED, ...tests });
}

async function link(project: Project, path: string, target: string): Promise<void> {
  await Deno.mkdir(dirname(project.path(path)), { recursive: true });
  await Deno.symlink(target, project.path(path), { type: "junction" });
}

test("the red run loads the old code through workspace links, or says that it cannot", async () => {
  await using project = await monorepo({
    "packages/app/hoisted.test.js": testOf("hoisted", "@shop/lib"),
    "packages/app/nested.test.js": testOf("nested", "own-lib"),
    "packages/app/indirect.test.js": testOf("through a dependency", "plugin"),
    "packages/app/copy/copy.test.js": testOf("installed copy", "@shop/lib"),
    "packages/app/copy/package.json": "{}",
  });
  await link(project, "node_modules/jest", join(NODE_MODULES, "jest"));
  await link(project, "node_modules/@shop/lib", project.path("packages/lib"));
  await link(project, "packages/app/node_modules/own-lib", project.path("packages/lib"));
  await project.write({
    "node_modules/plugin/index.js": `module.exports = require("@shop/lib");`,
    // Too large to be copied.
    "node_modules/plugin/data": new Uint8Array(17 * 2 ** 20),
    "packages/app/copy/node_modules/@shop/lib/index.js": FIXED,
  });
  const before = await snapshotOf(project.root);
  const report = await project.check();
  assertEquals(verdicts(report), {
    "hoisted": "caught/assertion",
    "nested": "caught/assertion",
    "through a dependency": "did-not-run",
    "installed copy": "did-not-run",
  });
  assertEquals(await snapshotOf(project.root), before);
});

test("--setup builds each side, and what it writes to dependencies stays in the workspace", async () => {
  await using project = await monorepo({
    "packages/app/built.test.js": testOf("built", "@shop/lib/dist/main.js"),
  });
  await link(project, "node_modules/jest", join(NODE_MODULES, "jest"));
  await link(project, "node_modules/@shop/lib", project.path("packages/lib"));
  await project.write({
    "packages/lib/dist/main.js": FIXED,
    "node_modules/builder/index.js": `
      const fs = require("fs");
      fs.cpSync("packages/lib/index.js", "packages/lib/dist/main.js");
      fs.writeFileSync(__dirname + "/last-build", "");`,
  });
  const before = await snapshotOf(project.root);
  const report = await project.check({ setup: "node node_modules/builder/index.js" });
  assertEquals(verdicts(report), { built: "caught/assertion" });
  assertEquals(await snapshotOf(project.root), before);
});

test("a runner that is not installed is named, and --exec can start another", async () => {
  await using project = await monorepo({ "packages/app/a.test.js": testOf("a", "../lib") });
  await assertRejects(() => project.check(), RedgreenError, "Cannot find jest");
  const jest = join(NODE_MODULES, "jest", "bin", "jest.js").replaceAll("\\", "/");
  const report = await project.check({ exec: `node "${jest}"` });
  assertEquals(verdicts(report), { a: "caught/assertion" });
  await assertRejects(
    () =>
      project.check({
        exec: `node "${jest}"`,
        runnerArgs: ["--no-such-option=1", "--config=none"],
      }),
    RedgreenError,
    "Cannot start the test runner",
  );
});

test("Plug'n'Play's map leads to the workspace's packages and to the checkout's cache", async () => {
  await using project = await monorepo({
    "check.test.cjs": `
      const { join } = require("path");
      const [own, cached, virtual] = locations.map((each) => each.packageLocation);
      const [, above, levels, rest] = /(.*)__virtual__.\\w+.(\\d+).(.*)/.exec(virtual);
      require(join(__dirname, cached, "left-pad.js"));
      require(join(__dirname, above, "../".repeat(levels), rest, "left-pad.js"));
      require("assert").equal(require(join(__dirname, own)).size(-1), 1);`,
  });
  await project.write({
    "../cache/left-pad.js": "",
    ".pnp.cjs": `globalThis.locations = [
      { "packageLocation": "./packages/lib/" },
      { "packageLocation": "../cache/" },
      { "packageLocation": "./.yarn/__virtual__/hash/2/cache/" },
    ];`,
  });
  const { tests: [result] } = await project.check({ cmd: "node check.test.cjs" });
  assertEquals(result!.verdict, "caught", result!.reason);
});
