import { assertEquals } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({
  runner: "jest",
  needs: ["node"],
  equip: (project) => project.link("node_modules", NODE_MODULES),
});

testWith("node")(
  "jest: a program under test sees none of our options in process.argv",
  async () => {
    const cli = (name: string) => ({
      "cli.js": `exports.name = () => process.argv[2] ?? "${name}";\n`,
    });
    await using project = await Project.create({ "package.json": "{}", ...cli("old") }, {
      ...cli("new"),
      "cli.test.js": 'test("default", () => expect(require("./cli.js").name()).toBe("new"));',
    });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(verdicts(await project.check({ runner: ["jest"] })), {
      default: "caught/assertion",
    });
  },
);
