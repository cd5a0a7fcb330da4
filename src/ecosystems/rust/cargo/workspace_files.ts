// The files that the compiler will see, which a variant or `--setup` may have changed.
import { join } from "@std/path";
import { type Job, pathsOf } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";

export function filesOnDisk({ head, fix, targets, workspace: { root } }: Job): Files {
  return {
    paths: [...new Set([...head.paths, ...pathsOf(fix), ...targets.map(({ file }) => file)])],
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

/** Without the fix, a file that it renamed is back at its old path. */
export function pathOnDisk(file: string, job: Job, disk: Files): string {
  return disk.has(file) ? file : job.fix.find(({ path }) => path === file)?.basePath ?? file;
}
