// Turns uncommitted work into a tree, with an index and an object folder of our own.
import { ifMissing, RedgreenError } from "../base/errors.ts";
import { type Git, nulTerminated } from "./git.ts";
import type { Repository } from "./repository.ts";
import type { Store } from "./store.ts";

/** Installed or compiled, never part of a change, even where nobody thought to ignore them. */
const LITTER = ["node_modules", ".venv", "/venv/", "__pycache__/", ".pytest_cache/", ".DS_Store"];

export async function snapshotIndex(repository: Repository, store: Store): Promise<string> {
  const git = await withPrivateIndex(repository, store);
  await refuseConflicts(git);
  return git.run(["write-tree", "--missing-ok"]);
}

/** `leaveOut` names untracked files that are no part of the change, such as our own reports. */
export async function snapshotWorkingTree(
  repository: Repository,
  store: Store,
  leaveOut: string[],
): Promise<string> {
  const git = await withPrivateIndex(repository, store);
  const excludes = LITTER.map((pattern) => `--exclude=${pattern}`);
  const [deleted, edited, untracked] = await Promise.all([
    // Unlike `ls-files`, this sees that a file is gone when a link has replaced its folder.
    git.records([
      "diff-files",
      "-z",
      "--name-only",
      "--diff-filter=D",
      "--ignore-submodules=dirty",
    ]),
    git.records(["ls-files", "-z", "--modified"]),
    git.records(["ls-files", "-z", "--others", "--exclude-standard", ...excludes]),
    refuseConflicts(git),
  ]);
  const update = async (flags: string[], paths: string[]): Promise<void> => {
    if (paths.length === 0) return;
    await git.run(["update-index", ...flags, "-z", "--stdin"], nulTerminated(paths));
  };
  // Git lists an untracked repository inside this one with a trailing slash.
  const added = untracked.filter((path) => !path.endsWith("/") && !leaveOut.includes(path));
  await update(["--force-remove"], deleted);
  await update(["--add", "--remove", "--replace"], [
    ...new Set(edited).difference(new Set(deleted)),
    ...added,
  ]);
  return git.run(["write-tree", "--missing-ok"]);
}

async function withPrivateIndex(repository: Repository, store: Store): Promise<Git> {
  const index = store.newIndexFile();
  const original = await Deno.stat(repository.indexFile).catch(ifMissing);
  if (original?.mtime) {
    await Deno.writeFile(index, await Deno.readFile(repository.indexFile));
    // Git doubts entries as young as the index. A younger copy would hide a same-second edit.
    await Deno.utime(index, original.mtime, original.mtime);
  }
  return store.writingHere(repository.git)
    .with({ GIT_INDEX_FILE: index }, ["core.splitIndex=false", "core.safecrlf=false"]);
}

async function refuseConflicts(git: Git): Promise<void> {
  if (await git.run(["ls-files", "--unmerged"]) === "") return;
  throw new RedgreenError(
    "Cannot judge an unresolved merge: resolve the conflicts and run git add, " +
      "or give it up with git merge --abort (or git rebase --abort).",
  );
}
