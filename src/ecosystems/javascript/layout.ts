// Where a repository has packages, and tracked files.
import { fileNameOf, folderOf, foldersAbove } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";

interface Layout {
  /** The folders that have a manifest. */
  packages: string[];
  /** Every folder that holds a tracked file. */
  folders: Set<string>;
}

const layouts = new WeakMap<Files, Layout>();

export function layoutOf(files: Files): Layout {
  const layout = layouts.get(files) ?? {
    packages: files.paths.filter((path) => /^(package\.json|deno\.jsonc?)$/.test(fileNameOf(path)))
      .map(folderOf),
    folders: new Set(
      [...new Set(files.paths.map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)),
    ),
  };
  layouts.set(files, layout);
  return layout;
}
