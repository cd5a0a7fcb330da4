import { assertEquals, assertMatch } from "@std/assert";
import { dirname } from "@std/path";
import { type FileMap, Project } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { testWith } from "../support/toolchains.ts";
import { assertCaught, BUG, CMD, fixTestedBy, warningsOf } from "./shell_project.ts";

const test = testWith("sh");

/** More than is copied as a matter of course. */
const many = (folder: string): FileMap =>
  Object.fromEntries(Array.from({ length: 1001 }, (_, name) => [`${folder}/big/${name}`, ""]));

/** Its test finds these installed files as they were, and overwrites them with the answer. */
async function writingTo(paths: string[], installed: FileMap, manifest = "package.json") {
  const project = await Project.create(
    { ...BUG, ".gitignore": "node_modules\nvendor\n", [manifest]: "{}" },
    fixTestedBy(...paths.flatMap((path) => [`test -f ${path}`, `cp answer.txt ${path}`])),
  );
  await project.write(installed);
  return project;
}

test("a small installed folder is copied, so that no write reaches it", async () => {
  const folders = {
    "package.json": "node_modules/client/index.js",
    "go.mod": "vendor/modules.txt",
    "Cargo.toml": "vendor/client/.cargo-checksum.json",
  };
  for (const [manifest, path] of Object.entries(folders)) {
    await using project = await writingTo([path], { [path]: "mine" }, manifest);
    assertEquals(warningsOf(await assertCaught(project)), "");
  }
});

test("Prisma's client is the workspace's own in a large node_modules, pnpm's too", async () => {
  const flat = ["node_modules/.prisma/client/index.js", "node_modules/@prisma/client/index.js"];
  await using npm = await writingTo(flat, {
    ...many("node_modules"),
    ...Object.fromEntries(flat.map((path) => [path, "mine"])),
  });
  assertEquals(warningsOf(await assertCaught(npm)), "");

  const store = ".pnpm/@prisma+client@6.0.0/node_modules";
  await using pnpm = await writingTo(["node_modules/@prisma/client/../../.prisma/index.js"], {
    ...many("node_modules/.pnpm"),
    [`node_modules/${store}/@prisma/client/index.js`]: "mine",
    [`node_modules/${store}/.prisma/index.js`]: "mine",
  });
  const link = pnpm.path("node_modules/@prisma/client");
  await Deno.mkdir(dirname(link));
  await Deno.symlink(`../${store}/@prisma/client`, link);
  assertEquals(warningsOf(await assertCaught(pnpm)), "");
});

test("a write through a link is named, and neither red nor a later run repeats it", async () => {
  const path = "node_modules/client/index.js";
  await using project = await writingTo([path], { ...many("node_modules"), [path]: "mine" });
  assertMatch(
    warningsOf(await project.report("--cmd", CMD)),
    /tests ran: node_modules\/client\/index/,
  );
  assertEquals(await Deno.readTextFile(project.path(path)), "42\n");

  await project.write({ [path]: "mine" });
  const before = await snapshotOf(project.root);
  const again = await project.report("--cmd", CMD);
  assertEquals([again.outcome, warningsOf(again)], ["pass", ""]);
  assertEquals(await snapshotOf(project.root), before);
});

test("a copy is as installed at the start of every run", async () => {
  await using project = await Project.create(
    { ...BUG, ".gitignore": "node_modules\n", "package.json": "{}" },
    fixTestedBy("cd node_modules/a", "grep -q mine b", "test ! -e c", "echo >b >c", "cd ../.."),
  );
  await project.write({ "node_modules/a/b": "mine" });
  assertEquals((await project.check({ cmd: CMD, repeat: 2 })).outcome, "pass");
});
