// Keeps a copy of an installed folder equal to it, writing only what differs.
import { join } from "@std/path";
import { lookAt } from "../base/folders.ts";

/** Links keep their text, and files their time, by which a write to either side shows. */
export function refreshCopy(from: string, to: string): void {
  const [original, copy] = [Deno.lstatSync(from), lookAt(to)];
  if (copy && !isAlike(from, original, to, copy)) Deno.removeSync(to, { recursive: true });
  else if (copy && !copy.isDirectory) return;

  if (original.isSymlink) Deno.symlinkSync(Deno.readLinkSync(from), to, { type: "junction" });
  else if (original.isDirectory) refreshFolder(from, to);
  else if (original.isFile) {
    Deno.copyFileSync(from, to);
    Deno.utimeSync(to, original.mtime!, original.mtime!);
  }
}

function refreshFolder(from: string, to: string): void {
  Deno.mkdirSync(to, { recursive: true });
  const [wanted, present] = [namesIn(from), namesIn(to)];
  for (const name of present.difference(wanted)) {
    Deno.removeSync(join(to, name), { recursive: true });
  }
  for (const name of wanted) refreshCopy(join(from, name), join(to, name));
}

function namesIn(folder: string): Set<string> {
  return new Set([...Deno.readDirSync(folder)].map(({ name }) => name));
}

function isAlike(from: string, original: Deno.FileInfo, to: string, copy: Deno.FileInfo): boolean {
  if (original.isDirectory) return copy.isDirectory;
  if (original.isSymlink) {
    return copy.isSymlink && Deno.readLinkSync(from) === Deno.readLinkSync(to);
  }
  // Setting a file's time can round it.
  return copy.isFile && copy.size === original.size &&
    Math.abs(Number(copy.mtime) - Number(original.mtime)) <= 1;
}
