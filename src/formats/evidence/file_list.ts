// A list of files as `git ls-tree -r` writes it and `git update-index --index-info` reads it.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { decodeRecords } from "../../git/names.ts";
import type { Entry } from "../../git/tree.ts";
import { FOLDER_MODE, formatTree } from "../../git/tree_format.ts";

/** By path as git quotes it: that is ASCII, and keeps names that are not UTF-8. */
export type FileList = Map<string, Entry>;

const REMOVED = "000000";
const SUBMODULE = "160000";

/** Reads a list on top of another. Mode 000000 takes a file out. */
export function parseList(text: string, under: FileList = new Map()): FileList {
  const files = new Map(under);
  for (const line of text.split("\n").filter(Boolean)) {
    const [, mode, id, path] = /^(\d{6}) (?:\w+ )?((?:[0-9a-f]{2})+)\t(.+)$/.exec(line) ?? [];
    if (!mode || !id || !path) throw new SyntaxError(`"${line}" names no file`);
    if (mode === REMOVED) files.delete(path);
    else files.set(path, { mode, id });
  }
  return files;
}

/** Turns the output of `git diff-tree -r` into a list that is to be read on top of the older tree's. */
export function listOfDifferences(rawDiff: string): string {
  return rawDiff.replace(/^:\d+ (\d+) \w+ (\w+) \w\t/gm, "$1 $2\t");
}

/** The files whose content the base does not have at that path. A submodule has none. */
export function differingFrom(base: FileList, files: FileList): [string, Entry][] {
  return [...files].filter(([path, { mode, id }]) =>
    mode !== SUBMODULE && mode !== REMOVED && base.get(path)?.id !== id
  );
}

/** Git's id for an object, by the same hash function as the id `like`. */
export function objectId(type: "blob" | "tree", content: Uint8Array, like: string): string {
  return createHash(like.length === 64 ? "sha256" : "sha1")
    .update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** The id that `git write-tree` would give these files. */
export function treeId(files: FileList, like: string): string {
  return folderId([...files].map(([path, entry]) => [unquote(path), entry]), like);
}

function folderId(files: [string, Entry][], like: string): string {
  const byName = Map.groupBy(files, ([path]) => path.slice(0, path.indexOf("/") + 1) || path);
  const entries = [...byName].map(([name, inside]): [string, Entry] => {
    const within = inside.map(([path, entry]): [string, Entry] => [path.slice(name.length), entry]);
    const entry = name.endsWith("/")
      ? { mode: FOLDER_MODE, id: folderId(within, like) }
      : inside[0]![1];
    return [decodeRecords(Buffer.from(name.replace(/\/$/, ""), "latin1")), entry];
  });
  return objectId("tree", formatTree(entries), like);
}

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
};

/** One character for each byte of the path. */
function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(
    /\\([0-7]{3}|.)/g,
    (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : ESCAPES[code] ?? code,
  );
}
