import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { OPTION_SPECS } from "../../src/model/option_table.ts";
import { runScript } from "../ship/manual.ts";
import { finish, Project, ROOT } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";

const test = testWith("sh");

const fixed = (testScript = "grep -q 42 answer") =>
  Project.create({ answer: "41\n" }, { answer: "42\n", "tests/a_test.sh": testScript });

Deno.test("--help shows every option, and --version the version", async () => {
  await using project = await Project.create();
  const { stdout } = await project.run("--help");
  assertEquals(OPTION_SPECS.filter(({ flag }) => !stdout.includes(`-${flag} `)), []);
  assertMatch((await project.run("-V")).stdout, /^redgreen \d+\.\d+\.\d+\n$/);
});

Deno.test("an error is one message on stderr, and with --format json also a document", async () => {
  await using project = await fixed();
  const plain = await project.run("plna");
  assertEquals([plain.code, plain.stdout], [2, ""]);
  assertStringIncludes(plain.stderr, "did you mean the command plan?");
  const { outcome, error } = await project.report("--stirct");
  assertEquals(outcome, "error");
  assertStringIncludes(error!.message, "--strict");
});

Deno.test("a missing permission gets exit 2 and the line to use", async () => {
  await using project = await Project.create();
  const { code, stderr } = await finish(
    project.spawn([Deno.execPath(), "run", "--allow-read", join(ROOT, "main.ts")]),
  );
  assertEquals(code, 2);
  assertStringIncludes(stderr, "--allow-run --allow-read --allow-write --allow-env");
});

Deno.test("exit 3 tells a change without tests from one without a fix", async () => {
  await using project = await fixed();
  await project.commit({ answer: "43\n" });
  assertEquals((await project.run()).code, 3);
  assertEquals((await project.check()).outcome, "no-tests");
  await project.commit({ "README.md": "Hello\n", "tests/a_test.sh": "true" });
  assertEquals((await project.check()).outcome, "nothing");
});

test("stdout holds the report, stderr the runner's output, and --quiet drops that", async () => {
  await using project = await fixed("echo '::error::said'; grep -q 42 answer");
  const { code, stdout, stderr } = await project.run("--cmd", "sh {files}");
  assertEquals(code, 0);
  assertMatch(stdout, /^### .* redgreen: pass\n/);
  assert(stderr.includes("said") && !/^\s*::/m.test(stderr));
  assertEquals((await project.run("--cmd", "sh {files}", "-q")).stderr, "");
});

test("the command line wins over redgreen.json", async () => {
  await using project = await fixed();
  await project.write({ "redgreen.json": '{ "cmd": "true", "format": "json", "head": "HEAD" }' });
  assertEquals(JSON.parse((await project.run()).stdout).outcome, "fail");
  assertEquals(JSON.parse((await project.run("--cmd", "sh {files}")).stdout).outcome, "pass");
});

test("the command in a report gives that report again", async () => {
  await using project = await fixed();
  const first = await project.check({
    cmd: "sh {files}",
    test: ["tests/a_test.sh"],
    strict: false,
  });
  const { split } = await import("shlex");
  const again = await project.report(...split(first.reproduce!).slice(1));
  assertEquals([again.tests, again.gate], [first.tests, first.gate]);
});

test("a report file never keeps the verdict of an earlier run", async () => {
  await using project = await fixed();
  const outcomeWith = async (...args: string[]) => {
    await project.run("--cmd", "sh {files}", "--json", "out/report.json", ...args);
    return JSON.parse(await Deno.readTextFile(project.path("out/report.json"))).outcome;
  };
  assertEquals([await outcomeWith(), await outcomeWith(), await outcomeWith("nowhere")], [
    "pass",
    "pass",
    "error",
  ]);
});

test("a report goes to a stream, a device or a pipe, and a closed place is named", async () => {
  await using project = await fixed();
  const { code, stdout, stderr } = await runScript(
    project,
    `mkfifo ../pipe; cat ../pipe > ../piped &
    echo before > ../out
    redgreen -q --cmd 'sh {files}' --format text --markdown /dev/stdout --html /dev/null \\
      --json ../pipe --sarif /dev/fd/3 3>&1 >> ../out | cat
    wait
    redgreen audit --last 1 -q --cmd 'sh {files}' --tasks /dev/null --json /dev/stderr > /dev/null`,
  );
  assertEquals(code, 0, stderr);
  const read = (name: string) => Deno.readTextFileSync(join(project.folder, name));
  assertMatch(read("out"), /^before\n### .* redgreen: pass\n/);
  assertEquals(
    [JSON.parse(read("piped")).outcome, JSON.parse(stdout).version, JSON.parse(stderr).schema],
    ["pass", "2.1.0", 1],
  );
  // A file that fails late must not make a stream take a second report.
  await Deno.symlink(join(project.folder, "gone", "report.md"), join(project.folder, "link"));
  const late = ["--cmd", "sh {files}", "--json", "/dev/stdout", "--markdown", "../link"];
  const failed = await project.run(...late);
  assertEquals([failed.code, failed.stdout], [2, ""]);
  assertStringIncludes(
    (await project.run("--json", "/dev/report.json")).stderr,
    "Deno keeps that place closed. Give --json another file.",
  );
});

test("plan names the files, tests and commands, and runs nothing", async () => {
  await using project = await fixed();
  const marker = join(project.folder, "ran");
  const { code, stdout } = await project.run("plan", "--cmd", `touch ${marker} {files}`);
  assertEquals(code, 0);
  assertMatch(
    stdout,
    /fix +modified +answer .*\n.*test +added +tests\/a_test.sh[^]*touch .* tests\/a_test.sh/,
  );
  assert(!await Deno.stat(marker).catch(() => false));
});

test("--keep-worktree leaves each side as it ran, and says where", async () => {
  await using project = await fixed();
  const { workspaces } = await project.report("--cmd", "sh {files}", "--keep-worktree");
  const answerIn = (side: string) => Deno.readTextFile(join(workspaces![side]!, "answer"));
  assertEquals([await answerIn("green"), await answerIn("red")], ["42\n", "41\n"]);
});
