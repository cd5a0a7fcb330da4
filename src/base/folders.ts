// Looks at, makes and removes files, whatever a test or a crash has left in their place.
import { join } from "@std/path";
import { ifMissing } from "./errors.ts";

/** Undefined where there is nothing. A link is described, not followed. */
export function lookAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    return ifMissing(error);
  }
}

/** What a path leads to, if that can be seen. */
export function followed(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** Unlike that of @std/fs, it does not throw where a file stands in place of a folder. */
export function exists(path: string): boolean {
  return followed(path) !== undefined;
}

export function isFile(path: string | undefined): path is string {
  return !!path && followed(path)?.isFile === true;
}

/** Afterwards `folder` is a real folder, not a link to one. */
export function ensureFolder(folder: string): void {
  const info = lookAt(folder);
  if (info?.isDirectory) return;
  if (info) Deno.removeSync(folder);
  Deno.mkdirSync(folder, { recursive: true });
}

/** Removes links, and never what they point to. */
export async function removeFolder(folder: string): Promise<void> {
  try {
    await Deno.remove(folder, { recursive: true }).catch(ifMissing);
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
    await makeRemovable(folder);
    await Deno.remove(folder, { recursive: true });
  }
}

/** Tests leave read-only folders behind, and so does Go's module cache. */
async function makeRemovable(folder: string): Promise<void> {
  if (!lookAt(folder)?.isDirectory) return;
  await Deno.chmod(folder, 0o700);
  for await (const { name, isDirectory } of Deno.readDir(folder)) {
    if (isDirectory) await makeRemovable(join(folder, name));
  }
}

/** The disk space that a folder takes, in bytes, as far as it can be read. */
export function sizeOf(folder: string): number {
  let bytes = 0;
  try {
    for (const { name, isDirectory, isFile } of Deno.readDirSync(folder)) {
      const path = join(folder, name);
      const info = isFile ? Deno.lstatSync(path) : undefined;
      if (isDirectory) bytes += sizeOf(path);
      else if (info) bytes += info.blocks ? info.blocks * 512 : info.size;
    }
  } catch {
    // Another run may be changing it. The next measurement will do.
  }
  return bytes;
}
