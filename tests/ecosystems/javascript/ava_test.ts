import { assertEquals } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { MORE_RUNNERS, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const equip = (project: Project) => project.link("node_modules", MORE_RUNNERS);

runnerContract({ runner: "ava", needs: ["node"], equip });

testWith("node")("AVA's hooks, macros and expected failures, in processes", async () => {
  await using project = await Project.create({
    "package.json": '{ "ava": { "workerThreads": false, "failFast": true } }',
    "state.js": "exports.fixed = false;\n",
  }, {
    "state.js": "exports.fixed = true;\nexports.added = () => { throw new Error(); };\n",
    "test/a.js": `const test = require("ava");
const state = require("../state");
const equals = test.macro((t, value) => t.is(state.fixed, value));
test("macro", equals, true);
test("expects a throw", (t) => { t.throws(() => state.added(), { message: "" }); });
test.failing("known", (t) => t.fail());
test.serial("in turn", (t) => t.pass());
`,
    "test/b.js": `const test = require("ava");
test.afterEach((t) => t.true(require("../state").fixed));
test("passes first", (t) => t.pass());
`,
    "test/c.js": `const test = require("ava");
test("rejects late", (t) => { require("../state").fixed || Promise.reject(new Error()); t.pass(); });
`,
  });
  await equip(project);
  assertEquals(verdicts(await project.check()), {
    "macro": "caught/assertion",
    "expects a throw": "needs-build",
    "known": "did-not-run",
    "in turn": "not-caught",
    "passes first": "caught/assertion",
    "rejects late": "caught/crash",
  });
});
