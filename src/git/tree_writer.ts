// Edits a tree by rewriting only the folders on the way to each edited file.
import type { Objects } from "./objects.ts";
import type { Entry } from "./tree.ts";
import { FOLDER_MODE, formatTree, parseTree } from "./tree_format.ts";

type Edits = [path: string, entry: Entry | null][];

/** The id of the edited tree, or undefined where nothing is left in it. */
export async function editTree(
  store: Objects,
  id: string | undefined,
  edits: Edits,
): Promise<string | undefined> {
  const entries = id ? parseTree(await store.read(id), id.length / 2) : new Map<string, Entry>();
  for (const [name, group] of Map.groupBy(edits, ([path]) => path.split("/", 1)[0]!)) {
    const own = group.find(([path]) => path === name)?.[1];
    const below: Edits = group.filter(([path]) => path !== name)
      .map(([path, entry]) => [path.slice(name.length + 1), entry]);
    const before = entries.get(name);
    const folder = before?.mode === FOLDER_MODE ? before.id : undefined;
    // A file can take the place of a folder, and a folder that of a file.
    const inner = own || below.length === 0 ? folder : await editTree(store, folder, below);
    const untouched = own === undefined && !folder ? before : undefined;
    const after = own ?? (inner ? { mode: FOLDER_MODE, id: inner } : untouched);
    if (after) entries.set(name, after);
    else entries.delete(name);
  }
  return entries.size === 0 ? undefined : await store.write("tree", formatTree(entries));
}
