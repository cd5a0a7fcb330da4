import { assertEquals, assertMatch } from "@std/assert";
import { resolve } from "@std/path";
import * as fc from "fast-check";
import { parseEvents } from "../../../src/ecosystems/javascript/events.ts";
import { resultsAcrossFiles } from "../../../src/ecosystems/javascript/node/node.ts";
import type { Job } from "../../../src/engine/runner.ts";
import { Project, verdicts } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({ runner: "node", needs: ["node"] });

const test = testWith("node");

/** The change sets `fixed`, and adds these files. */
function fixWith(files: Record<string, string>, script = "node --test") {
  const base = {
    "package.json": JSON.stringify({ scripts: { test: script } }),
    "state.js": "exports.fixed = false;\n",
    "setup.js": "globalThis.isSetUp = true;\n",
  };
  const imports = `const { after, before, describe, it, test } = require("node:test");
const assert = require("node:assert");
const { fixed } = require("../state.js");
`;
  const tests = Object.entries(files).map(([name, text]) => [`test/${name}`, imports + text]);
  return Project.create(base, {
    "state.js": "exports.fixed = true;\n",
    ...Object.fromEntries(tests),
  });
}

test("node:test's own ways to pass, fail and skip", async ({ step }) => {
  await using project = await fixWith({
    "[id].test.js": `
test("parent", async (t) => {
  await t.test("old", () => {});
  await t.test("new", () => assert.ok(fixed));
});
test("callback", (t, done) => done(fixed ? undefined : new Error("no")));
test("own limit", { timeout: fixed ? Infinity : 1 }, () => new Promise((go) => setTimeout(go, 99)));
test("todo", { todo: true }, () => assert.ok(fixed));
test("skips itself", (t) => fixed || t.skip());
test("script's options", () => assert.ok(isSetUp && process.env.MODE === "unit" && fixed));
test("fake timers", (t) => {
  t.mock.timers.enable();
  assert.ok(fixed);
});
describe("set-up", () => {
  before(() => assert.ok(fixed));
  it("needs it", () => {});
});
`,
  }, "MODE=unit node --require ./setup.js --test --watch test/");
  const report = await project.check();

  await step("each get their verdict", () => {
    assertEquals(verdicts(report), {
      "parent": "caught/assertion",
      "callback": "caught/exception",
      "own limit": "caught/timeout",
      "todo": "did-not-run",
      "skips itself": "did-not-run",
      "script's options": "caught/assertion",
      "fake timers": "caught/assertion",
      "set-up › needs it": "caught/assertion",
    });
  });

  await step("a parent is judged by its subtests", () => {
    assertEquals(report.tests[0]!.cases.map(({ name, verdict }) => [name, verdict]), [
      ["parent › old", "not-caught"],
      ["parent › new", "caught"],
    ]);
  });

  await step("--exec may name Node, or a script that starts it", async () => {
    const started = async (exec: string) => {
      const { stdout } = await project.run("plan", "--format", "json", "--exec", exec);
      return JSON.parse(stdout).commands[0].command;
    };
    assertEquals(await started("/opt/node"), "/opt/node --test 'test/[id].test.js'");
    assertEquals(await started("npm test --"), "npm test -- 'test/[id].test.js'");
  });

  await step("--test picks a subtest in Node's spelling", async () => {
    const { tests } = await project.check({ test: ["test/[id].test.js::parent old"] });
    assertEquals(tests.flatMap(({ cases }) => cases.map(({ name }) => name)), ["parent › old"]);
  });
});

test("node:test blames no test for what another does to the process", async () => {
  await using project = await fixWith({
    "a.test.js": `
describe("first", () => it("same title", () => fixed || process.kill(process.pid, "SIGKILL")));
describe("second", () => it("same title", () => {}));
`,
    "b.test.js": `
test("never settles", () => fixed || new Promise(() => {}));
test("comes after", () => {});
`,
  });
  assertEquals(verdicts(await project.check()), {
    "first › same title": "caught/crash",
    "second › same title": "not-caught",
    "never settles": "caught/timeout",
    "comes after": "not-caught",
  });
});

test("node:test reports an error that comes after its test, and a file that does not load", async () => {
  await using project = await fixWith({
    "a.test.js": 'test("late", () => { setTimeout(() => assert.ok(fixed, "too late"), 50); });\n',
    "b.test.js":
      'const made = fixed || assert.fail("cannot load");\ntest("unloaded", () => void made);\n',
    "c.test.js": 'after(() => assert.ok(fixed));\ntest("checked after", () => {});\n',
  });
  const report = await project.check();
  assertEquals(verdicts(report), {
    late: "caught/crash",
    unloaded: "caught/assertion",
    "checked after": "caught/crash",
  });
  assertMatch(report.tests.map(({ reason }) => reason).join(), /too late.*cannot load/);
});

Deno.test("node:test's events, cut anywhere, give no pass and no end that they do not hold", async () => {
  const targets = [{ file: "a.js" }, { file: "b.js" }];
  const job = {
    workspace: { root: resolve("/"), isHead: true },
    targets,
    fix: [],
  } as unknown as Job;
  const log = targets.map(({ file }) => resolve("/", file)).flatMap((file) => [
    { event: "begin", tools: {} },
    { event: "case", file, id: "0", titles: ["test"], status: "listed" },
    { event: "case", file, id: "0", status: "started" },
    { event: "case", file, id: "0", status: "passed" },
    { event: "exit", file, status: 0, isComplete: true },
  ]).map((event) => JSON.stringify(event)).join("\n");
  const exit = { code: 0, signal: null, timedOut: false, stdout: "", stderr: "", durationMs: 1 };
  const holds = async (length: number) => {
    const text = log.slice(0, length);
    const { cases, ended } = await resultsAcrossFiles(job, parseEvents(text), exit);
    const passed = cases.filter(({ status }) => status === "passed");
    assertEquals(passed.length, text.split('"passed"}').length - 1);
    assertEquals(ended === undefined, text === log);
  };
  await fc.assert(fc.asyncProperty(fc.nat(log.length), holds), {
    seed: 1,
    examples: [[log.length]],
  });
});
