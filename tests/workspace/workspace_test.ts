import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { reverting, writeVariant } from "../../src/engine/variant.ts";
import { diffTexts, diffTrees } from "../../src/git/diff.ts";
import type { Store } from "../../src/git/store.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { finish, Project } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { openStages } from "../support/stages.ts";
import { testWith } from "../support/toolchains.ts";
import { assertCaught, BUG, fixTestedBy } from "./shell_project.ts";
import * as fc from "fast-check";

const test = testWith("sh");
const SEED = 20_260_101;

function stagesIn(project: Project, copy: string[] = []) {
  return openStages({ repo: project.root, copy });
}

async function sourceIn({ storage, context: { options }, readChange }) {
  return { ...storage, options, warn() {}, change: await readChange() };
}

/** Few names, so that files, folders and links keep taking each other's places. */
const files = fc.array(
  fc.record({
    path: fc.array(fc.constantFrom("a", "a.b", "a0", "é"), { minLength: 1, maxLength: 3 })
      .map((names) => names.join("/")),
    mode: fc.constantFrom("100644", "100644", "100755", "120000"),
    text: fc.constantFrom("a", "..", "x\n", "y\n", "x\r\n"),
  }),
  { maxLength: 8 },
).chain((list) =>
  fc.constantFrom([], [], [{ path: ".gitattributes", mode: "100644", text: "* eol=crlf\n" }])
    .map((attributes) => [...list, ...attributes])
);

type Files = { path: string; mode: string; text: string }[];

/** Made by git itself, where a later file displaces whatever is in its way. */
async function treeOf(store: Store, list: Files): Promise<string> {
  const git = store.git.with({ GIT_INDEX_FILE: store.newIndexFile() });
  let records = "";
  for (const { path, mode, text } of list) {
    records += `${mode} ${await store.writeBlob(new TextEncoder().encode(text))}\t${path}\0`;
  }
  await git.run(["update-index", "--replace", "-z", "--index-info"], records);
  return git.run(["write-tree"]);
}

Deno.test("undoing every file of a change gives the base, and undoing none the head", async () => {
  await using project = await Project.create();
  await using stages = await stagesIn(project);
  const { store } = stages.storage;
  const property = fc.asyncProperty(files, files, async (before, after) => {
    const [base, head] = await Promise.all([treeOf(store, before), treeOf(store, after)]);
    const [tree, diffs] = await Promise.all([store.tree(head), diffTrees(store, base, head)]);
    assertEquals(await writeVariant(store, tree, { name: "red", edits: reverting(diffs) }), base);
    assertEquals(await writeVariant(store, tree, { name: "green", edits: [] }), head);
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

Deno.test("undoing every hunk of a text, in any encoding of lines, gives the base", async () => {
  await using project = await Project.create();
  await using stages = await stagesIn(project);
  const pieces = [
    "a\n",
    "b\n",
    "\n",
    "a\r\n",
    "\r",
    "é",
    "\ufeff",
    "\0",
    "@@ -1 +1 @@\n",
    "\u2028",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""));
  const linesOf = (whole: string) => whole.split(/(?<=\n)/);
  const property = fc.asyncProperty(text, text, async (before, after) => {
    const lines = linesOf(after);
    for (const { base, head } of (await diffTexts(stages.storage.store, before, after)).reverse()) {
      lines.splice(
        head.start,
        head.end - head.start,
        ...linesOf(before).slice(base.start, base.end),
      );
    }
    assertEquals(lines.join(""), before);
  });
  await fc.assert(property, { seed: SEED, numRuns: 100 });
});

const DAMAGE = [
  "true",
  'find . -name .git -prune -o -type f -print | while read -r f; do echo z > "$f"; done',
  "rm -rf a é; mkdir -p a/new é; touch a/new/file",
  "rm -rf a0; ln -s ../../../outside a0",
  "find . -type f -exec chmod +x {} +",
  "echo '* ident eol=crlf' > extra; mv extra .gitattributes; echo '*' > .gitignore",
  "touch new; git add -A; git config core.bare true; touch .git/index.lock",
  "rm -rf .git",
  "git init -q nested",
  "mkdir locked; touch locked/file; chmod 0 locked",
  'rm -rf "$PWD"',
  'here=$PWD; cd ..; rm -rf "$here"; ln -s ../../outside "$here"',
  "echo rubbish > ../../index",
  "touch ../../index.lock; rm -rf a",
  "echo z > ignored.bin",
];

test("a restored workspace equals a fresh one, whatever a test did to it", async () => {
  await using project = await Project.create({ ".gitignore": "*.bin" });
  await project.write({ "ignored.bin": new Uint8Array(300_000) });
  await using stages = await stagesIn(project, ["*.bin"]);
  const source = await sourceIn(stages);
  const { store, cache } = stages.storage;
  const outside = join(cache.folder, "outside");
  await Deno.mkdir(outside);
  await Deno.writeTextFile(join(outside, "a"), "mine");
  const untouched = await snapshotOf(outside);
  const contentsOf = async ({ root }: Workspace) =>
    Object.entries(await snapshotOf(root)).filter(([path]) => path !== ".git/index").sort();
  await using used = await Workspace.open(source, "used");
  let round = 0;
  const property = fc.asyncProperty(files, fc.boolean(), async (list, isSameTree) => {
    const tree = await treeOf(store, list);
    if (isSameTree) await used.restore(tree, []);
    else await used.restore(await treeOf(store, list.slice(1).reverse()), []);
    const damage = DAMAGE[round++ % DAMAGE.length]!;
    await finish(project.spawn(["sh", "-c", damage], { cwd: used.root }));
    await used.editedFiles().catch(() => {});
    await using fresh = await Workspace.open(source, `fresh-${round}`);
    await Promise.all([used.restore(tree, []), fresh.restore(tree, [])]);
    assertEquals(await contentsOf(used), await contentsOf(fresh), damage);
    assertEquals(await used.editedFiles(), []);
  });
  await fc.assert(property, { seed: SEED, numRuns: 2 * DAMAGE.length, endOnFailure: true });
  assertEquals(await snapshotOf(outside), untouched);
});

test("a test that wrecks its .git gets its verdict, and harms no other run", async () => {
  const wreck =
    "git -c user.name=t -c user.email=t@t commit -qm x --allow-empty; git gc -q --prune=now";
  await using project = await Project.create(BUG, fixTestedBy(wreck, "rm -rf .git"));
  await assertCaught(project, { repeat: 2 });
});

test("an edit that a test commits is still an edit of its inputs", async () => {
  await using project = await Project.create(BUG, fixTestedBy("echo 42 >> answer.txt; git add -A"));
  const { tests } = await project.check({ cmd: "sh {files}" });
  assertEquals(tests[0]!.verdict, "did-not-run");
});

Deno.test("a copy gets a later time when its original changes, and only then", async () => {
  await using project = await Project.create({ ".gitignore": "*.bin" });
  await project.write({ "a.bin": "old" });
  await using stages = await stagesIn(project, ["*.bin"]);
  await using workspace = await Workspace.open(await sourceIn(stages), "green");
  const timeAfterRestore = async () => {
    await workspace.restore(await stages.storage.store.emptyTree(), []);
    return Number((await Deno.stat(join(workspace.root, "a.bin"))).mtime);
  };
  const first = await timeAfterRestore();
  assertEquals(await timeAfterRestore(), first);
  await project.write({ "a.bin": "new" });
  await Deno.utime(project.path("a.bin"), 1000, 1000);
  assert(await timeAfterRestore() > first);
});
