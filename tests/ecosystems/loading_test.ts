import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { finish, Project } from "../support/project.ts";

Deno.test("each ecosystem lists its runners, and the extensions that its language reads", async () => {
  for (const { runnerNames, extensions, tools, language } of ECOSYSTEMS.all) {
    assertEquals((await tools()).runners.map(({ name }) => name), runnerNames);
    const { grammars = {}, embedded } = await language?.() ?? {};
    const read = [...Object.keys(grammars), ...embedded?.extensions ?? []];
    assertEquals(read.filter((each) => !extensions.includes(each)), []);
  }
});

Deno.test("a plan loads only the project's languages, and the tools for its tests", async () => {
  await using project = await Project.create(
    { "a.py": "A = 1\n", "main.go": "package main\n" },
    { "a.py": "A = 2\n", "test_a.py": "from a import A\ndef test_a():\n    assert A == 2\n" },
  );
  // Deno writes a file there for each module that it ran.
  const folder = join(project.folder, "coverage");
  const { code } = await finish(project.start(["plan"], { env: { DENO_COVERAGE_DIR: folder } }));
  assertEquals(code, 0);
  const loaded = [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".json"))
    .map(({ name }) =>
      JSON.parse(Deno.readTextFileSync(join(folder, name))).url.split("/src/").pop()
    );
  const parts = /^ecosystems\/(\w+\/tools|(\w+)\/syntax\/\2)\.ts|warm\.ts|switching|junit\/xml/;
  assertEquals(loaded.filter((path) => parts.test(path)).toSorted(), [
    "ecosystems/go/syntax/go.ts",
    "ecosystems/python/syntax/python.ts",
    "ecosystems/python/tools.ts",
  ]);
});
