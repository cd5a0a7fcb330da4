import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { RedgreenError, type Settings } from "../../main.ts";
import { finish, Project } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { openStages } from "../support/stages.ts";

async function named(project: Project, settings: Settings = {}) {
  await using stages = await openStages({ repo: project.root, cache: false, ...settings });
  const { range, files, warnings } = await stages.readChange();
  const paths = files.map(({ path }) => path).join(" ");
  return { base: range.base, paths, warnings: warnings.join() };
}

function refuses(project: Project, settings: Settings, words: string) {
  return assertRejects(() => named(project, settings), RedgreenError, words);
}

/** `topic` adds b and c to the first commit, and `main` has since added m. */
async function branched() {
  const project = await Project.create();
  const first = await project.commit({ "a.c": "a", ".gitignore": "ignored.c" });
  const main = await project.commit({ "m.c": "m" });
  await project.git("checkout", "-qb", "topic", first);
  const second = await project.commit({ "b.c": "b" });
  await project.commit({ "c.c": "c" });
  return { project, first, main, second };
}

Deno.test("every way to name a change gives its base and its files", async (t) => {
  const { project, first, main, second } = await branched();
  await using _ = project;
  const tip = await project.git("rev-parse", "HEAD");
  await project.git("tag", "-am", "Release", "v1", second);
  await project.write({ "staged.c": "s" });
  await project.git("add", "staged.c");
  await project.write({ "a.c": "edited", "b.c": null, "new.c": "n", "ignored.c": "i" });
  const before = await snapshotOf(project.root);
  const ways: [Settings, string | undefined, string][] = [
    [{ range: "main..topic" }, first, "b.c c.c"],
    [{ range: "main...topic" }, first, "b.c c.c"],
    [{ range: "main.." }, first, "b.c c.c"],
    [{ range: "..main" }, first, "m.c"],
    [{ range: "main..topic", exactBase: true }, main, "b.c c.c m.c"],
    [{ range: "HEAD" }, second, "c.c"],
    [{ range: "v1" }, first, "b.c"],
    [{ range: first }, undefined, ".gitignore a.c"],
    [{ base: "main", head: "topic~" }, first, "b.c"],
    [{ head: "topic" }, second, "c.c"],
    [{ base: "main" }, first, "a.c c.c new.c staged.c"],
    [{ staged: true }, tip, "staged.c"],
    [{ staged: true, base: "main" }, first, "b.c c.c staged.c"],
    [{}, tip, "a.c b.c new.c staged.c"],
  ];
  for (const [settings, base, paths] of ways) {
    await t.step(JSON.stringify(settings), async () => {
      const change = await named(project, settings);
      assertEquals([change.base, change.paths], [base, paths]);
      assertEquals(change.warnings.includes("Uncommitted"), settings.range === "main..");
    });
  }
  assertEquals(await snapshotOf(project.root), before);
});

Deno.test("with no name, it is the branch, or else the last commit", async () => {
  const { project, first, main } = await branched();
  await using _ = project;
  await project.write({ "notes.md": "Prose is no reason to skip the commit." });
  assertEquals((await named(project)).paths, "c.c");
  await project.git("update-ref", "refs/remotes/origin/trunk", main);
  await project.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  assertEquals(await named(project), { base: first, paths: "b.c c.c notes.md", warnings: "" });
  await project.git("update-ref", "-d", "refs/remotes/origin/trunk");
  assertEquals((await named(project)).paths, "c.c");
});

Deno.test("a merge, here found by its message, is judged against its first parent", async () => {
  const { project, main } = await branched();
  await using _ = project;
  await project.git("checkout", "-q", "main");
  await project.git("merge", "-qm", "Take in the topic", "topic");
  const { base, paths } = await named(project, { range: ":/Take in" });
  assertEquals([base, paths], [main, "b.c c.c"]);
});

Deno.test("before the first commit, all files are the change", async () => {
  await using project = await Project.create();
  assertEquals((await named(project)).paths, "");
  await project.write({ "a.c": "a", "b.c": "b", "later.c": "l", "node_modules/x.js": "" });
  await project.git("add", "a.c");
  await project.git("add", "--intent-to-add", "later.c");
  assertEquals((await named(project)).paths, "a.c b.c later.c");
  assertEquals((await named(project, { staged: true })).paths, "a.c");
});

Deno.test("a name that is no commit, or more than one, is refused", async () => {
  const { project, first } = await branched();
  await using _ = project;
  for (const name of ["mian", "HEAD:a.c", "HEAD~9", "^main", "", "--all", "--output=x", "a\nb"]) {
    await refuses(project, { base: name }, `Cannot find a commit named "${name}"`);
  }
  await project.git("tag", "topic", first);
  await refuses(project, { range: "main..topic" }, "refs/heads/topic or refs/tags/topic");
  assertEquals((await named(project, { range: "main..refs/heads/topic" })).paths, "b.c c.c");
});

Deno.test("unrelated histories are compared only with --exact-base", async () => {
  await using project = await Project.create({ "a.c": "a" });
  await project.git("checkout", "-q", "--orphan", "other");
  await project.commit({ "b.c": "b" });
  await refuses(project, { range: "main..other" }, "their histories are unrelated");
  assertEquals((await named(project, { range: "main..other", exactBase: true })).paths, "b.c");
});

Deno.test("a shallow clone without the base is told the command that mends it", async () => {
  const { project } = await branched();
  await using _ = project;
  const repo = join(project.folder, "shallow");
  await project.git("clone", "-q", "--depth=1", toFileUrl(project.root).href, repo);
  await refuses(project, { repo, range: "HEAD" }, "Run: git fetch --deepen=1");
  const { message } = await refuses(project, { repo, base: "origin/main" }, "Run: git fetch");
  const remedy = message.split("Run: git ")[1]!.replaceAll("'", "").split(" ");
  await project.git("-C", repo, ...remedy);
  assertEquals((await named(project, { repo, base: "origin/main" })).paths, "b.c c.c");
});

Deno.test("an unresolved merge is refused, unless commits are named", async () => {
  const { project } = await branched();
  await using _ = project;
  await project.commit({ "m.c": "clash" });
  await assertRejects(() => project.git("merge", "main"));
  await refuses(project, {}, "git merge --abort");
  await refuses(project, { staged: true }, "git merge --abort");
  assertEquals((await named(project, { range: "HEAD" })).paths, "m.c");
});

Deno.test("what is no checkout is refused", async () => {
  await using project = await Project.create({ "a.c": "a" });
  await refuses(project, { repo: project.folder }, "it is not in a git repository");
  await refuses(project, { repo: project.path("nowhere") }, "there is no such folder");
  await refuses(project, { repo: project.path("a.c") }, "there is no such folder");
  await refuses(project, { repo: project.path(".git") }, "a bare repository or a .git folder");
});

Deno.test("without git, or with another user's checkout, the command says what to do", async () => {
  await using project = await Project.create({ "a.c": "a" });
  const failsWith = async (env: Record<string, string>, words: string) => {
    const { code, stdout, stderr } = await finish(project.start([], { env }));
    assertEquals([code, stdout, stderr.trim().split("\n").length], [2, "", 1]);
    assertStringIncludes(stderr, words);
  };
  await failsWith({ PATH: project.folder }, "install git 2.30 or later");
  const noTrust = { GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: join(project.folder, "none") };
  await failsWith({ ...noTrust, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }, "--add safe.directory");
  assertEquals([...Deno.readDirSync(project.folder)].map(({ name }) => name), ["project"]);
});
