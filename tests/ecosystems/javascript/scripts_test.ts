import { assertEquals, assertStringIncludes } from "@std/assert";
import { Suites } from "../../../src/change/suites.ts";
import { ECOSYSTEMS } from "../../../src/ecosystems/all.ts";
import { resolveOptions } from "../../../src/model/options.ts";
import { Project, verdicts } from "../../support/project.ts";
import { NODE_MODULES, testWith } from "../../support/toolchains.ts";
import { filesOf } from "../python/syntax/files.ts";

const FILE = "test/e2e/a.test.js";

/** How the file would be run: "folder: variables command". */
async function startOf(scripts: object, others: Record<string, string> = {}) {
  const head = filesOf({ "package.json": JSON.stringify({ scripts }), [FILE]: "", ...others });
  const options = resolveOptions("check", {});
  const { runner, project } = (await new Suites(ECOSYSTEMS, head, options).of(FILE))!;
  const request = { checkout: "/", project, targets: [{ file: FILE }], head, options };
  const variables = (await runner.inferences!(request, undefined as never)).find(({ what }) =>
    what === "variables"
  );
  const words = (await runner.describe(request)).filter((word) => !/^--ci$|a\.test/.test(word));
  return [`${project}:`, variables?.value ?? [], ...words].flat().join(" ");
}

const SCRIPTS: [string, object, string, Record<string, string>?][] = [
  ["quoted operators", { test: `A="x && y" B='c;d' jest` }, `: 'A=x && y' 'B=c;d' jest`],
  ["export", { test: "export A=1 B=2; C=3 jest" }, ": A=1 B=2 C=3 jest"],
  ["another command's variables", { test: "A=1 true && (export B=2) && jest" }, ": jest"],
  [
    "npm run, with arguments",
    { test: "cross-env A=1 npm run -s unit -- --env node", unit: "B=2 npx jest --clearMocks" },
    ": A=1 B=2 jest --clearMocks --env node",
  ],
  ["yarn", { test: "A=1 yarn go --globals", go: "vitest run" }, ": A=1 vitest run --globals"],
  ["run-s", { test: "A=1 run-s go:*", "go:a": "tsc", "go:b": "jest" }, ": A=1 jest"],
  ["a loop of scripts", { test: "npm test && jest" }, ": jest"],
  ["cd", { test: "cd test && A=1 jest" }, "test: A=1 jest"],
  ["redirections", { test: "tsc && A=1 jest 2>&1 | tee log || exit 1" }, ": A=1 jest"],
  ["dotenv", { test: "dotenv -e .env.ci jest" }, ": dotenv -e .env.ci -- jest"],
  ["defaults", { test: "jest --testTimeout ${NO_SUCH:-9}" }, ": jest --testTimeout 9"],
  ["reports", { test: "jest --coverage -w 2 --reporters a b --silent test" }, ": jest --silent"],
  ["a cleared cache", { test: "jest --clearCache && A=1 jest" }, ": A=1 jest"],
  ["tsx", { test: "tsx --test-reporter spec --test" }, ": node --import tsx --test"],
  ["test before all others", { test: "A=1 jest", "test:e2e": "jest e2e" }, ": A=1 jest"],
  ["patterns", { test: "jest unit", "test:slow": "A=1 jest e2e" }, ": A=1 jest"],
  [
    "two starts",
    { test: "A=1 node --test test/unit && A=2 node --test test/e2e" },
    ": A=2 node --test",
  ],
  [
    "two runners",
    { test: "jest src", e2e: "mocha 'test/e2e/*.js'" },
    ": mocha test/e2e/*.js --file",
  ],
  ["no script that fits", { test: "A=1 jest --testPathIgnorePatterns e2e" }, ": A=1 jest"],
  [
    "two configurations",
    { test: "vitest", "test:slow": "vitest -c b.ts" },
    ": vitest run -c b.ts",
    {
      "vite.config.ts": `export default { test: { exclude: ["**/e2e/**"] } }`,
      "b.ts": `export default { test: { include: ["test/**"], coverage: { include: ["src"] } } }`,
    },
  ],
  ["a configuration with no script", { test: "jest" }, ": jest --config jest.slow.config.js", {
    "jest.config.js": `module.exports = { roots: ["<rootDir>/src"] }`,
    "jest.slow.config.js": `module.exports = { ...base, testMatch: ["<rootDir>/test/**/*.js"] }`,
  }],
  ["workspaces", { test: "A=1 npm test --workspaces" }, "test: A=1 B=2 jest", {
    "test/package.json": `{ "scripts": { "test": "B=2 jest" } }`,
  }],
];

for (const [situation, scripts, expected, others] of SCRIPTS) {
  Deno.test(`reads a test script with ${situation}`, async () => {
    assertEquals(await startOf(scripts, others), expected);
  });
}

const test = testWith("node", "sh");

const reading = (variable: string, value: string) =>
  `test("${variable}", () => expect(require("../read.js")("${variable}")).toBe("${value}"));\n`;

async function projectWith(scripts: object, files: Record<string, string>) {
  const project = await Project.create({
    "package.json": JSON.stringify({ scripts }),
    "read.js": "module.exports = () => null;\n",
    "vars.sh": "SOURCED=yes LAST=old",
    "word": "hello",
  }, { "read.js": "module.exports = (name) => process.env[name];\n", ...files });
  await project.link("node_modules", NODE_MODULES);
  return project;
}

test("each test file runs by the script that is for it, and plan says which", async () => {
  await using project = await projectWith({
    test: "UNIT=1 jest --config test/jest.config.js",
    "test:e2e": "E2E=2 jest --config test/jest-e2e.json",
  }, {
    "test/jest.config.js": `module.exports = { rootDir: ".." };`,
    "test/jest-e2e.json": `{ "rootDir": "..", "testRegex": "e2e-spec.js$" }`,
    "test/a.test.js": reading("UNIT", "1"),
    "test/a.e2e-spec.js": reading("E2E", "2"),
  });
  assertEquals(verdicts(await project.check({ repeat: 1 })), {
    UNIT: "caught/assertion",
    E2E: "caught/assertion",
  });
  const { stdout } = await project.run("plan");
  assertStringIncludes(stdout, `E2E=2 (the script "test:e2e" in package.json)`);
});

test("a real shell computes the variables that only it can, in the script's folders", async () => {
  await using project = await projectWith({
    test: ". ./vars.sh && export WORD=$(cat word) && cd test && LAST=new jest",
  }, {
    "test/a.test.js": reading("SOURCED", "yes") + reading("WORD", "hello") + reading("LAST", "new"),
  });
  const found = Object.values(verdicts(await project.check({ repeat: 1 })));
  assertEquals(found, Array(3).fill("caught/assertion"));
});
