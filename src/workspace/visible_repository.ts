// The `.git` that tests find in a workspace. It is theirs to damage: we never read it.
import { join } from "@std/path";
import { removeFolder } from "../base/folders.ts";
import { concatenate } from "../git/loose_objects.ts";
import { encodeRecords } from "../git/names.ts";
import { writeScratchRepository } from "../git/scratch_repository.ts";
import type { WorkspaceSource } from "./source.ts";

export interface CheckedOut {
  root: string;
  tree: string;
  index: string;
  /** Lines of a `packed-refs` file. */
  tags: string;
}

/** On every side, HEAD is the head's commit, with its history and tags, and nothing is modified. */
export async function writeVisibleRepository(
  source: WorkspaceSource,
  { root, tree, index, tags }: CheckedOut,
): Promise<void> {
  const { store, repository, change: { range: { commit } } } = source;
  const gitDir = join(root, ".git");
  const [replacement] = await Promise.all([replacementFor(source, tree), removeFolder(gitDir)]);
  writeScratchRepository(gitDir, store.borrowed, commit);
  Deno.writeFileSync(join(gitDir, "packed-refs"), encodeRecords(replacement + tags));
  Deno.copyFileSync(index, join(gitDir, "index"));
  // Git doubts entries as young as the index, and the copy must not hide that from it.
  const { mtime } = Deno.statSync(index);
  if (mtime) Deno.utimeSync(join(gitDir, "index"), mtime, mtime);
  if (repository.shallow) {
    Deno.copyFileSync(join(repository.commonDir, "shallow"), join(gitDir, "shallow"));
  }
}

/**
 * A replace ref gives the commit this tree and lets it keep its id. Otherwise `git describe
 * --dirty` would differ between the sides, and `git archive HEAD` would hand red the fix.
 */
async function replacementFor({ store, change }: WorkspaceSource, tree: string): Promise<string> {
  const { commit } = change.range;
  if (commit === undefined) return "";
  const original = await store.read(commit);
  const firstLine = new TextEncoder().encode(`tree ${tree}`);
  if (firstLine.every((byte, at) => original[at] === byte)) return "";
  const id = await store.write(
    "commit",
    concatenate([firstLine, original.subarray(firstLine.length)]),
  );
  return `${id} refs/replace/${commit}\n`;
}
