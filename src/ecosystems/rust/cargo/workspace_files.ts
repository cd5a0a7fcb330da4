// The files that the compiler will see, which a variant or `--setup` may have changed.
import { join } from "@std/path";
import type { Job } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";

export function filesOnDisk({ root, files, watched, targets }: Job): Files {
  return {
    paths: [...new Set([...files.paths, ...watched, ...targets.map(({ file }) => file)])],
    has(path) {
      try {
        return Deno.statSync(join(root, path)).isFile;
      } catch {
        return false;
      }
    },
    text: (path) => Deno.readTextFile(join(root, path)).catch(() => undefined),
  };
}

/** Without the fix, a file that it renamed is back at its old path, which is watched next to it. */
export function pathOnDisk(file: string, job: Job, disk: Files): string {
  const next = job.watched[job.watched.indexOf(file) + 1];
  const isRenamed = !disk.has(file) && job.watched.includes(file) && next !== undefined &&
    !job.files.has(next);
  return isRenamed ? next : file;
}
