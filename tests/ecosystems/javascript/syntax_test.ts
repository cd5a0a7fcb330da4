import { assert, assertEquals, assertFalse } from "@std/assert";
import { editsBetween } from "../../../src/change/edited_declarations.ts";
import { javascript } from "../../../src/ecosystems/javascript/syntax/javascript.ts";
import { definitionsIn } from "../../../src/syntax/sources.ts";
import { Project } from "../../support/project.ts";
import { parseFile } from "../../support/stages.ts";

async function read(text: string, others: Record<string, string> = {}) {
  const files = {
    paths: Object.keys(others),
    has: (path: string) => path in others,
    text: (path: string) => Promise.resolve(others[path]),
  };
  return (await parseFile(text, { path: "test/a.test.ts", files, allTestCode: true }))!;
}

async function names(text: string) {
  return definitionsIn(await read(text)).map(({ name }) => name);
}

/** How each test changed, with the positions of its new rows. */
async function edits(base: string, head: string) {
  return editsBetween(await read(base), await read(head)).tests.map(({ test, how, rows }) =>
    [
      test.definition.name,
      how,
      ...rows?.tables.flatMap(({ fresh }) => fresh.map(({ index }) => index)) ?? [],
    ].join(" ")
  );
}

Deno.test("finds tests in the spelling of every runner", async () => {
  assertEquals(
    await names(`
      import { test as check } from "vitest";
      const withDb = check.extend({ db: 1 });
      const maybe = slow ? it.skip : it;
      describe.concurrent("outer", () => {
        suite("inner", function () { it.only("a", () => {}); xit("b", () => {}); });
        test.skipIf(x)("c", { retry: 2 }, () => {});
        it("d", () => {}).timeout(5);
        test.todo("e");
      });
      withDb("f", ({ db }) => {});
      maybe("g", () => {});
      if (linux) { test("h", () => {}); } else test("i", () => {});
      (async () => { await test("j\\u00e9\\'", () => {}); })();
      Deno.test("k", () => { /x/.test("not a test"); });
      Deno.test({ name: "l", fn() {} });
      Deno.test(function m() {});
      Deno.test.ignore({ permissions: "none" }, function n() {});
      Deno.test({ name: "o" }, () => {});
      testOn("linux")("p", () => {});
      test.describe("q", () => test("r", () => {}));
      testHelper(1, 2);
    `),
    ["outer › inner › a", "outer › inner › b", "outer › c", "outer › d", "outer › e", "f", "g"]
      .concat(["h", "i", "jé'", "k", "l", "m", "n", "o", "p", "q › r"]),
  );
});

Deno.test("a title that is built at run time matches its cases and no others", async () => {
  const patterns = definitionsIn(
    await read(`
      describe.each([[1]])("a (%i)", () => { it.each(rows)("$x.y + %j", () => {}); });
      for (const t of all) test(\`b \${t}?\` + "!", () => {});
      test("100%s", () => {});`),
  ).map(({ pattern }) => pattern && new RegExp(pattern));
  assert(patterns[0]!.test('a (1) › 2 + {"k":1}'));
  assertFalse(patterns[0]!.test("a 1 › 2 + 3"));
  assert(patterns[1]!.test("b x?!"));
  assertFalse(patterns[1]!.test("b x!"));
  assertEquals(patterns[2], undefined);
});

Deno.test("a new row is told from an edited test, wherever its table lies", async () => {
  const tables: [(rows: string) => string, string, string][] = [
    [(rows) => `test.each([${rows}])("t", () => {})`, "1, 3", "1, 2, 3"],
    [(rows) => `const r = [${rows}] as const; it.for(r)("t", () => {})`, "1", "1, 2"],
    [(rows) => `const r = [${rows}]; for (const x of r) { test("t", () => x) }`, "1", "1, 2"],
    [(rows) => `[${rows}].forEach((x) => it("t", () => x))`, "1", "1, 2"],
    [(rows) => `const r = {${rows}}; for (const k in r) it("t", () => r[k])`, "a: 1", "a: 1, b: 2"],
    [(rows) => `Object.entries({${rows}}).map(([k]) => it("t", f))`, "a: 1", "a: 1, b: 2"],
    [(rows) => `const r = [${rows}]; it("t", () => { for (const x of r) f(x) })`, "1", "1, 2"],
    [(rows) => `function r(x) { it("t", () => x) } ${rows}`, "r(1);", "r(1); r(2);"],
    [
      (rows) => `Deno.test("t", async (t) => { ${rows} })`,
      `await t.step("a", () => {});`,
      `await t.step("a", () => {}); await t.step("b", () => {});`,
    ],
    [
      (rows) =>
        `Deno.test("t", async (t) => { const r = [${rows}]; for (const x of r) await t.step(x, () => {}) })`,
      "'a'",
      "'a', 'b'",
    ],
  ];
  for (const [make, before, after] of tables) {
    assertEquals(await edits(make(before), make(after)), ["t rows 1"], make(after));
  }
  const template = (rows: string) => `test.each\`\n a | b\n${rows}\n\`("t", () => {})`;
  const [edit] = await edits(template("${1} | ${2}"), template("${1} | ${2}\n${3} | ${4}"));
  assert(edit!.startsWith("t rows "));
});

Deno.test("layout and a table's type change no test, and a group's modifier does", async () => {
  const base = `const r = [1]; describe("d", () => { for (const x of r) it('t', () => f(x)) })`;
  const typed = base.replace("r = [1]", "r: Rows = [1] as const").replace("'t'", '\n"t"');
  assertEquals(await edits(base, typed), []);
  assertEquals(await edits(base.replace("describe", "describe.skip"), base), ["d › t edited"]);
});

Deno.test("a call that registers tests from another file makes tests", async () => {
  const source = await read(
    `import { behaves, log } from "./shared.js"; log(); describe("d", () => { behaves(1); });`,
    { "test/shared.ts": `export const log = () => {}; export function behaves() { it("x", f); }` },
  );
  const found = definitionsIn(source).map(({ name, generates }) => [name, generates]);
  assertEquals(found, [["d › behaves(…)", true]]);
});

Deno.test("pruning drops a missing import and the tests that need it, and keeps lines", async () => {
  const source = await read([
    `import { old, fresh } from "../a.ts";`,
    `const made = fresh();`,
    `test("old", () => old({ fresh: 1 }).fresh);`,
    `test("direct", () => {\n fresh() });`,
    `test("indirect", () => made);`,
  ].join("\n"));
  const message = "does not provide an export named 'fresh'";
  const { text, dropped } = javascript.prune!(source, [{ line: 1, message }])!;
  assertEquals(dropped.map(({ name }) => name), ["direct", "indirect"]);
  assertEquals(text.split("\n"), [
    `import { old,  } from "../a.ts";`,
    `const made = [];`,
    `test("old", () => old({ fresh: 1 }).fresh);`,
    "void 0",
    ";",
    "void 0;",
  ]);
});

Deno.test("helpers, hooks, mocks and snapshots bring in the tests that use them", async () => {
  const file = (hook: number, imports: string) => `
    import { ${imports} } from "./helpers";
    import build from "./builder";
    const { legacy } = require("./legacy");
    describe("hooked", () => { beforeEach(() => ${hook}); it("inside", () => {}); });
    it("helped", () => changed());
    it("built", () => build());
    it("required", () => legacy());
    it("shadowed", (changed) => changed());
    it("snapped", () => same());
    it("untouched", () => same());`;
  const side = (n: number) => ({
    "a.js": `${n}`,
    "test/a.test.js": file(n, n === 1 ? "changed, same" : "changed, same, unused"),
    "test/helpers.js": `export const changed = () => ${n}; export function same() {}`,
    "test/builder.js": `export default () => ${n};`,
    "test/legacy.js": `module.exports = { legacy() { return ${n}; } };`,
    "test/__snapshots__/a.test.js.snap":
      `exports[\`snapped: hint 1\`] = \`${n}\`;\nexports[\`untouched 1\`] = \`0\`;`,
    "__mocks__/left-pad.js": `module.exports = () => ${n};`,
    "test/b.test.js": `jest.mock("left-pad"); it("mocked", () => {});`,
    "deno.json": "{}",
  });
  await using project = await Project.create(side(1), side(2));
  const { stdout } = await project.run("plan", "--cmd", "true", "--junit", "x.xml");
  const listed = [
    "inside",
    "helped",
    "built",
    "required",
    "shadowed",
    "snapped",
    "untouched",
    "mocked",
  ]
    .filter((name) => stdout.includes(name));
  assertEquals(listed, ["inside", "helped", "built", "required", "snapped", "mocked"], stdout);
});
