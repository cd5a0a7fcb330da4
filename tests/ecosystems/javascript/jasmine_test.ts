import { assertEquals } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { MORE_RUNNERS, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const equip = (project: Project) => project.link("node_modules", MORE_RUNNERS);

runnerContract({ runner: "jasmine", needs: ["node"], equip });

testWith("node")("Jasmine's hooks, spies and limits, and files that do not load", async () => {
  await using project = await Project.create({
    "package.json": '{ "scripts": { "test": "jasmine --config=jasmine.json --parallel=2" } }',
    "jasmine.json": '{ "spec_files": ["spec/*.js"], "helpers": ["spec/helpers/*.js"] }',
    "state.js": "exports.fixed = false;\n",
    "spec/helpers/state.js": 'global.state = require("../../state");\n',
  }, {
    "state.js": "exports.fixed = true;\nexports.added = () => {};\n",
    "spec/a.js": `
describe("all", () => {
  beforeAll(() => { if (!state.fixed) throw new Error("unfixed"); });
  it("one", () => {});
});
describe("each", () => {
  afterEach(() => expect(state.fixed).toBe(true));
  it("passes first", () => {});
});
it("own limit", (done) => void (state.fixed && done()), 100);
it("spies", () => { spyOn(state, "added"); });
it("skips itself", () => { state.fixed || pending(); });
`,
    "spec/b.js": `
describe("open", () => {
  const value = state.added();
  it("lost", () => expect(value).toBeUndefined());
});
it("kept", () => expect(1).toBe(1));
`,
  });
  await equip(project);
  assertEquals(verdicts(await project.check()), {
    "all › one": "caught/exception",
    "each › passes first": "caught/assertion",
    "own limit": "caught/timeout",
    "spies": "needs-build",
    "skips itself": "did-not-run",
    "open › lost": "needs-build",
    "kept": "not-caught",
  });
});
