// Repository paths start at the root and use "/"; the root itself is "".
import { isAbsolute, relative, SEPARATOR } from "@std/path";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function inFolder(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold a path, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder)];
}

/** A file system path as a repository path, or undefined if it lies outside `root`. */
export function pathWithin(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).replaceAll(SEPARATOR, "/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}

/** A file's name up to its first dot, by which code imports it: `_c` for `pkg/_c.abi3.so`. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\..*/s, "");
}
