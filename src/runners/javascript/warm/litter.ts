// Notices files that tests leave in a workspace which nobody restores between their runs.
import { join } from "@std/path";
import { lookAt } from "../../../workspace/folders.ts";
import type { WarmJob } from "../../warm.ts";

const VITE_CACHES = [".vite", ".vite-temp"];

/** Takes the workspace as it is now for clean, and gives a test of whether it still is. */
export function litterTest(job: WarmJob): () => boolean {
  const ours = new Set([
    ...VITE_CACHES.map((name) => join(job.root, job.project, "node_modules", name)),
    ...job.mutants.map(({ edit }) => join(job.root, edit.path)),
  ]);
  const survey = (): string | undefined => {
    try {
      return [...entriesIn(job.root, ours)].sort().join("\0");
    } catch {
      // A test can make a folder unreadable.
      return undefined;
    }
  };
  const clean = survey();
  return () => clean === undefined || survey() !== clean;
}

/** A folder's own time is left out, as a file that was made and removed again changes it. */
function* entriesIn(folder: string, leftOut: Set<string>): Generator<string> {
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    if (leftOut.has(path)) continue;
    const info = lookAt(path)!;
    if (info.isDirectory) yield* [`${path} ${info.mode}`, ...entriesIn(path, leftOut)];
    else {yield `${path} ${info.mode} ${info.size} ${info.mtime?.getTime()} ${info.ctime?.getTime()}`;}
  }
}
