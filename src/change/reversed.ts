// The change that would undo a change. Its green side is the base, and its red side is the new
// code under the base's tests, test support and runner settings.
import { reverting, type Variant, writeVariant } from "../engine/variant.ts";
import type { Change, ChangedFile } from "./change.ts";
import { changeOf } from "./file_roles.ts";
import { useOfBuildFile, useOfSettings } from "./use/shared_files.ts";

export async function reversedOf(change: Change): Promise<Change> {
  const { store, languages } = change;
  // What --keep names is the same in every run.
  const kept = change.files.filter(({ role }) => role === "kept").map(undone);
  const edits = new Map(reverting(kept).map(({ path, entry }) => [path, entry]));
  const head = edits.size === 0
    ? change.base
    : await store.tree(await store.writeTree(change.base.id, edits), languages.encodingOf);
  const reversed = changeOf({ ...change, base: change.head, head, selectors: [] }, change.roles);
  if (head === change.base) {
    reversed.sources = { base: change.sources.head, head: change.sources.base };
  }
  reversed.files = change.files.filter(({ role }) => role !== "kept").map(undone);
  for (const [index, file] of reversed.files.entries()) {
    if (file.redText === undefined) continue;
    const use = await useOfSettings(reversed, file) ?? await useOfBuildFile(reversed, file);
    // A new file that holds only settings for the tests goes with them.
    const role = use?.redText !== undefined ? "mixed" : file.holdsFix ? "fix" : "test";
    reversed.files[index] = { ...file, role, redText: use?.redText };
  }
  return reversed;
}

function undone(file: ChangedFile): ChangedFile {
  const status = file.status === "added"
    ? "deleted"
    : file.status === "deleted"
    ? "added"
    : file.status;
  return {
    ...file,
    path: file.basePath,
    basePath: file.path,
    base: file.head,
    head: file.base,
    status,
  };
}

/** A change whose head is one of this change's variants, and whose fix lies in these files. */
export async function changeAt(change: Change, variant: Variant, fix: string[]): Promise<Change> {
  const { store, languages } = change;
  const id = await writeVariant(store, change.head, variant);
  const head = id === change.head.id ? change.head : await store.tree(id, languages.encodingOf);
  const files = fix.map((path): ChangedFile => {
    const entry = head.entries.get(path);
    return {
      path,
      basePath: path,
      status: "modified",
      base: entry,
      head: entry,
      role: "fix",
      holdsFix: true,
      why: "",
    };
  });
  return { ...changeOf({ ...change, head }, change.roles), files };
}
