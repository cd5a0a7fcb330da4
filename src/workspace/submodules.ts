// Puts each submodule's files where its commit is named, from the objects that the user has.
import { join } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { lookAt } from "../base/folders.ts";
import { quoteForShell } from "../base/shell.ts";
import { type Entry, isSubmodule, type Tree } from "../git/tree.ts";
import { FOLDER_MODE } from "../git/tree_format.ts";
import type { WorkspaceSource } from "./source.ts";

/** The same tree, with a folder in place of every submodule that the checkout has. */
export async function withSubmodules(source: WorkspaceSource, tree: Tree): Promise<Tree> {
  const { store, repository: { root, gitDir, commonDir } } = source;
  const unfetched = new Set<string>();
  // Each round brings the submodules of those before.
  while (true) {
    const links = [...tree.entries]
      .filter(([path, entry]) => isSubmodule(entry) && !unfetched.has(path));
    if (links.length === 0) return tree;
    await store.borrow([
      ...[gitDir, commonDir].flatMap((folder) => objectFoldersIn(join(folder, "modules"))),
      ...links.flatMap(([path]) => objectFoldersIn(join(root, path, ".git"))),
    ]);
    const folders = new Map<string, Entry>();
    for (const [path, link] of links) {
      const id = await filesOf(source, path, link);
      if (id) folders.set(path, { mode: FOLDER_MODE, id });
      else unfetched.add(path);
    }
    tree = await store.tree(await store.writeTree(tree.id, folders));
  }
}

/** The id of a submodule's tree. It may be missing only where it is so on both sides. */
async function filesOf(
  { store, change, warn }: WorkspaceSource,
  path: string,
  link: Entry,
): Promise<string | undefined> {
  const treeOf = (entry?: Entry): Promise<string | undefined> | undefined =>
    isSubmodule(entry) ? store.treeOf(entry.id).catch(() => undefined) : undefined;
  const id = await treeOf(link);
  if (id) return id;
  const changed = change.files.find((file) => file.path === path || file.basePath === path);
  if (await treeOf(changed?.base) || await treeOf(changed?.head)) {
    throw new RedgreenError(
      `Cannot find commit ${link.id.slice(0, 12)} of the submodule ${path}. ` +
        `Run: ${quoteForShell(["git", "-C", path, "fetch", "origin", link.id])}`,
    );
  }
  warn(
    `The submodule ${path} has not been fetched, so its folder was empty. ` +
      "If the tests need it, run: git submodule update --init --recursive",
  );
}

/** The object folders of the repositories at or under a folder, and of their own submodules. */
function objectFoldersIn(folder: string): string[] {
  if (!lookAt(folder)?.isDirectory) return [];
  if (lookAt(join(folder, "HEAD"))?.isFile) {
    return [join(folder, "objects"), ...objectFoldersIn(join(folder, "modules"))];
  }
  return [...Deno.readDirSync(folder)].flatMap(({ name }) => objectFoldersIn(join(folder, name)));
}
