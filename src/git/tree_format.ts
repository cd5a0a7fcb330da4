// The bytes of a tree object: one folder's entries.
import { concatenate } from "./loose_objects.ts";
import { decodeRecords, encodeRecords } from "./names.ts";
import type { Entry } from "./tree.ts";

export const FOLDER_MODE = "40000";

export function parseTree(bytes: Uint8Array, idLength: number): Map<string, Entry> {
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

export function formatTree(entries: Iterable<[name: string, entry: Entry]>): Uint8Array {
  // Git sorts by bytes, and a folder as if its name ended in a slash.
  const rows = [...entries].map(([name, { mode, id }]) => ({
    key: encodeRecords(mode === FOLDER_MODE ? `${name}/` : name).toHex(),
    parts: [encodeRecords(`${mode} ${name}\0`), Uint8Array.fromHex(id)],
  }));
  return concatenate(rows.sort((a, b) => a.key < b.key ? -1 : 1).flatMap(({ parts }) => parts));
}
