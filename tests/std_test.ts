// Pins what we rely on in @std, so that the stand-ins and the real packages cannot drift apart.
import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { parseArgs } from "@std/cli/parse-args";
import { red, stripAnsiCode } from "@std/fmt/colors";
import { copy } from "@std/fs/copy";
import { exists } from "@std/fs/exists";
import { fromFileUrl, join, relative, resolve, toFileUrl } from "@std/path";
import { extname } from "@std/path/posix";

Deno.test("assertions fail when they should", async () => {
  assertThrows(() => assertEquals({ a: [1] }, { a: [2] }));
  assertThrows(() => assertEquals(new Set([1]), new Set([2])));
  await assertRejects(() => assertRejects(() => Promise.resolve()));
  await assertRejects(() => assertRejects(() => Promise.reject(new Error("a")), Error, "b"));
});

Deno.test("parseArgs keeps strings, collects, negates, and leaves what follows --", () => {
  const parsed = parseArgs(["007", "--a=1", "--a=2", "--b=1", "--b=2", "--no-c", "--", "-x"], {
    "--": true,
    string: ["_", "a", "b"],
    collect: ["a"],
    boolean: ["c", "d"],
    negatable: ["c", "d"],
    default: { c: null, d: null },
  });
  assertEquals({ ...parsed }, {
    _: ["007"],
    a: ["1", "2"],
    b: "2",
    c: false,
    d: null,
    "--": ["-x"],
  });
});

Deno.test("paths go to URLs and back, and a dot file has no extension", () => {
  const path = resolve("a b#c");
  assertEquals(fromFileUrl(toFileUrl(path)), path);
  assertEquals(relative(path, path), "");
  assertEquals([extname("a.d.ts"), extname("a/.py")], [".ts", ""]);
});

Deno.test("colours can be stripped", () => {
  assertEquals(stripAnsiCode(`${red("a")}\x1b[1;32mb\x1b[0m`), "ab");
});

Deno.test("copy merges into a folder that exists", async () => {
  const folder = await Deno.makeTempDir();
  for (const name of ["from", "to"]) {
    await Deno.mkdir(join(folder, name));
    await Deno.writeTextFile(join(folder, name, name), "");
  }
  await copy(join(folder, "from"), join(folder, "to"), { overwrite: true });
  assert(await exists(join(folder, "to", "from")) && await exists(join(folder, "to", "to")));
  await Deno.remove(folder, { recursive: true });
  assert(!await exists(folder));
});

Deno.test({
  name: "exists throws on a path that leads through a file",
  ignore: Deno.build.os === "windows",
  async fn() {
    const path = join(fromFileUrl(import.meta.url), "below");
    await assertRejects(() => exists(path), Deno.errors.NotADirectory);
  },
});
