import {
  assert,
  assertEquals,
  assertFalse,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { exists } from "@std/fs/exists";
import { join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import type { EvidenceIndex, RunRecord } from "../../../src/formats/evidence/format.ts";
import { verifyEvidence } from "../../../src/formats/evidence/verify.ts";
import { finish, Project, ROOT } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";

const test = testWith("sh");

function fixWith(script: string) {
  return Project.create({ "answer.txt": "41\n" }, {
    "answer.txt": "42\n",
    "tests/a_test.sh": script,
  });
}

async function readJson<Value>(...path: string[]): Promise<Value> {
  return JSON.parse(await Deno.readTextFile(join(...path)));
}

async function filesIn(root: string) {
  const entries = Object.entries(await snapshotOf(root));
  return Object.fromEntries(entries.filter(([path]) => !/^\.git(\/|$)/.test(path)));
}

/** Runs the commands that the manual gives, in a clone that has only the base. */
async function rebuild(project: Project, evidence: string, side: string) {
  const manual = await Deno.readTextFile(join(ROOT, "docs", "evidence.md"));
  const recipe = /## Rebuilding a side.*?```sh\n(.*?)```/s.exec(manual)![1]!;
  const cwd = join(project.folder, side);
  await project.git("clone", "-q", "--no-local", ".", cwd);
  const env = { EVIDENCE: evidence, SIDE: side };
  const { stdout, stderr } = await finish(project.spawn(["sh", "-ec", recipe], { cwd, env }));
  assertEquals(stderr, "");
  return { tree: stdout.trim().split("\n").at(-1), files: await filesIn(cwd) };
}

test("an evidence folder holds all that a reviewer needs", async ({ step }) => {
  await using project = await Project.create({
    "answer.txt": "41\n",
    "gone.txt": "old\n",
    "tool.sh": "true\n",
    "becomes-a-folder": "file\n",
    "lib/a.txt": "a\n",
    "lib.txt": "sorts before the folder lib\n",
  });
  const base = await filesIn(project.root);
  const script = "echo said; echo aside >&2; grep -q 42 answer.txt";
  await project.write({
    "answer.txt": "42\r\n",
    "gone.txt": null,
    "becomes-a-folder": null,
    "becomes-a-folder/image.bin": new Uint8Array([0, 255, 13, 10, 128]),
    'naïve\t"name"\n.txt': "",
    "tests/a_test.sh": script,
  });
  await Deno.chmod(project.path("tool.sh"), 0o755);
  await Deno.symlink("answer.txt", project.path("link"));
  const before = await snapshotOf(project.root);
  const out = join(project.folder, "evidence", "run 1");
  const args = ["--cmd", "sh {files}", "--out", "../evidence/run 1", "--json", `${out}/copy.json`];
  const { code } = await finish(project.start(args, { env: { API_TOKEN: "s3cr3t-value" } }));
  assertEquals(code, 0);
  const index = await readJson<EvidenceIndex>(out, "evidence.json");

  await step("it verifies, and the checkout is as it was", async () => {
    const verified = await project.run("verify", out);
    assertEquals(verified.code, 0);
    assertStringIncludes(verified.stdout, "pass (regression_observed)");
    assertEquals(await snapshotOf(project.root), before);
  });

  await step("each side ran twice, and each run has its command and logs", async () => {
    // The last two confirm the catch with the files that no code names kept.
    assertEquals(index.runs, [
      "001-green",
      "002-green",
      "003-red",
      "004-red",
      "005-red",
      "006-red",
    ]);
    const run = join(out, "runs", "004-red");
    const { argv, exitCode, stdout, stderr } = (await readJson<RunRecord>(run, "run.json"))
      .commands.at(-1)!;
    assertEquals([argv.at(-1), exitCode], ["sh tests/a_test.sh", 1]);
    assertEquals(await Deno.readTextFile(join(run, stdout)), "said\n");
    assertEquals(await Deno.readTextFile(join(run, stderr)), "aside\n");
  });

  await step("report.md links to the logs, and every link leads to a file", async () => {
    const page = await Deno.readTextFile(join(out, "report.md"));
    const links = [...page.matchAll(/\]\((.+?)\)/g)].map(([, link]) => link!);
    assert(links.includes("runs/003-red/1.stderr.txt"));
    for (const link of links) assert(await exists(join(out, link)), link);
  });

  await step("it holds no environment value and no path of this machine", async () => {
    const search = ["grep", "-rlF", "-e", "s3cr3t-value", "-e", project.folder, out];
    assertEquals(await finish(project.spawn(search)), { code: 1, stdout: "", stderr: "" });
  });

  await step("the manual's commands rebuild either side exactly", async () => {
    const head = await filesIn(project.root);
    const tests = { "tests": head["tests"]!, "tests/a_test.sh": head["tests/a_test.sh"]! };
    for (const [side, files] of Object.entries({ green: head, red: { ...base, ...tests } })) {
      const { tree } = index.code.find(({ name }) => name === side)!;
      assertEquals(await rebuild(project, out, side), { tree, files });
    }
    assertFalse(index.code.some(({ rebuildsAs }) => rebuildsAs));
  });
});

testWith("go")("a toolchain's answer to a query keeps no environment value either", async () => {
  await using project = await Project.create({ "go.mod": "module a\n", "a.go": "package a\n" }, {
    "a.go": "package a\n\nconst A = 1\n",
    "a_test.go": 'package a\n\nimport "testing"\n\nfunc TestA(t *testing.T) { _ = A }\n',
  });
  const args = ["--out", "../evidence", "--repeat", "1"];
  await finish(project.start(args, { env: { GOFLAGS: "-mod=readonly -p=2" } }));
  const search = async (text: string) =>
    (await finish(project.spawn(["grep", "-rqF", "-e", text, "../evidence"]))).code;
  assertEquals([await search("<$GOFLAGS>"), await search("-mod=readonly -p=2")], [0, 1]);
});

const sha256sum = { probe: ["sha256sum", "--version"], hint: "install GNU coreutils" };

testWith("sh", sha256sum)("sha256sum checks a folder too", async () => {
  await using project = await fixWith("true");
  const cwd = join(project.folder, "evidence");
  await project.check({ cmd: "sh {files}", out: cwd, repeat: 1 });
  const check = () => finish(project.spawn(["sha256sum", "--strict", "-c", "SHA256SUMS"], { cwd }));
  assertEquals((await check()).code, 0);
  await Deno.writeTextFile(join(cwd, "report.md"), "Passed.");
  assertStringIncludes((await check()).stdout, "report.md: FAILED");
});

test("a folder that cannot take evidence is refused before anything runs", async () => {
  await using project = await fixWith("true");
  await project.write({ "../used/notes.txt": "mine", "../file": "mine" });
  await Deno.symlink(project.root, join(project.folder, "link"));
  const before = await snapshotOf(project.folder);
  const causes = {
    "used": "it is not empty",
    "file": "it is a file",
    "file/below": "not a directory",
    "project": "inside the repository",
    "project/new/evidence": "inside the repository",
    "link/evidence": "inside the repository",
  };
  for (const [out, cause] of Object.entries(causes)) {
    const settings = { cmd: `touch '${project.folder}/ran'`, out: join(project.folder, out) };
    await assertRejects(() => project.check(settings), RedgreenError, cause);
  }
  assertEquals(await snapshotOf(project.folder), before);
});

test("a change with nothing to judge still gives a folder that verifies", async () => {
  await using project = await Project.create({ "answer.txt": "41\n" });
  const out = join(project.folder, "evidence");
  await Deno.mkdir(out);
  await project.check({ out });
  assertEquals((await verifyEvidence(out)).report?.outcome, "no-tests");
});

test("a tree with an empty folder in it verifies, though no list can show that", async () => {
  await using project = await fixWith("grep -q 42 answer.txt");
  const addFolder =
    `{ git ls-tree HEAD; printf '040000 tree %s\\tempty\\n' $(git mktree </dev/null); } | git mktree`;
  const tree = (await finish(project.spawn(["sh", "-c", addFolder]))).stdout.trim();
  const range = await project.git("commit-tree", "-p", "HEAD^", "-m", "Fix", tree);
  const out = join(project.folder, "evidence");
  await project.check({ range, cmd: "sh {files}", out, repeat: 1 });
  assertEquals((await verifyEvidence(out)).report?.change?.tree, tree);
});

async function assertIncomplete(out: string, cause: string) {
  assertStringIncludes(await Deno.readTextFile(join(out, "INCOMPLETE.txt")), cause);
  assertEquals((await verifyEvidence(out)).flaws.map(({ kind }) => kind), ["incomplete"]);
  assert(await exists(join(out, "runs", "001-green", "results.json")));
  assertFalse(await exists(join(out, "report.json")));
}

test("a failed run leaves a folder that says why it is incomplete", async () => {
  await using project = await fixWith("true");
  const out = join(project.folder, "evidence");
  const settings = { cmd: "sh {files}", setup: "grep 42 answer.txt", out };
  await assertRejects(() => project.check(settings), RedgreenError, "Cannot set up");
  await assertIncomplete(out, "Cannot set up the red run");
  await assertRejects(() => project.check(settings), RedgreenError, "holds an incomplete run");
});

for (const [signal, cause] of [["SIGINT", "was interrupted"], ["SIGKILL", "was killed"]] as const) {
  test(`${signal} leaves a folder that says that it is incomplete`, async () => {
    // The loop ends once nobody reads its output.
    await using project = await fixWith(
      "grep -q 42 answer.txt || while echo waiting; do sleep 0.1; done",
    );
    const child = project.start(["--cmd", "sh {files}", "--out", "../evidence"]);
    const progress = child.stderr.pipeThrough(new TextDecoderStream());
    let said = "";
    for await (const text of progress.values({ preventCancel: true })) {
      if ((said += text).includes("waiting")) break;
    }
    child.kill(signal);
    await Promise.all([child.status, Array.fromAsync(progress), child.stdout.cancel()]);
    await assertIncomplete(join(project.folder, "evidence"), cause);
  });
}
