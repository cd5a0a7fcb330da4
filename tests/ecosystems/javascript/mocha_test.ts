import { assertEquals, assertRejects } from "@std/assert";
import { RedgreenError } from "../../../main.ts";
import { type FileMap, Project, verdicts } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const equip = (project: Project) => project.link("node_modules", NODE_MODULES);

runnerContract({ runner: "mocha", needs: ["node"], equip });

const test = testWith("node");

/** The change sets `fixed`, and adds `tests`. Mocha loads `test/setup.js` as part of its spec. */
function fixWith(tests: FileMap) {
  return Project.create({
    "package.json": '{ "scripts": { "test": "mocha --parallel --timeout 0 | cat" } }',
    ".mocharc.json": '{ "bail": true }',
    "state.js": "exports.fixed = false;\n",
    "test/setup.js":
      'global.assert = require("assert");\nglobal.fixed = require("../state").fixed;\n',
    "test/untouched.js": 'process.exit(1);\nit("is never loaded", () => {});\n',
  }, { "state.js": "exports.fixed = true;\n", ...tests });
}

test("mocha's hooks, retries and skips, under the project's own set-up", async () => {
  await using project = await fixWith({
    "test/a.js": `
describe("all", () => {
  before(() => assert.ok(fixed));
  it("one", () => {});
});
describe("each", () => {
  beforeEach(function () { assert.ok(fixed || this.currentTest.title === "given up"); });
  it("first", () => {});
  it("given up", () => {});
});
describe("afterwards", () => {
  afterEach(() => assert.ok(fixed));
  it("passes first", () => {});
});
let tries = 0;
it("retried", function () {
  this.retries(1);
  assert.ok(fixed || ++tries === 2);
});
it("own limit", function (done) { fixed ? done() : this.timeout(1); });
it("skips itself", function () { fixed || this.skip(); });
`,
  });
  await equip(project);
  assertEquals(verdicts(await project.check()), {
    "all › one": "caught/assertion",
    "each › first": "caught/assertion",
    "each › given up": "not-caught",
    "afterwards › passes first": "caught/assertion",
    "retried": "unstable",
    "own limit": "caught/timeout",
    "skips itself": "did-not-run",
  });
});

test("a file that mocha cannot load costs the other files nothing", async () => {
  await using project = await fixWith({
    "test/a.js": 'describe("open", () => {\n  assert.ok(fixed);\n  it("lost", () => {});\n});\n',
    "test/b.mjs": 'it("kept", () => assert.ok(fixed));\n',
  });
  await assertRejects(() => project.check(), RedgreenError, "Cannot find mocha");
  await equip(project);
  assertEquals(verdicts(await project.check()), {
    "open › lost": "caught/assertion",
    "kept": "caught/assertion",
  });
});
