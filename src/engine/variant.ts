// A variant is the head plus edits: none (green), the fix undone (red), one hunk undone, a mutant.
import { editBytes, type TextEdit } from "../base/text_edit.ts";
import type { FileDiff } from "../git/diff.ts";
import type { Store } from "../git/store.ts";
import type { Entry, Tree } from "../git/tree.ts";

/** Puts another version of a file in place, or removes it where `entry` is null. */
export interface FileEdit {
  path: string;
  entry: Entry | null;
}

export type Edit = FileEdit | TextEdit;

export interface Variant {
  /** For progress and logs: "green", "red", "mutant-3". */
  name: string;
  /** Applied in order, each to the result of those before it. */
  edits: Edit[];
}

export const GREEN: Variant = { name: "green", edits: [] };

/** In no language can a file with this text be loaded. */
export const UNLOADABLE = "redgreen checks that the tests load this file ) ] } '\n";

/** The edits that put these files back as they were in the base. */
export function reverting(files: FileDiff[]): FileEdit[] {
  return [
    ...files.map(({ path }) => ({ path, entry: null })),
    ...files.flatMap(({ basePath, base }) => base ? [{ path: basePath, entry: base }] : []),
  ];
}

/** Stores a variant in git, and returns the id of its tree. */
export async function writeVariant(store: Store, head: Tree, { edits }: Variant): Promise<string> {
  const files = new Map<string, Entry | null>();
  for (const edit of edits) {
    const current = files.has(edit.path) ? files.get(edit.path) : head.entries.get(edit.path);
    files.set(edit.path, "entry" in edit ? edit.entry : await edited(store, head, current, edit));
  }
  return store.writeTree(head.id, files);
}

async function edited(
  store: Store,
  head: Tree,
  file: Entry | null | undefined,
  edit: TextEdit,
): Promise<Entry> {
  const bytes = file ? await store.read(file.id) : new Uint8Array();
  const content = editBytes(bytes, edit, head.encodingOf(edit.path, bytes));
  return { mode: file?.mode ?? "100644", id: await store.writeBlob(content) };
}
