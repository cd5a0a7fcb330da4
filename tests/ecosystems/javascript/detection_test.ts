import { assertEquals } from "@std/assert";
import { vitest } from "../../../src/ecosystems/javascript/vitest/vitest.ts";

async function projectUnder(root: object) {
  const texts: Record<string, string> = {
    "package.json": JSON.stringify(root),
    "app/package.json": '{ "devDependencies": { "vitest": "4" } }',
    "app/a.test.js": "",
  };
  const files = {
    paths: Object.keys(texts),
    has: (path: string) => path in texts,
    text: (path: string) => Promise.resolve(texts[path]),
  };
  return (await vitest.detect("app/a.test.js", files))?.project;
}

Deno.test("a root script runs the tests from the root only if the root installs the runner", async () => {
  assertEquals(await projectUnder({ scripts: { test: "pnpm -r exec vitest run" } }), "app");
  assertEquals(
    await projectUnder({ scripts: { test: "vitest" }, devDependencies: { vitest: "4" } }),
    "",
  );
});
