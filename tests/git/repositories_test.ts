import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { RedgreenError } from "../../main.ts";
import { quoteForShell } from "../../src/base/shell.ts";
import { finish, Project } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { testWith } from "../support/toolchains.ts";
import { assertCaught, BUG, CMD, fixTestedBy, REDGREEN } from "../workspace/shell_project.ts";

const test = testWith("sh");

async function shell(project: Project, script: string): Promise<void> {
  const { code, stderr } = await finish(project.spawn(["sh", "-ec", script]));
  assertEquals(code, 0, stderr);
}

/** Every file outside tests/ with its kind and checksum. */
const INVENTORY = `find . -name .git -prune -o -name tests -prune -o -type l -print \
  -o -type f -exec cksum {} + | LC_ALL=C sort; find . -name .git -prune -o -type f -perm -100 -print`;

test("red is exactly the base and green the head, whatever kind of file changed", async () => {
  const odd = ["a b.c", 'it\'s "q".c', "é.c", "-rf.c", "new\nline.c", "$(x)*.c", ":(top).c"];
  await using project = await Project.create({
    ...Object.fromEntries(odd.map((name) => [name, "old"])),
    "old name.c": "the same lines\n".repeat(9),
    "gone.c": "gone",
    "run.c": "mode",
    "image.png": new Uint8Array([0, 1, 255]),
    "latin1.c": new Uint8Array([0xe9, 13, 10]),
    "bom.c": "\ufeffold\r\n",
    "becomes-folder": "file",
    "becomes-file/a.c": "folder",
    "becomes-link/a.c": "linked",
  });
  const inventory = async () => (await finish(project.spawn(["sh", "-c", INVENTORY]))).stdout;
  // Only Linux takes a name that is not UTF-8.
  const bytesName = Deno.build.os === "linux" ? `"$(printf 'caf\\351.c')"` : "cafe.c";
  await shell(project, `echo old > ${bytesName}`);
  await project.commit();
  const base = await inventory();
  await shell(
    project,
    `mv 'old name.c' 'new name.c'; rm -r gone.c becomes-f*; chmod +x run.c; echo new > ${bytesName}
    mv becomes-link moved; ln -s moved becomes-link`,
  );
  await project.write({
    ...Object.fromEntries(odd.map((name) => [name, "new"])),
    "image.png": new Uint8Array([0, 2, 255]),
    "latin1.c": new Uint8Array([0xe8, 13, 10]),
    "bom.c": "\ufeffnew\r\n",
    "becomes-folder/a.c": "folder now",
    "becomes-file": "file now",
    "tests/a_test.sh": `(${INVENTORY}) >> "$1"`,
  });
  const head = await inventory();
  for (const name of ["uncommitted", "committed"]) {
    const seen = join(project.folder, name);
    const before = await inventory();
    await project.check({ cmd: `${CMD} '${seen}'` });
    assertEquals(await Deno.readTextFile(seen), head + base);
    assertEquals(await inventory(), before);
    await project.commit();
  }
});

test("line endings follow the attributes, and not autocrlf", async () => {
  await using project = await Project.create({ ...BUG, "legacy.txt": "a\r\nb\n", "w.bat": "a\n" });
  await project.write({ ".gitattributes": "*.txt text\n*.bat eol=crlf\n" });
  await project.git("add", ".gitattributes");
  await project.git("commit", "-qm", "Leave legacy.txt as it was committed");
  await project.git("config", "core.autocrlf", "true");
  await project.git("config", "core.safecrlf", "true");
  await project.git("update-index", "--assume-unchanged", "legacy.txt");
  const sizes = "test $(wc -c < w.bat) = 3; test $(wc -c < answer.txt) = 3";
  const withCrlf = Object.entries(fixTestedBy(sizes))
    .map(([path, text]) => [path, String(text).replaceAll("\n", "\r\n")]);
  await project.write(Object.fromEntries(withCrlf));
  await assertCaught(project);
});

test("diff settings, hooks and a monitor change nothing, and are never run", async () => {
  await using project = await Project.create({ ...BUG, ".gitattributes": "* diff=odd\n" });
  const trap = join(project.folder, "trap");
  const script = `#!/bin/sh\necho "$0" >> '${project.folder}/sprung'\nexit 1\n`;
  await Deno.writeTextFile(trap, script, { mode: 0o755 });
  await project.git("update-index", "--split-index", "--untracked-cache");
  await project.write(fixTestedBy());
  await Deno.mkdir(project.path(".git", "hooks"), { recursive: true });
  for (const hook of ["post-checkout", "post-index-change", "reference-transaction"]) {
    await Deno.symlink(trap, project.path(".git", "hooks", hook));
  }
  const settings = `[diff]\nexternal = ${trap}\nnoprefix\nrelative\nrenames = copies\ncontext = 9
    [diff "odd"]\ntextconv = ${trap}\n[color]\nui = always\n[status]\nshowUntrackedFiles = no
    [core]\nfsmonitor = ${trap}\npager = ${trap}\nsplitIndex\nquotePath\nabbrev = 4\n`;
  await Deno.writeTextFile(project.path(".git", "config"), settings, { append: true });
  await assertCaught(project, { repo: project.path("tests") });
});

test("a sparse checkout is tested whole", async () => {
  await using project = await Project.create({ ...BUG, "far/data.txt": "x" });
  await project.git("sparse-checkout", "init", "--cone");
  await project.git("sparse-checkout", "set", "tests");
  await project.git("config", "index.sparse", "true");
  await project.git("sparse-checkout", "reapply");
  await project.write(fixTestedBy("test -f far/data.txt"));
  assertEquals((await assertCaught(project)).change!.files.length, 2);
});

test("a linked worktree with an odd path has its own head and index", async () => {
  await using project = await Project.create(BUG);
  const repo = join(project.folder, "it's a\nwörk: tree");
  await project.git("worktree", "add", "-q", "--detach", repo);
  for (const [path, text] of Object.entries(fixTestedBy())) {
    await project.write({ [join("..", "it's a\nwörk: tree", path)]: text });
  }
  await project.git("-C", repo, "add", "-A");
  await assertCaught(project, { repo, staged: true });
});

test("a SHA-256 repository with an odd path works", async () => {
  await using project = await Project.create();
  await project.write({ ".git": null });
  await project.git("init", "-q", "--object-format=sha256");
  await project.commit(BUG);
  await project.write(fixTestedBy("git log"));
  const repo = join(project.folder, '"a:b\n#c');
  await Deno.rename(project.root, repo);
  await assertCaught(project, { repo });
});

test("a read-only checkout works", async () => {
  await using project = await Project.create({ ...BUG, ".gitignore": "gen.py", "a.py": "gen" });
  await project.write({ ...fixTestedBy("echo >> gen.py"), "gen.py": "" });
  await shell(project, "chmod -R a-w .");
  await assertCaught(project);
});

test("a partial clone gets the files that it lacks, and stays as it is", async (t) => {
  await using project = await Project.create({ ...BUG, "gone/a.txt": "x" }, {
    ...fixTestedBy(),
    gone: null,
  });
  await project.git("config", "uploadpack.allowFilter", "true");
  await project.git("config", "uploadpack.allowAnySHA1InWant", "true");
  for (const filter of ["blob:none", "tree:0"]) {
    await t.step(filter, async () => {
      const repo = join(project.folder, filter.replace(":", "-"));
      await project.git("clone", "-q", `--filter=${filter}`, toFileUrl(project.root).href, repo);
      await assertCaught(project, { repo, range: "HEAD" });
      await project.git("-C", repo, "remote", "set-url", "origin", join(project.folder, "none"));
      const check = () => project.check({ repo, range: "HEAD", cmd: CMD });
      await assertRejects(check, RedgreenError, "this partial clone lacks");
    });
  }
});

test("git in a test sees the same tags and a clean checkout on both sides", async () => {
  await using project = await Project.create(
    { "first.txt": "" },
    BUG,
    fixTestedBy(
      'test "$(git describe --dirty)" = v1.0; test -z "$(git status --porcelain)"',
      "git show HEAD:answer.txt | cmp - answer.txt; git log > /dev/null",
    ),
  );
  await project.git("tag", "-am", "Release", "v1.0");
  const repo = join(project.folder, "shallow");
  await project.git("clone", "-q", "--depth=2", toFileUrl(project.root).href, repo);
  await assertCaught(project, { repo, range: "HEAD" });
});

test("in a pre-commit hook, --staged judges what is being committed", async () => {
  await using project = await Project.create({ ...BUG, "tests/a_test.sh": "" });
  await project.write(fixTestedBy("git add -A"));
  const command = quoteForShell([...REDGREEN, "--staged", "--no-cache", "--cmd", CMD]);
  const home = quoteForShell([Deno.env.get("HOME")!]);
  await Deno.mkdir(project.path(".git", "hooks"), { recursive: true });
  const hook = `#!/bin/sh\nHOME=${home} ${command} > ../report\n`;
  await Deno.writeTextFile(project.path(".git", "hooks", "pre-commit"), hook, { mode: 0o755 });
  await project.git("commit", "-qam", "Fix");
  assertStringIncludes(await Deno.readTextFile(join(project.folder, "report")), "caught");
  assertEquals(await project.git("status", "--porcelain"), "");
});

test("a link in the repository is never written through", async () => {
  await using project = await Project.create({ ...BUG, "data/a.txt": "old", "b.txt": "old" });
  const outside = join(project.folder, "outside");
  await project.write({ "../outside/a.txt": "mine", data: null, "b.txt": null });
  await Deno.symlink(outside, project.path("data"));
  await Deno.symlink(join(outside, "a.txt"), project.path("b.txt"));
  await project.commit(fixTestedBy());
  const before = await snapshotOf(outside);
  await assertCaught(project, { hunks: true, repeat: 2 });
  assertEquals(await snapshotOf(outside), before);
});
