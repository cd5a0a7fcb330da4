import { assertEquals, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { parse } from "yaml";
import { commandLine } from "../../src/base/shell.ts";
import { Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { PYTHON_CHANGE } from "./changes.ts";
import { blocksOf, runScript } from "./manual.ts";
import {
  BUGGY,
  CATCHING_TEST,
  COMMAND,
  COMMAND_WITH_PRELOAD,
  FIX,
  PRELOAD,
  WEAK_TEST,
} from "./shell_project.ts";
import { copySource, writeProgram } from "./source_copy.ts";

const test = testWith("sh");
const configured = (cmd: string) => ({ "redgreen.json": JSON.stringify({ cmd }) });

test("the GitLab jobs judge a merge request, alone and in shards", async () => {
  const [base, head] = PYTHON_CHANGE;
  const cmd = "grep -q 'n *> *0$' sign.py";
  await using project = await Project.create({ ...base, ...configured(cmd) }, head);
  const [alone, sharded] = blocksOf("docs/ci.md", "yaml")
    .filter((block) => block.includes("CI_PIPELINE_SOURCE")).map((block) => parse(block));
  const CI_MERGE_REQUEST_DIFF_BASE_SHA = await project.git("rev-parse", "HEAD^");
  const runJob = async ({ script }: { script: string[] }, env = {}): Promise<string> => {
    const ran = await runScript(project, script.join("\n"), {
      CI_MERGE_REQUEST_DIFF_BASE_SHA,
      ...env,
    });
    assertEquals(ran.code, 0, ran.stdout + ran.stderr);
    return ran.stdout;
  };

  await runJob(alone.redgreen);
  const [artifact] = alone.redgreen.artifacts.paths;
  assertStringIncludes(await Deno.readTextFile(project.path(artifact)), "caught");
  for (const CI_NODE_INDEX of ["1", "2"]) {
    await runJob(sharded.shards, { CI_NODE_INDEX, CI_NODE_TOTAL: "2" });
  }
  assertStringIncludes(await runJob(sharded.redgreen), "100");
});

test("the pre-push hook stops a weak test, and nothing else", async () => {
  await using project = await Project.create({ ...BUGGY, ...configured(COMMAND) });
  const remote = join(project.folder, "remote.git");
  await project.git("clone", "-q", "--bare", ".", remote);
  await project.git("remote", "add", "-f", "-m", "main", "origin", remote);
  await writeProgram(project.path(".git", "hooks", "pre-push"), blocksOf("docs/ci.md", "sh")[0]);
  const push = async (refspec: string) =>
    (await runScript(project, `git -c core.hooksPath=.git/hooks push origin ${refspec}`)).code;

  await project.commit(FIX);
  assertEquals(await push("HEAD:topic"), 0);
  await project.commit(WEAK_TEST);
  assertEquals(await push("HEAD:topic"), 1);
  await project.commit(CATCHING_TEST);
  assertEquals(await push("HEAD:topic"), 0);
  assertEquals(await push(":topic"), 0);
});

test("the hook for pre-commit judges the pushed commits, or what is staged", async () => {
  await using project = await Project.create(BUGGY, { ...FIX, ...WEAK_TEST });
  const clone = await copySource(join(project.folder, "clone"));
  const [{ entry }] = parse(await Deno.readTextFile(join(clone, ".pre-commit-hooks.yaml")));
  const hook = async (env = {}) => {
    const command = commandLine([join(clone, entry), "--cmd", COMMAND_WITH_PRELOAD]);
    const script = `PATH='${dirname(Deno.execPath())}':$PATH ${command}`;
    const { code, stdout } = await runScript(project, script, { NO_JSR: "1", ...PRELOAD, ...env });
    return [code, /not-caught|caught|NOTHING/.exec(stdout)?.[0]];
  };

  const pushed = { PRE_COMMIT_FROM_REF: "HEAD^", PRE_COMMIT_TO_REF: "HEAD" };
  assertEquals(await hook(pushed), [1, "not-caught"]);
  assertEquals(await hook(), [0, "NOTHING"]);
  await project.git("reset", "-q", "--soft", "HEAD^");
  await project.write(CATCHING_TEST);
  await project.git("add", "-A");
  assertEquals(await hook(), [0, "caught"]);
});
