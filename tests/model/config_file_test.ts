import { assertEquals, assertRejects } from "@std/assert";
import { resolve } from "@std/path";
import { RedgreenError } from "../../src/base/errors.ts";
import { parseConfig } from "../../src/model/config_file.ts";

const parse = (text: string) => parseConfig(new TextEncoder().encode(text), resolve("/repo"));

Deno.test("redgreen.json may have a BOM, CRLF, comments and a trailing comma", async () => {
  const text =
    '\ufeff{\r\n// why\r\n"test-glob": "a", "no-cache": true, "timeout-seconds": 5, "json": "r.json",\r\n}';
  assertEquals(await parse(text), {
    testGlob: ["a"],
    cache: false,
    timeout: 5,
    json: resolve("/repo/r.json"),
  });
});

Deno.test("a bad redgreen.json names the fault", async () => {
  const messages = {
    '{ "testGlob": [] }': 'Did you mean "test-glob"?',
    '{ "strict": "yes" }': "give true or false",
    '{ "repeat": 0 }': "from 1 to 10",
    '{\n"strict": true\n"hunks": true }': "on line 3",
    "[]": "write one object",
  };
  for (const [text, message] of Object.entries(messages)) {
    await assertRejects(() => parse(text), RedgreenError, message);
  }
});
