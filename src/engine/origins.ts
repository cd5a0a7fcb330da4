// Tells from the files that a run loaded whether it had the workspace's version of the fix.
import { pathWithin } from "../base/paths.ts";
import type { CaseResult } from "../model/results.ts";
import { type Job, pathsOf } from "./runner.ts";

/** `isInstalledAs` recognises a file of the fix in an installed copy of its package. */
export function originsAmong(
  { checkout, fix, workspace: { root } }: Job,
  loaded: string[],
  isInstalledAs: (path: string, file: string) => boolean = () => false,
): Pick<CaseResult, "loadsFix" | "foreignCode"> {
  const files = pathsOf(fix);
  const own = new Set(loaded.map((path) => pathWithin(root, path)));
  const foreignCode = loaded.find((path) =>
    files.some((file) =>
      (pathWithin(root, path) === undefined && file === pathWithin(checkout, path)) ||
      (!own.has(file) && isInstalledAs(path, file))
    )
  );
  return { loadsFix: files.some((file) => own.has(file)) || undefined, foreignCode };
}
