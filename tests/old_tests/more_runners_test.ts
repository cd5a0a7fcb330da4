// Each runner lists the tests that its settings select.
import { assertEquals } from "@std/assert";
import { Project, statuses } from "../support/project.ts";
import { MORE_RUNNERS, type Need, testWith } from "../support/toolchains.ts";

const manifest = (script: string) => JSON.stringify({ scripts: { test: script } });
const php = (name: string) =>
  `<?php class ${name}Test extends PHPUnit\\Framework\\TestCase { function testIt() { $this->assertTrue(true); } }`;
const suite = (paths: string) => `<phpunit><testsuite name="all">${paths}</testsuite></phpunit>`;
const both = (text: (name: string) => string, end = ".spec.js") => ({
  [`spec/Kept${end}`]: text("Kept"),
  [`spec/Lost${end}`]: text("Lost"),
});

const PROJECTS: Record<string, [Need, Record<string, string>, Record<string, string>]> = {
  jasmine: ["node", {
    ...both((name) => `it("${name}", () => {});`),
    "package.json": manifest("jasmine spec/*.js"),
  }, { "package.json": manifest("jasmine spec/Kept.spec.js") }],
  ava: ["node", {
    ...both((name) => `const test = require("ava"); test("${name}", (t) => t.pass());`),
    "package.json": manifest("ava"),
  }, { "package.json": manifest("ava --match Kept") }],
  bun: ["node", {
    ...both((name) => `test("${name}", () => {});`),
    "package.json": manifest("bun test"),
  }, { "package.json": manifest("bun test Kept") }],
  playwright: ["node", {
    ...both((name) => `const { test } = require("@playwright/test"); test("${name}", () => {});`),
    "package.json": manifest("playwright test"),
  }, { "playwright.config.js": 'module.exports = { testIgnore: "Lost*" };' }],
  phpunit: ["phpunit", {
    ...both(php, "Test.php"),
    "phpunit.xml": suite("<directory>spec</directory>"),
  }, { "phpunit.xml": suite("<file>spec/KeptTest.php</file>") }],
};

for (const [runner, [need, base, head]] of Object.entries(PROJECTS)) {
  testWith(need)(`a test that the settings of ${runner} now leave out is found`, async () => {
    await using project = await Project.create(base, head);
    await project.link("node_modules", MORE_RUNNERS);
    const name = runner === "phpunit" ? "LostTest::testIt" : "Lost";
    assertEquals(statuses(await project.check()), { [name]: "dropped/deselected" });
  });
}
