// Finds the project that a file belongs to.
import { foldersAbove, inFolder } from "../base/paths.ts";
import type { Files } from "../git/tree.ts";

/** The nearest folder above a file that holds one of these manifests. */
export function nearestProject(
  file: string,
  files: Files,
  manifests: string[],
): string | undefined {
  return foldersAbove(file).find((folder) =>
    manifests.some((manifest) => files.has(inFolder(folder, manifest)))
  );
}
