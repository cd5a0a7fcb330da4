import { assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import { type FileMap, Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";

const test = testWith("node", "sh");

const OLD = "exports.net = (a, b) => a - b;\n";
const FIXED = "exports.net = (a, b) => a > b ? a - b : 0;\n";
const COPY = "mkdir -p dist && cp src/net.js dist/";

const testOf = (specifier: string) =>
  `const { net } = require("${specifier}");
require("node:test")("floor", () => require("assert").deepEqual([net(1, 3), net(3, 1)], [0, 2]));
`;

async function library(scripts: object, specifier: string, head: FileMap = {}) {
  const project = await Project.create({
    ".gitignore": "dist\n.env*",
    "package.json": JSON.stringify({ scripts: { test: "node --test", ...scripts } }),
    "src/net.js": OLD,
  }, { "src/net.js": FIXED, "net.test.js": testOf(specifier), ...head });
  await project.write({ "dist/net.js": FIXED });
  return project;
}

test("pretest builds each side, and its linter does not run", async () => {
  await using project = await library(
    { pretest: "eslint . && npm run build", build: COPY },
    "./dist/net.js",
  );
  const before = await snapshotOf(project.root);
  const report = await project.check({ repeat: 1 });
  assertEquals(verdicts(report), { floor: "caught/assertion" });
  assertEquals(await snapshotOf(project.root), before);
});

test("a fix in the build script is taken away too", async () => {
  const scripts = (build: string) =>
    JSON.stringify({ scripts: { test: "npm run build && node --test", build } });
  await using project = await Project.create(
    { "package.json": scripts("cp old.js net.js"), "old.js": OLD, "new.js": FIXED },
    { "package.json": scripts("cp new.js net.js"), "net.test.js": testOf("./net.js") },
  );
  assertEquals(verdicts(await project.check({ repeat: 1 })), { floor: "caught/assertion" });
});

test("a build that fails is an error with the fix, and needs-build without it", async () => {
  await using broken = await library({ pretest: "node -e 'throw 7'" }, "./dist/net.js");
  await assertRejects(() => broken.check(), RedgreenError, `the script "pretest" in package.json`);
  await using project = await library(
    { pretest: `grep -q 0 src/net.js && ${COPY}` },
    "./dist/net.js",
  );
  assertEquals(verdicts(await project.check({ repeat: 1 })), { floor: "needs-build" });
});

test("a build that the tests do without is not made", async () => {
  await using project = await library({ build: "node -e 'throw 7'" }, "./src/net.js");
  assertEquals(verdicts(await project.check({ repeat: 1 })), { floor: "caught/assertion" });
});

test("a mutant that leaves the warm path gets no build that the tests do without", async () => {
  await using project = await Project.create();
  const log = join(project.folder, "builds");
  await Deno.writeTextFile(log, "");
  await project.commit({
    "package.json": JSON.stringify({ scripts: { build: `echo >>${log}`, test: "jest" } }),
  });
  await project.commit({
    "quit.js": "exports.quit = (code) => {\n  if (code) process.exit(code);\n};\n",
    "quit.test.js": 'test("stays", () => require("./quit.js").quit(0));',
  });
  await project.link("node_modules", NODE_MODULES);
  const { mutants } = (await project.mutate({ maxMutants: 0 })).mutation!;
  assertEquals(mutants.find(({ replacement }) => replacement === "true")?.status, "killed");
  assertEquals(await Deno.readTextFile(log), "");
});

test("an ignored file of variables comes along where the script names it", async () => {
  await using project = await library({ test: ". ./.env.test && node --test" }, "./src/net.js");
  await project.write({ ".env.test": "A=1" });
  assertEquals(verdicts(await project.check({ repeat: 1 })), { floor: "caught/assertion" });
});

test("a changed workspace package is rebuilt for each side and for each mutant", async () => {
  await using project = await Project.create({
    ".gitignore": "dist\nnode_modules",
    "package.json": `{ "workspaces": ["*"], "devDependencies": { "jest": "*" } }`,
    "app/package.json": `{ "scripts": { "test": "jest" }, "dependencies": { "lib": "*" } }`,
    "lib/package.json": JSON.stringify({
      name: "lib",
      main: "dist/net.js",
      scripts: { build: COPY },
    }),
    "lib/src/net.js": "exports.isOpen = () => false;\n",
  }, {
    "lib/src/net.js": "exports.isOpen = () => true;\n",
    "app/a.test.js": `test("open", () => expect(require("lib").isOpen()).toBe(true));`,
  });
  await project.write({ "lib/dist/net.js": "exports.isOpen = () => true;", "node_modules/a": "" });
  await Deno.symlink(join(NODE_MODULES, "jest"), project.path("node_modules/jest"));
  await Deno.symlink("../lib", project.path("node_modules/lib"));
  const before = await snapshotOf(project.root);
  assertEquals(verdicts(await project.check({ repeat: 1 })), { open: "caught/assertion" });
  const { mutation } = await project.mutate();
  assertEquals(new Set(mutation!.mutants.map(({ status }) => status)), new Set(["killed"]));
  assertEquals(await snapshotOf(project.root), before);
});

for (const runner of ["node --test out/", "mocha 'out/**/*.test.js'"]) {
  test(`${runner} runs the built form of a changed test`, async () => {
    const build = "mkdir out && cp src/net.js out/ && (echo; echo; cat src/*.ts) >out/a.test.js";
    const tests = `const it = globalThis.it ?? require("node:test");
const { net } = require("./net.js"), { equal } = require("assert");
it("old", () => equal(net(3, 1), 2));
`;
    await using project = await Project.create({
      "package.json": JSON.stringify({ scripts: { pretest: build, test: runner } }),
      "src/net.js": OLD,
      "src/a.test.ts": tests,
    }, { "src/net.js": FIXED, "src/a.test.ts": `${tests}it("floor", () => equal(net(1, 3), 0));` });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(verdicts(await project.check({ repeat: 1 })), { floor: "caught/assertion" });
  });
}
