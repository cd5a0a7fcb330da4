import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import type { MutantReport, Report } from "../../../src/model/report.ts";
import { type FileMap, Project } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";
import { warmContract } from "../warm_contract.ts";

const described = ({ line, replacement, status }: MutantReport) =>
  `${line} ${replacement}: ${status}`;

function statuses({ mutation }: Report): string[] {
  return mutation!.mutants.map(described);
}

for (const runner of ["jest", "vitest"]) {
  warmContract({
    runner,
    needs: ["node"],
    fixture: "mutants-that-leave-traces",
    async equip(project) {
      // Node loads what lies under node_modules only once, so it remembers earlier runs.
      await project.write({
        "vendor/node_modules/registry/index.js": "module.exports = new Set();",
      });
      await project.git("add", "-f", "vendor");
      await project.git("commit", "-q", "--amend", "--no-edit");
      await project.link("node_modules", NODE_MODULES);
      return { keep: ["vendor/**"] };
    },
    check(mutants) {
      const [warm, plain] = [mutants.warm.map(described), mutants.plain.map(described)];
      // Only the warm path knows which lines the tests reach.
      assertEquals(warm.filter((each) => each.endsWith("no-coverage")), ["26 +: no-coverage"]);
      assertEquals(warm.map((each) => each.replace("no-coverage", "survived")), plain);
    },
  });
}

const FITS = (value: string) => ({ "fits.cjs": `exports.fits = (n) => ${value};\n` });
const SETS_ANSWER = 'process.env.ANSWER = String(require("./fits.cjs").fits(3));';

/** Projects whose test sees the code only through something that runs before it. */
const RUN_ONCE: [runner: string, by: string, files: FileMap][] = [
  ["jest", "a global setup", {
    "jest.config.json": '{ "globalSetup": "./setup.cjs" }',
    "setup.cjs": `module.exports = () => { ${SETS_ANSWER} };`,
  }],
  ["jest", "a set-up file", {
    "jest.config.json": '{ "setupFiles": ["./setup.cjs"] }',
    "setup.cjs": SETS_ANSWER,
  }],
  ["jest", "its environment", {
    "jest.config.json": '{ "testEnvironment": "./environment.mjs" }',
    "environment.mjs": `import { TestEnvironment } from "jest-environment-node";
      import code from "./fits.cjs";
      process.env.ANSWER = String(code.fits(3));
      export default TestEnvironment;`,
  }],
  ["vitest", "a global setup", {
    "vitest.config.mjs": 'export default { test: { globals: true, globalSetup: "setup.mjs" } };',
    "setup.mjs": 'import code from "./fits.cjs";\n' +
      "export default () => { process.env.ANSWER = String(code.fits(3)); };",
  }],
  ["vitest", "its configuration", {
    "vitest.config.mjs": 'import code from "./fits.cjs";\n' +
      "export default { test: { globals: true, env: { ANSWER: String(code.fits(3)) } } };",
  }],
];

for (const [runner, by, files] of RUN_ONCE) {
  testWith("node")(`${runner} kills a mutant that reaches the test through ${by}`, async () => {
    await using project = await Project.create({ "package.json": "{}", ...files, ...FITS("0") }, {
      ...FITS("n <= 3"),
      "fits.test.js": 'test("fits", () => expect(process.env.ANSWER).toBe("true"));',
    });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(statuses(await project.mutate({ runner: [runner] })), ["1 <: killed"]);
  });
}

const IN_TMPDIR = 'require("os").tmpdir() + "/redgreen-test-out"';

for (
  const [runner, place, path] of [
    ["jest", "the workspace", '"out"'],
    ["jest", "TMPDIR", IN_TMPDIR],
    ["vitest", "TMPDIR", IN_TMPDIR],
  ] as const
) {
  testWith("node")(`${runner}: a file left in ${place} does not save a mutant`, async () => {
    const save = (body: string) => ({
      "save.js": `exports.save = (path) => {\n  ${body}\n};\n`,
    });
    await using project = await Project.create({
      "package.json": "{}",
      "vitest.config.mjs": "export default { test: { globals: true } };",
      ...save(""),
    }, {
      ...save('require("fs").mkdirSync(path, options);'),
      "save.test.js": `globalThis.options = { recursive: true };
      test("saves", () => {
        require("./save.js").save(${path});
        expect(require("fs").existsSync(${path})).toBe(true);
      });`,
    });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(statuses(await project.mutate({ runner: [runner] })), ["2 : killed"]);
  });
}

for (const runner of ["jest", "vitest"]) {
  testWith("node", "sh")(
    `${runner} stays warm for tests that clean up after themselves`,
    async () => {
      await using project = await Project.create({ "package.json": "{}", ...FITS("0") });
      const starts = join(project.folder, "starts");
      const counts = `fs.appendFileSync(${JSON.stringify(starts)}, ".");`;
      await project.commit({
        "jest.config.cjs": `const fs = require("fs"); ${counts} module.exports = {};`,
        "vitest.config.mjs":
          `import fs from "node:fs"; ${counts} export default { test: { globals: true } };`,
      });
      await project.commit({
        ...FITS("n <= 3"),
        "fits.test.js": `const fs = require("fs");
        test("fits", async () => {
          fs.writeFileSync("out", "");
          fs.rmSync("out");
          const { fits } = ${runner === "jest" ? "require" : "await import"}("./fits.cjs");
          expect(fits(2)).toBeDefined();
        });`,
        ...runner === "jest" && {
          "child.test.js": `test("starts a process", () =>
        new Promise((done) => require("child_process").execFile("true", done)));`,
        },
      });
      await project.link("node_modules", NODE_MODULES);
      const { mutation } = await project.mutate({ runner: [runner], jobs: 1 });
      assertEquals([mutation!.score, await Deno.readTextFile(starts)], [0, "."]);
    },
  );
}

testWith("node")(
  "what a child process reaches is recorded, even without an environment",
  async () => {
    await using project = await Project.create({ "package.json": "{}" }, {
      "tool.cjs": `function used(n) {
  return n * 2;
}
function unused(n) {
  return n * 2;
}
if (require.main === module) process.stdout.write(String(used(3)));
`,
      "tool.test.js": `require("./tool.cjs");
      test("prints", () => {
        const { execFileSync } = require("child_process");
        expect(String(execFileSync(process.execPath, ["tool.cjs"], { env: {} }))).toBe("6");
      });`,
    });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(statuses(await project.mutate({ runner: ["jest"] })), [
      "2 /: killed",
      "5 /: no-coverage",
    ]);
  },
);

testWith("node", "sh")(
  "jest tries a hunk of whole lines warm",
  async () => {
    await using project = await Project.create();
    const log = join(project.folder, "log");
    const code = (source: string) => ({
      "list.cjs": `exports.list = (some, all) => {
  const found = [];
  for (const each of ${source}
  ) {
    found.push(each);
  }
  return found;
};
`,
    });
    await project.commit({
      "package.json": JSON.stringify({ scripts: { test: "jest" } }),
      "jest.config.cjs": `require("fs").appendFileSync(${JSON.stringify(log)}, "start\\n");`,
      ...code("\n    all"),
    });
    await project.commit({
      ...code("some"),
      "list.test.js":
        'test("lists", () => expect(require("./list.cjs").list([1], [2])).toEqual([1]));',
    });
    await project.link("node_modules", NODE_MODULES);
    const { mutation } = await project.mutate({ jobs: 1 });
    assertEquals(mutation!.mutants.map(({ operator, status }) => [operator, status]), [[
      "revert",
      "killed",
    ]]);
    // The second start is the control for tests that read the source.
    assertEquals(await Deno.readTextFile(log), "start\nstart\n");
  },
);

testWith("node")(
  "a mutant of an enum reaches the files that its values are copied to",
  async () => {
    const level = (high: number) => ({
      "level.ts": `export const enum Level { High = ${high} }\n`,
    });
    await using project = await Project.create({
      "package.json": JSON.stringify({
        scripts: { test: "jest" },
        jest: { transform: { "\\.[jt]s$": "./inline.cjs" } },
      }),
      // As ts-jest does.
      "inline.cjs": `const read = () => require("fs").readFileSync(__dirname + "/level.ts", "utf8");
      exports.getCacheKey = (text) => require("crypto").hash("md5", text + read());
      exports.process = (text, path) => ({
        code: path.endsWith(".ts") ? "" : text.replace("Level.High", /High = (\\d)/.exec(read())[1]),
      });`,
      ...level(2),
    }, {
      ...level(5),
      "level.test.js": 'require("./level.ts");\ntest("high", () => expect(Level.High).toBe(5));',
    });
    await project.link("node_modules", NODE_MODULES);
    assertEquals(statuses(await project.mutate()), ["1 2: killed"]);
  },
);
