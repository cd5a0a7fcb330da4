// Tests can load a package, their own or one beside it, through its git-ignored build.
import { foldersAbove } from "../../base/paths.ts";
import type { ChangeOutline } from "../../syntax/conventions.ts";
import { type Package, packagesIn, withDependencies } from "./scripts/packages.ts";

/**
 * The folders of the packages that the changed ones depend on, and whose builds cannot hold the
 * fix: it is neither in them, nor in anything that they depend on and so might bundle.
 */
export async function packagesClearOfFix({ head, files }: ChangeOutline): Promise<Set<string>> {
  const all = await packagesIn(head);
  if (all.length < 2) return new Set();
  const fixed = files.filter(({ holdsFix }) => holdsFix).map(({ path }) => ownerOf(path, all));
  // Any package can be built from a file that belongs to none of them.
  if (fixed.some((owner) => !owner?.folder)) return new Set();
  const changed = files.flatMap(({ path }) => ownerOf(path, all) ?? []);
  const clear = withDependencies(changed, all).filter((each) =>
    each.folder !== "" && !withDependencies([each], all).some((needed) => fixed.includes(needed))
  );
  return new Set(clear.map(({ folder }) => folder));
}

export function ownerOf(path: string, all: Package[]): Package | undefined {
  return foldersAbove(path).flatMap((folder) =>
    all.find((each) => each.folder === folder) ?? []
  )[0];
}
