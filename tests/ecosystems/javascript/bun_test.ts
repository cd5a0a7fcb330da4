import { assertEquals } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { MORE_RUNNERS, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const equip = (project: Project) => project.link("node_modules", MORE_RUNNERS);

runnerContract({ runner: "bun", needs: ["node"], equip });

testWith("node")("Bun's hooks, retries and limits, under the project's own preload", async () => {
  await using project = await Project.create({
    "package.json": '{ "scripts": { "test": "bun test --coverage" } }',
    "bunfig.toml": '[test]\npreload = ["./setup.ts"]\n',
    "setup.ts": 'globalThis.state = await import("./state");\n',
    "state.ts": "export const fixed = false;\n",
  }, {
    "state.ts": "export const fixed = true;\nexport const LIMIT = 1;\n",
    "a.test.ts": `
describe("all", () => {
  beforeAll(() => expect(state.fixed).toBe(true));
  test("one", () => {});
});
let tries = 0;
test("retried", () => expect(state.fixed || ++tries === 2).toBe(true), { retry: 1 });
test("own limit", () => state.fixed || Bun.sleep(60_000), 100);
test.if(true)("conditional", () => expect(1).toBe(1));
`,
    "b.test.ts": `import * as own from "./state";
test("new constant", () => {
  expect(own.LIMIT).toBe(1);
});
test("new constant, returned", () => expect(own.LIMIT).toBe(1));
`,
  });
  await equip(project);
  assertEquals(verdicts(await project.check()), {
    "all › one": "caught/assertion",
    "retried": "unstable",
    "own limit": "caught/timeout",
    "conditional": "not-caught",
    "new constant": "needs-build",
    "new constant, returned": "needs-build",
  });
});
