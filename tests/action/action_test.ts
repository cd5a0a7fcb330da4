import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { dirname, join, toFileUrl } from "@std/path";
import { exists } from "../../src/base/folders.ts";
import { PYTHON_CHANGE } from "../ship/changes.ts";
import {
  BUGGY,
  CATCHING_TEST,
  COMMAND,
  COMMAND_WITH_PRELOAD,
  FIX,
  PRELOAD,
  WEAK_TEST,
} from "../ship/shell_project.ts";
import { writeProgram } from "../ship/source_copy.ts";
import { type FileMap, Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { assertValidReport } from "../support/valid_report.ts";
import { servePrivately } from "./private_origin.ts";
import { recordingGh } from "./recording_gh.ts";
import { ACTION, obeyedCommands, pullRequest, runAction, TOKEN } from "./workflow.ts";

const test = testWith("sh");
const MARKER = "<!-- redgreen report: redgreen -->\n";

/** The base moves on after the branch leaves it. */
async function originWith(topic: FileMap, base: FileMap = {}): Promise<Project> {
  const origin = await Project.create(BUGGY);
  await origin.git("checkout", "-q", "-b", "topic");
  await origin.commit(topic);
  await origin.git("checkout", "-q", "main");
  await origin.commit({ "later.sh": "true\n", ...base });
  return origin;
}

const readReport = (markdownFile: string) =>
  assertValidReport(JSON.parse(Deno.readTextFileSync(join(dirname(markdownFile), "report.json"))));

Deno.test("no expression is pasted into a script of action.yml", () => {
  assertEquals(ACTION.runs.steps.filter(({ run }) => run?.includes("${{")), []);
});

test("a pull request is judged on a shallow checkout, and its tests get no token", async () => {
  await using origin = await originWith({ ...FIX, ...CATCHING_TEST });
  const calls = await recordingGh(origin, [[]]);
  const seen = join(origin.folder, "environment");
  const cmd = `env > '${seen}'; echo '::error::from a test'; ${COMMAND_WITH_PRELOAD}`;
  const job = await runAction(origin, await pullRequest(origin), { cmd, comment: "true" }, {
    GITHUB_TOKEN: TOKEN,
    ...PRELOAD,
  });

  assertEquals(job.code, 0, job.log);
  const { report: file, summary, ...counts } = job.outputs;
  const report = readReport(file);
  assertEquals(counts, {
    "outcome": "pass",
    "caught": "1",
    "not-caught": "0",
    "cant-build": "0",
    "silenced": "0",
    "score": "",
    "survived": "0",
  });
  assertEquals(summary, report.summary);
  assertEquals(report.change!.base, await origin.git("rev-parse", "main"));
  assertEquals(report.change!.files.map(({ path }) => path), ["lib.sh", "tests/a.sh"]);
  assertEquals(job.summary, await Deno.readTextFile(file));
  assertMatch(job.uploaded.join(), /^redgreen-tests-\w+$/);
  assertMatch(job.log, /^::stop-commands::(.+)$[^]*from a test[^]*^::\1::$/m);
  assertEquals(obeyedCommands(job.log), []);
  assertFalse(exists(join(origin.folder, "gitconfig")));

  const environment = await Deno.readTextFile(seen);
  assertFalse(environment.includes(TOKEN) || job.log.includes(TOKEN));
  assertFalse(/^GITHUB_(ENV|OUTPUT|STEP_SUMMARY)=/m.test(environment));
  assertFalse(Deno.readTextFileSync(join(file, "..", "..", "job.json")).includes(TOKEN));
  assertEquals(calls().at(-1), {
    token: TOKEN,
    method: "POST",
    path: "repos/owner/project/issues/7/comments",
    body: MARKER + job.summary,
  });
});

test("a weak test fails the step, is annotated, and updates our comment on any page", async () => {
  const config = { "redgreen.json": JSON.stringify({ cmd: COMMAND }) };
  await using origin = await originWith({ ...FIX, ...WEAK_TEST }, config);
  const pasted = { id: 1, user: { login: "visitor" }, body: MARKER };
  const bot = { login: "github-actions[bot]" };
  const calls = await recordingGh(origin, [
    [{ id: 2, user: null }, { id: 3, user: bot, body: "Other news" }, ...Array(98).fill(pasted)],
    [{ id: 4, user: bot, body: `${MARKER}Old` }],
  ]);
  const job = await runAction(origin, await pullRequest(origin), { comment: "true" });

  assertEquals([job.code, job.outputs.outcome, job.outputs["not-caught"]], [1, "fail", "1"]);
  const [warning, error] = obeyedCommands(job.log);
  assertMatch(warning, /^::warning title=redgreen%3A not-caught,file=tests\/a.sh,line=1::/);
  assertEquals(error, `::error title=redgreen::${job.outputs.summary}`);
  assertEquals(job.uploaded.length, 1);
  assertEquals(calls().filter(({ body }) => body).map(({ method, path }) => [method, path]), [
    ["PATCH", "repos/owner/project/issues/comments/4"],
  ]);
});

test("a pull request cannot relax its gate, and a fork's goes on without a comment", async () => {
  const relaxed = { "redgreen.json": JSON.stringify({ keep: ["lib.sh"] }) };
  await using origin = await originWith({ ...FIX, ...WEAK_TEST, ...relaxed });
  await recordingGh(origin, [[]], "gh: Resource not accessible by integration (HTTP 403)");
  const job = await runAction(origin, await pullRequest(origin), {
    "test-command": COMMAND,
    "comment": "true",
    "fail-on": "never",
    "annotations": "false",
    "upload": "false",
  });

  assertEquals([job.code, job.outputs.outcome, job.uploaded], [0, "fail", []]);
  const files = readReport(job.outputs.report).change!.files;
  assertEquals(files.find(({ path }) => path === "lib.sh")!.role, "fix");
  assertMatch(obeyedCommands(job.log).join("\n"), /^::warning [^\n]*HTTP 403[^\n]*fork[^\n]*$/);
});

test("shards upload their share, and the job that merges them applies the threshold", async () => {
  await using origin = await originWith(PYTHON_CHANGE[1]);
  const calls = await recordingGh(origin, [[]]);
  const trigger = await pullRequest(origin);
  const merge = () => runAction(origin, trigger, { merge: "true", comment: "true" });
  const shard = async (shard: string) => {
    const inputs = { "cmd": "grep -q '[n0] *>' sign.py", "mutate": "only", "min-score": "100" };
    const job = await runAction(origin, trigger, { ...inputs, shard, comment: "true" });
    assertEquals([job.code, obeyedCommands(job.log)], [0, []], job.log);
    return job;
  };
  const first = await shard("1/2");
  assertEquals([first.uploaded, calls()], [["redgreen-shard-1-of-2"], []]);
  assertStringIncludes((await merge()).outputs.summary, "shard 2/2 is missing");

  const second = await shard("2/2");
  const merged = await merge();
  const { score, mutants } = readReport(merged.outputs.report).mutation!;
  const shares = [first, second].flatMap(({ outputs }) =>
    readReport(outputs.report).mutation!.mutants
  );
  assertEquals(mutants.map(({ id }) => id).sort(), shares.map(({ id }) => id).sort());
  assertEquals([merged.code, merged.outputs.score], [1, String(score)]);
  const warnings = obeyedCommands(merged.log).filter((line) =>
    line.includes("file=sign.py,line=2")
  );
  assert(warnings.length > 0);
  assertEquals(merged.outputs.survived, String(warnings.length));
  assertEquals(calls().at(-1)!.body, MARKER + merged.summary);
});

test("a change with no test fails only where fail-on says so", async () => {
  await using origin = await originWith(FIX);
  const trigger = await pullRequest(origin);
  for (const [failOn, code] of [["fail", 0], ["no-tests", 3]] as const) {
    const job = await runAction(origin, trigger, { "fail-on": failOn });
    assertEquals([job.code, job.outputs.outcome], [code, "no-tests"]);
  }
});

test("a folder that is no checkout is an error in the workflow's own words", async () => {
  await using origin = await originWith(FIX);
  const job = await runAction(origin, await pullRequest(origin), { "working-directory": ".." });
  assertEquals([job.code, job.uploaded.length], [2, 1]);
  assertStringIncludes(obeyedCommands(job.log).join(), "actions/checkout must come first");
});

test("a bad input is an error that names it, even under fail-on: never", async () => {
  await using origin = await originWith(FIX);
  const inputs = { "timeout-seconds": "$(exit 1)\n::notice::x", "fail-on": "never" };
  const job = await runAction(origin, await pullRequest(origin), inputs);
  assertEquals([job.code, job.outputs.outcome], [2, "error"]);
  const [error, ...others] = obeyedCommands(job.log);
  assertStringIncludes(error, '"$(exit 1)%0A::notice::x" for the input timeout-seconds');
  assert(others.length === 0 && job.summary.includes("timeout-seconds"));
});

test("a private, sparse checkout is judged on an Enterprise Server, without an upload", async () => {
  await using origin = await originWith({ ...FIX, ...CATCHING_TEST }, { "far/away.txt": "Far" });
  await origin.git("config", "uploadpack.allowFilter", "true");
  await using server = servePrivately(origin);
  const trigger = await pullRequest(origin);
  const checkOut = async (): Promise<string> => {
    const folder = await Deno.makeTempDir({ dir: origin.folder });
    const git = (...args: string[]) => origin.git("-C", folder, ...args);
    await git("init", "-q");
    await git("remote", "add", "origin", toFileUrl(origin.root).href);
    await git("fetch", "-q", "--depth=1", "--filter=blob:none", "origin", trigger.ref);
    await git("sparse-checkout", "set", "tests");
    await git("checkout", "-q", "--detach", "FETCH_HEAD");
    await git("remote", "set-url", "origin", `${server.url}/project`);
    return folder;
  };
  const run = (inputs: Record<string, string>) =>
    runAction(origin, { ...trigger, checkOut }, inputs, { GITHUB_SERVER_URL: server.url });

  const job = await run({ cmd: `grep -q Far far/away.txt && ${COMMAND}` });
  assertEquals([job.code, job.outputs.caught, job.uploaded], [0, "1", []], job.log);
  assertMatch(obeyedCommands(job.log).join("\n"), /^::notice [^\n]*not uploaded[^\n]*$/);
  const shard = await run({ mutate: "true", shard: "1/2" });
  assertEquals([shard.code, shard.uploaded], [2, []]);
  assertStringIncludes(shard.outputs.summary, "Enterprise Server");
});

test("a checkout of another user's is judged with a git that takes trust only from a file", async () => {
  await using origin = await originWith({ ...FIX, ...CATCHING_TEST });
  const [trigger, home] = [await pullRequest(origin), join(origin.folder, "gitconfig")];
  const real = join(await origin.git("--exec-path"), "git");
  await writeProgram(
    join(origin.folder, "bin", "git"),
    `#!/bin/sh
    unset GIT_CONFIG_COUNT
    case $PWD in "$GITHUB_WORKSPACE"*) export GIT_TEST_ASSUME_DIFFERENT_OWNER=1 ;; esac
    exec '${real}' -c remote.origin.uploadpack='env -i ${real} upload-pack' "$@"`,
  );
  const job = await runAction(origin, trigger, { "cmd": COMMAND, "working-directory": "tests" });
  assertEquals([job.code, job.outputs.caught], [0, "1"], job.log);
  assertEquals(await origin.git("config", "-f", home, "--get-all", "safe.directory"), job.checkout);
});
