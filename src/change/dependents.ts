// Finds the other packages of a workspace that depend on one, directly or not.
import { fileNameOf, folderOf, foldersAbove } from "../base/paths.ts";
import type { Change } from "./change.ts";

/**
 * Says of a file whether it lies in a package that depends on the one which holds `source`. Any
 * mention of a name in a manifest counts, as a package too many costs only time.
 */
export async function inDependentOf(
  { head, kinds }: Change,
  source: string,
): Promise<(path: string) => boolean> {
  const { manifests = [], packageNameIn } =
    kinds.conventions.find(({ code }) => code.includes(kinds.codeKindOf(source)!)) ?? {};
  const packages = new Map<string, string[]>();
  for (const path of head.paths) {
    if (!manifests.some((pattern) => pattern.test(fileNameOf(path)))) continue;
    const folder = folderOf(path);
    packages.set(folder, [...packages.get(folder) ?? [], await head.text(path) ?? ""]);
  }
  const packageOf = (path: string): string | undefined =>
    foldersAbove(path).find((folder) => packages.has(folder));

  const own = packageOf(source);
  const reached = new Set(own === undefined ? [] : [own]);
  for (const folder of reached) {
    const name = packages.get(folder)!.map((text) => packageNameIn?.(text, folder)).find(Boolean);
    if (!name) continue;
    const spellings = name.split(/[-_]/).map(RegExp.escape).join("[-_]");
    const mention = new RegExp(`(?<![\\w-])${spellings}(?![\\w-])`, "i");
    for (const [other, texts] of packages) {
      if (texts.some((text) => mention.test(text))) reached.add(other);
    }
  }
  return (path) => packageOf(path) !== own && reached.has(packageOf(path)!);
}
