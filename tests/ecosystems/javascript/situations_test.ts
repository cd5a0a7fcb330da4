// What real projects do to jest, vitest and Deno. Each runner meets all of it in one check.
import { assertEquals } from "@std/assert";
import type { Report } from "../../../src/model/report.ts";
import { Project, verdicts } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";

const OLD = `
  export const size = (n) => n;
  export const handler = () => undefined;
  export const open = () => { throw new Error("locked"); };
  export const save = () => { Promise.reject(new Error("lost")); };
  export class Box {}
  export const deep = () => new Box().grow();`;

const NEW = `
  export const size = (n) => Math.abs(n);
  export const handler = () => function callback() {};
  export const open = () => {};
  export const save = () => {};
  export class Box { grow() {} }
  export const deep = () => new Box().grow();
  export const LIMIT = 3;
  export function parse() { throw new Error("bad input"); }`;

function assertVerdicts(report: Report, expected: Record<string, string>): void {
  const reasons = report.tests.map(({ name, reason }) => `${name}: ${reason}`).join("\n");
  assertEquals(verdicts(report), expected, reasons);
}

function caseVerdicts({ tests }: Report, name: string): string[] {
  return tests.find((test) => test.name === name)!.cases.map((each) =>
    `${each.name}: ${each.verdict}`
  );
}

function loadsFix({ tests }: Report, ...names: string[]) {
  return names.map((name) => tests.find((test) => test.name === name)!.loadsFix);
}

const tables = (template: string, groups: string) => `
  import { size } from "./lib";
  test.each\`
    n     | expected
    \${1} | \${1}${template}
  \`("template $n", ({ n, expected }) => expect(size(n)).toBe(expected));
  describe.each([1${groups}])("group %i", (n) => {
    it("is positive", () => expect(size(n)).toBeGreaterThan(0));
  });
  test("snapshot", () => expect(size(-1)).toMatchSnapshot());
  test("twin", () => { throw new Error("An unchanged test must not run."); });`;

for (const [runner, mocker] of [["jest", "jest"], ["vitest", "vi"]] as const) {
  testWith("node")(`${runner} gives the right verdict in each situation`, async () => {
    const header = runner === "jest"
      ? "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing"
      : "// Vitest Snapshot v1";
    const snapshots = (value: number) =>
      `${header}\nexports[\`snapshot 1\`] = \`${value}\`;\nexports[\`obsolete 1\`] = \`0\`;`;
    await using project = await Project.create({
      "package.json": JSON.stringify({
        scripts: { test: `SHOP=strict ${runner} ${runner === "jest" ? "" : "--globals"}` },
      }),
      "lib.js": OLD,
      "tables.test.js": tables("", ""),
      "__snapshots__/tables.test.js.snap": snapshots(-1),
      "jest.config.json":
        `{ "transform": { "(lib|fresh|test)\\\\.js$": "<rootDir>/to_commonjs.cjs" } }`,
      "to_commonjs.cjs": `exports.process = (source) => ({ code: source
        .replace(/import (.*) from (".*");/g, "const $1 = require($2);")
        .replace(/export const (\\w+) =/g, "const $1 = exports.$1 =")
        .replace(/export (class|function) (\\w+)/g, "const $2 = exports.$2 = $1 $2") });`,
    }, {
      "lib.js": NEW,
      "fresh.js": "export const fresh = 1;",
      "tables.test.js": tables("\n    ${-2} | ${2}", ", -3") +
        `\ntest("twin", () => expect(size(-1)).toBe(1));`,
      "__snapshots__/tables.test.js.snap": snapshots(1),
      "new.test.js": `
        import { Box, deep, handler, LIMIT, open, parse, size } from "./lib";
        import { fresh } from "./fresh";
        test("new module", () => expect(fresh).toBe(1));
        test("new constant", () => expect(LIMIT).toBe(3));
        test("new method", () => { new Box().grow(); });
        test("new function that should throw", () => expect(() => parse()).toThrow("bad input"));
        test("missing inside the old code", () => { deep(); });
        test("old result is no function", () => { const callback = handler(); callback(); });
        test("assertion count", () => { expect.assertions(1); if (size(-1) > 0) expect(1).toBe(1); });
        test("rejects", () => expect(Promise.resolve(size(-1))).resolves.toBe(1));
        test("script's variables", () => expect(process.env.SHOP).toBe("strict"));
        test("unwritten snapshot", () => expect(size(-1)).toMatchSnapshot());
        test.${
        runner === "jest" ? "failing" : "fails"
      }("expected failure", () => expect(1).toBe(2));
        describe("hooked", () => { beforeAll(() => { open(); }); test("inside", () => {}); });
        describe("retried", () => {
          let tries = 0;
          ${runner === "jest" ? "jest.retryTimes(1);" : ""}
          test("flaky", ${runner === "jest" ? "" : "{ retry: 1 }, "}() => expect(tries++).toBe(1));
        });`,
      "stray.test.js": `
        import { save } from "./lib";
        const wait = () => new Promise((resolve) => setTimeout(resolve, 20));
        test("unhandled rejection", async () => { save(); await wait(); });`,
      "mocked.test.js": `
        ${mocker}.mock("./lib", () => ({ size: () => 1 }));
        import { size } from "./lib";
        test("mocked", () => expect(size(-1)).toBe(1));`,
    });
    await project.link("node_modules", NODE_MODULES);
    const report = await project.check();
    assertVerdicts(report, {
      "unhandled rejection": runner === "jest" ? "caught/exception" : "caught/crash",
      "mocked": "not-caught",
      "new module": "needs-build",
      "new constant": "needs-build",
      "new method": "needs-build",
      "new function that should throw": "needs-build",
      "missing inside the old code": "caught/exception",
      "old result is no function": "caught/exception",
      "assertion count": "caught/assertion",
      "rejects": "caught/assertion",
      "script's variables": "not-caught",
      "unwritten snapshot": "fails-with-fix",
      "expected failure": "did-not-run",
      "hooked › inside": "caught/exception",
      "retried › flaky": "unstable",
      "template $n": "caught/assertion",
      "group %i › is positive": "caught/assertion",
      "snapshot": "caught/assertion",
      "twin": "caught/assertion",
    });
    assertEquals(caseVerdicts(report, "template $n"), ["template -2: caught"]);
    assertEquals(caseVerdicts(report, "group %i › is positive"), [
      "group -3 › is positive: caught",
    ]);
    assertEquals(loadsFix(report, "mocked", "rejects"), [false, true]);
  });
}

Deno.test("deno gives the right verdict in each situation", async () => {
  const steps = (extra: string) => `
    import assert from "node:assert";
    import { size } from "./lib.js";
    Deno.test("steps", async (t) => {
      await t.step("old", () => assert.equal(size(1), 1));${extra}
    });`;
  await using project = await Project.create({
    "deno.json": `{ "links": [".links/*"], "tasks": { "test": "SHOP=strict deno test -A" } }`,
    ".gitignore": ".links",
    "lib.js": `${OLD}\nexport const poll = () => { setTimeout(() => {}, 60_000); };`,
    "steps_test.js": steps(""),
  }, {
    ".links/bdd/deno.json":
      `{ "name": "@std/testing", "version": "1.0.0", "exports": { "./bdd": "./testing/bdd.ts" } }`,
    ".links/bdd/testing/bdd.ts": `
      let steps = [];
      export const it = (name, fn) => steps.push({ name, fn });
      export function describe(name, fn) {
        const own = steps = [];
        fn();
        Deno.test({ name, async fn(t) { for (const step of own) await t.step(step); } });
      }`,
    "lib.js": `${NEW}\nexport const poll = () => {};`,
    "fresh.js": "export const fresh = 1;",
    "steps_test.js": steps(`
      await t.step("negative", () => assert.equal(size(-1), 1));
      await t.step("zero", () => assert.equal(size(0), 0));`),
    "new_test.js": `
      import assert from "node:assert";
      import { LIMIT, poll, save, size } from "./lib.js";
      import { fresh } from "./fresh.js";
      Deno.test("new module", () => assert(fresh));
      Deno.test("new constant", () => assert(LIMIT));
      Deno.test({ name: "leak", sanitizeOps: true, fn: () => poll() });
      Deno.test("unhandled rejection", async () => { save(); await new Promise((r) => setTimeout(r, 20)); });
      Deno.test(function taskVariables() { assert.equal(Deno.env.get("SHOP"), "strict"); });
      Deno.test("odd # SKIP \\\\ \\n name", () => assert.equal(size(-1), 1));
      Deno.test.each([[-1], [1]])("row %i", (n) => assert.equal(size(n), 1));`,
    "bdd_test.js": `
      import assert from "node:assert";
      import { describe, it } from "jsr:@std/testing@1/bdd";
      import { size } from "./lib.js";
      describe("size", () => {
        it("of a negative", () => assert.equal(size(-1), 1));
        it("of zero", () => assert.equal(size(0), 0));
      });`,
    "apart_test.js": `Deno.test("apart", () => {});`,
  });
  const report = await project.check({ runnerArgs: ["--cached-only"] });
  assertVerdicts(report, {
    "apart": "not-caught",
    "size › of a negative": "caught/assertion",
    "size › of zero": "not-caught",
    "new module": "needs-build",
    "new constant": "needs-build",
    "leak": "caught/exception",
    "unhandled rejection": "caught/crash",
    "taskVariables": "not-caught",
    "odd # SKIP \\ \n name": "caught/assertion",
    "row %i": "caught/assertion",
    "steps": "caught/assertion",
  });
  assertEquals(caseVerdicts(report, "steps"), [
    "steps › negative: caught",
    "steps › zero: not-caught",
  ]);
  assertEquals(loadsFix(report, "apart", "leak"), [false, true]);
});
