import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { finish, Project } from "../support/project.ts";

Deno.test("each ecosystem lists the names of its runners", async () => {
  for (const { runnerNames, tools } of ECOSYSTEMS.all) {
    assertEquals((await tools()).tools.runners.map(({ name }) => name), runnerNames);
  }
});

Deno.test("a plan for Python loads no other ecosystem's tools, and no warm path", async () => {
  await using project = await Project.create(
    { "a.py": "A = 1\n", "page.js": "", "main.go": "package main\n" },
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
  assertEquals(
    loaded.filter((path) => /^ecosystems\/\w+\/tools\.ts|warm\.ts|switching/.test(path)),
    ["ecosystems/python/tools.ts"],
  );
});
