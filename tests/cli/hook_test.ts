import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { finish, PERMISSIONS, Project, ROOT } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const fee = (code: string) => ({ "fees.py": `def fee(amount):\n    return ${code}\n` });
const tests = (assertion: string, name = "free") => ({
  "test_fees.py": `from fees import fee\n\ndef test_${name}():\n    assert ${assertion}\n`,
});

/** As an agent starts it: somewhere else, with JSON on stdin. */
async function hook(project: Project, input: object | string, ...args: string[]) {
  const child = new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "-q",
      ...PERMISSIONS,
      join(ROOT, "main.ts"),
      "hook",
      "--python",
      PYTHON,
      "--no-cache",
      ...args,
    ],
    cwd: project.folder,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const text = typeof input === "string" ? input : JSON.stringify({ cwd: project.root, ...input });
  await new Blob([text]).stream().pipeTo(child.stdin);
  const { code, stdout } = await finish(child);
  assertEquals(code, 0);
  return JSON.parse(stdout);
}

testWith("python")("the stop hook", async ({ step }) => {
  // The last commit has a useless test, which is not the agent's work.
  await using project = await Project.create(fee("0"), {
    ...fee("amount // 10"),
    ...tests("fee(0) == 0"),
  });

  await step("lets an agent stop that changed nothing, or only refactored", async () => {
    assertEquals(await hook(project, {}), {});
    await project.write(fee("divmod(amount, 10)[0]"));
    assertEquals(await hook(project, {}), {});
  });

  await step("sends it back once for a silenced test and a useless one", async () => {
    await project.write({ ...fee("max(amount // 10, 1)"), ...tests("fee(100) == 10", "useless") });
    const { decision, reason } = await hook(project, { stop_hook_active: false });
    assertEquals(decision, "block");
    for (const words of ['"test_free" (deleted) is silenced', '"test_useless" passes without']) {
      assertStringIncludes(reason, words);
    }
    assertEquals(await hook(project, { stop_hook_active: true }), {});
  });

  await step("tells only the user of a fault of its own", async () => {
    for (
      const answer of [
        await hook(project, "not JSON"),
        await hook(project, {}, "--stirct"),
        await hook(project, { cwd: project.folder }),
      ]
    ) {
      assertEquals(Object.keys(answer), ["systemMessage"]);
    }
  });

  await step("is the ref of that name, where there is one and no agent speaks", async () => {
    await project.git("branch", "hook");
    assertEquals(
      (await project.report("hook", "--python", PYTHON)).change.description,
      "commit hook",
    );
  });
});
