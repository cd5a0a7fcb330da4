// Edits a tree by rewriting only the folders on the way to each edited file.
import { concatenate } from "./loose_objects.ts";
import { decodeRecords, encodeRecords } from "./names.ts";
import type { Objects } from "./objects.ts";
import type { Entry } from "./tree.ts";

export const FOLDER_MODE = "40000";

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

function parseTree(bytes: Uint8Array, idLength: number): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(0, start);
    const label = decodeRecords(bytes.subarray(start, end));
    const space = label.indexOf(" ");
    start = end + 1 + idLength;
    // Some old tools padded a folder's mode with a zero.
    const mode = label.slice(0, space).replace(/^0/, "");
    entries.set(label.slice(space + 1), { mode, id: bytes.subarray(end + 1, start).toHex() });
  }
  return entries;
}

function formatTree(entries: Map<string, Entry>): Uint8Array {
  // Git sorts by bytes, and a folder as if its name ended in a slash.
  const rows = [...entries].map(([name, { mode, id }]) => ({
    key: encodeRecords(mode === FOLDER_MODE ? `${name}/` : name).toHex(),
    parts: [encodeRecords(`${mode} ${name}\0`), Uint8Array.fromHex(id)],
  }));
  return concatenate(rows.sort((a, b) => a.key < b.key ? -1 : 1).flatMap(({ parts }) => parts));
}
