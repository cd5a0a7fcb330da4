import { assertEquals } from "@std/assert";
import { clashTest } from "../../src/engine/clashes.ts";
import { Project } from "../support/project.ts";
import { openStages } from "../support/stages.ts";

/** Whether a failure in tests/test_a.py is doubted, where the unchanged `server` binds a port. */
async function isDoubted(server: string, command?: string, cases = ["a"]) {
  await using project = await Project.create({ [server]: 'sock.bind(("", 8000))' }, { "a.py": "" });
  await using stages = await openStages({ repo: project.root }, "mutate");
  const mayBeClash = await clashTest(await stages.readChange(), command);
  const failed = cases.map((name) => ({
    file: "tests/test_a.py",
    name,
    test: name,
    status: "failed" as const,
  }));
  return mayBeClash({ kind: "failed", failed, reason: "exit status 1" });
}

Deno.test("a failure is doubted where code that it may have run binds a port", async () => {
  assertEquals(await isDoubted("tests/test_a.py"), true);
  assertEquals(await isDoubted("tests/conftest.py"), true);
  assertEquals(await isDoubted("tests/test_server.py", "make test"), true);
  assertEquals(await isDoubted("tests/test_server.py"), false);
});

Deno.test("a failure outside any test is doubted where some test file binds a port", async () => {
  assertEquals(await isDoubted("tests/test_server.py", undefined, []), true);
  assertEquals(await isDoubted("docs/server.md", undefined, []), false);
});
