import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { collectGarbage } from "../../src/commands/audit/garbage.ts";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { parse } from "../../src/syntax/tree.ts";
import { CHROMIUM, openInBrowser } from "../formats/browser.ts";
import { pathWith } from "../ship/bare_machine.ts";
import { BUGGY, CATCHING_TEST, COMMAND, FIX } from "../ship/shell_project.ts";
import { finish, Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";
import schema from "../../docs/audit.schema.json" with { type: "json" };

const fitsSchema = new Ajv2020().compile(schema);
const fee = (body: string) => ({ "fees.py": `def fee(amount):\n    ${body}\n` });
const def = (name: string, assertion: string) => `\ndef test_${name}():\n    assert ${assertion}\n`;
const EDGE = "return 1 if 0 < amount < 10 else amount // 10";

/** Each run of the tests adds a line to `runs`. */
async function history() {
  const project = await Project.create();
  const runs = join(project.folder, "runs");
  const heading = `from fees import fee\nopen(${JSON.stringify(runs)}, "a").write("run\\n")\n`;
  const flaky = def("flaky", `len(open(${JSON.stringify(runs)}).readlines()) % 2`);
  const tests = (...all: string[]) => ({
    "test_fees.py": heading + def("tenth", "fee(200) == 20") + all.join(""),
  });
  const edges = [def("small", "fee(5) == 1"), def("free", "fee(0) == 0")];
  await project.commit({
    ...fee("return amount // 10"),
    ...tests(flaky),
    "requirements.txt": "a==1\n",
  });
  const inLatin1 = { "NEWS.md": Uint8Array.of(0xe9, 0x0a) };
  await project.commit({ ...fee(EDGE), ...tests(flaky, ...edges), ...inLatin1 });
  await project.commit({
    ...fee(`${EDGE} or 1`),
    ...tests(flaky, edges[0], def("useless", "fee(100) == 10")),
  });
  await project.commit({ "README.md": "Fees" });
  await project.commit({ ...fee("return 0"), "test_broken.py": `import absent\n${def("a", "1")}` });
  await project.git("checkout", "-qb", "side");
  await project.commit(fee("return 1"));
  await project.commit({ "requirements.txt": "a==2\n" });
  await project.git("checkout", "-q", "main");
  await project.git("merge", "--no-ff", "-m", "Merge <b>side</b>", "side");
  const audit = async (...args: string[]) => {
    const { code, stdout, stderr } = await project.run(
      "audit",
      "--last=5",
      "--python",
      PYTHON,
      "--format=json",
      ...args,
    );
    assertEquals(code, 0, stderr);
    return JSON.parse(stdout);
  };
  const countRuns = async () => (await Deno.readTextFile(runs)).length / 4;
  return { project, audit, countRuns };
}

testWith("python", CHROMIUM)("an audit", async ({ step }) => {
  const { project, audit, countRuns } = await history();
  await using _project = project;
  const [tasks, page] = [join(project.folder, "tasks.jsonl"), join(project.folder, "audit.html")];
  const whole = await audit("--tasks", tasks, "--html", page);

  await step("has a row for each commit of the first-parent line, even one that cannot run", () => {
    assert(fitsSchema(whole));
    assertEquals(whole.commits.map(({ kind, stoppedBy }) => `${kind} ${stoppedBy}`.trim()), [
      "caught all",
      "useless all,useful,any",
      "no-code",
      "undecided",
      "untested",
    ]);
    assertEquals([whole.totals.silenced, whole.commits[0].otherDependencies], [1, [
      "requirements.txt",
    ]]);
  });

  await step("exports the proven fix as a task, without the flaky test", async () => {
    const [task, ...others] = (await Deno.readTextFile(tasks)).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    assertEquals([others, JSON.parse(task.FAIL_TO_PASS), JSON.parse(task.PASS_TO_PASS)], [
      [],
      ["test_fees.py::test_small"],
      ["test_fees.py::test_tenth", "test_fees.py::test_free"],
    ]);
    await project.git("checkout", "-q", task.base_commit);
    for (const patch of [task.patch, task.test_patch]) {
      await Deno.writeTextFile(join(project.folder, "patch"), patch);
      await project.git("apply", "--index", "../patch");
    }
    assertEquals(await project.git("write-tree"), whole.commits[0].report.change.tree);
    await project.git("checkout", "-qf", "main");
  });

  await step("runs no test again under the same options, and merges its shards", async () => {
    const before = await countRuns();
    const shards = [1, 2].map((index) => join(project.folder, `${index}.json`));
    for (const [index, file] of shards.entries()) {
      await audit("--tasks", tasks, "--shard", `${index + 1}/2`, "--json", file);
    }
    assertEquals(await countRuns(), before);
    assertEquals(
      JSON.parse((await project.run("merge", ...shards, "--format=json")).stdout),
      whole,
    );
    assertStringIncludes((await project.run("merge", shards[0])).stderr, "2/2 is missing");
    await audit("--strict", "--shard=2/5");
    assert(await countRuns() > before);
  });

  await step("is a page whose rows can be filtered and opened", async () => {
    await using opened = await openInBrowser(page);
    const rows = opened.page.locator(".commits > details:visible");
    assertEquals([await rows.count(), await opened.page.locator(".bars > div").count()], [5, 5]);
    assertStringIncludes(await rows.last().innerText(), "Merge <b>side</b>");
    await opened.page.selectOption("select", "silences");
    await rows.locator("> summary").click();
    assertStringIncludes(await rows.innerText(), "test_useless");
    assertEquals(opened.incidents, []);
  });

  await step("leaves a ref of that name its meaning", async () => {
    await project.git("branch", "audit");
    const { stdout, stderr } = await finish(project.start(["audit", "--format=json"]));
    assertEquals(JSON.parse(stdout).change.description, "commit audit");
    assertStringIncludes(stderr, "--last N");
  });
});

testWith("sh")(
  "an audit needs no tool that it does not run, and says why a fix is no task",
  async () => {
    await using project = await Project.create({ ...BUGGY, "package.json": "{}" }, {
      ...FIX,
      ...CATCHING_TEST,
    });
    const args = ["audit", "--last=1", "--cmd", COMMAND, "--tasks", "../tasks", "--format=json"];
    const env = { PATH: await pathWith(project.folder, ["git", "sh"]) };
    const { code, stdout, stderr } = await finish(project.start(args, { env }));
    assertEquals([code, JSON.parse(stdout).totals?.kinds.caught], [0, 1], stderr);
    assertStringIncludes(stderr, "gives no task: no test that catches it");
  },
);

Deno.test("the syntax trees of a finished commit are let go", async () => {
  const tree = new WeakRef((await parse("python", "a = 1")).tree);
  // Until the turn ends, a new WeakRef holds its target.
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  assertEquals(tree.deref(), undefined);
});

Deno.test("test ids are spelled as SWE-bench reads them from each runner's log", async () => {
  const idOf = async (runner: string, file: string, name: string, python = "3.12.1") => {
    const [{ auditSupport }] = await ECOSYSTEMS.withAuditSupport({ paths: [file] });
    return auditSupport.logName({
      runner,
      file,
      name,
      test: name.replace(/\[.*| \(.*/, ""),
      tools: { python },
    });
  };
  assertEquals(
    await idOf("pytest", "tests/test_a.py", "TestA::test_b[1]"),
    "tests/test_a.py::TestA::test_b[1]",
  );
  assertEquals(
    await idOf("unittest", "shop/tests.py", "A::test_b (i=1)"),
    "test_b (shop.tests.A.test_b)",
  );
  assertEquals(
    await idOf("unittest", "shop/tests.py", "A::test_b", "3.10.0"),
    "test_b (shop.tests.A)",
  );
  assertEquals(await idOf("jest", "a.test.js", "sum › adds"), "adds");
  assertEquals(await idOf("vitest", "a.test.js", "sum › adds"), "a.test.js > sum > adds");
  assertEquals(await idOf("rspec", "spec/a_spec.rb", "Sum › adds"), "adds");
  assertEquals(await idOf("ctest", "a_test.cc", "Sum.Adds"), "Sum.Adds");
  assertEquals(await idOf("phpunit", "ATest.php", "ATest::testAdds"), undefined);
  assertEquals(await idOf("cargo", "src/lib.rs", "src/lib.rs - sum (line 3)"), undefined);
  assertEquals(
    await idOf("maven", "core/src/test/java/org/a/ATest.java", "ATest::adds"),
    "org.a.ATest#adds",
  );
});
