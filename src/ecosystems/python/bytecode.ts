// Python trusts a .pyc whose source has the same size and was written in the same second. Two
// variants of a file often are, so bytecode that is not younger than its source has to go.
import { join, SEPARATOR } from "@std/path";

/** `cache` mirrors the file system from `sources` down, as `sys.pycache_prefix` does. */
export function removeStaleBytecode(cache: string, sources: string = driveOf(cache)): void {
  if (changedAt(cache) === undefined) return;
  for (const { name, isDirectory } of Deno.readDirSync(cache)) {
    const path = join(cache, name);
    if (isDirectory) {
      removeStaleBytecode(path, join(sources, name));
      continue;
    }
    const source = join(sources, name.replace(/\.[a-z]+-?\d+.*\.pyc$/, ".py"));
    if ((changedAt(source) ?? Infinity) >= changedAt(path)!) Deno.removeSync(path);
  }
}

function driveOf(path: string): string {
  return path.slice(0, path.indexOf(SEPARATOR) + 1);
}

function changedAt(path: string): number | undefined {
  try {
    const { mtime, ctime } = Deno.statSync(path);
    return Math.max(Number(mtime), Number(ctime));
  } catch {
    return undefined;
  }
}
