// In a JavaScript monorepo, tests load the packages beside their own through those packages' builds.
import { fileNameOf, folderOf, foldersAbove } from "../../base/paths.ts";
import type { ChangeOutline } from "../../syntax/conventions.ts";

interface Package {
  name: unknown;
  needs: string[];
}

/**
 * The folders of the packages that the changed ones depend on, and whose builds cannot hold the
 * fix: it is neither in them, nor in anything that they depend on and so might bundle.
 */
export async function packagesClearOfFix({ head, files }: ChangeOutline): Promise<Set<string>> {
  const manifests = head.paths.filter((path) => fileNameOf(path) === "package.json");
  if (manifests.length < 2) return new Set();
  const packages = new Map<string, Package>();
  for (const path of manifests) packages.set(folderOf(path), packageIn(await head.text(path)));
  const byName = new Map([...packages].map(([folder, { name }]) => [name, folder]));
  const ownersOf = (some: ChangeOutline["files"]): (string | undefined)[] =>
    some.map(({ path }) => foldersAbove(path).find((folder) => packages.has(folder)));
  const withDependencies = (start: (string | undefined)[]): Set<string> => {
    const reached = new Set(start.filter((folder) => folder !== undefined));
    for (const folder of reached) {
      for (const name of packages.get(folder)!.needs) reached.add(byName.get(name) ?? folder);
    }
    return reached;
  };
  const fixed = new Set(ownersOf(files.filter(({ holdsFix }) => holdsFix)));
  // Any package can be built from a file that belongs to none of them.
  if (fixed.has("") || fixed.has(undefined)) return new Set();
  return new Set(
    [...withDependencies(ownersOf(files))]
      .filter((folder) => folder !== "" && withDependencies([folder]).isDisjointFrom(fixed)),
  );
}

function packageIn(text = ""): Package {
  try {
    const { name, dependencies, devDependencies, peerDependencies } = JSON.parse(text.trim());
    return {
      name,
      needs: Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies }),
    };
  } catch {
    return { name: undefined, needs: [] };
  }
}
