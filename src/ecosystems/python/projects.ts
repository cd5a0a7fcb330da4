// Where a Python project starts, and which of its folders are imported.
import { folderOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";
import { kinds } from "./conventions.ts";

const MANIFESTS = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "manage.py",
  "Pipfile",
  "requirements.txt",
  "tox.ini",
  "pytest.ini",
  "pytest.toml",
];

/** The nearest folder with a manifest, or else the root. A folder of tests is no project. */
export function projectOf(file: string, files: Files): string {
  return foldersAbove(file).find((folder) => {
    const manifests = kinds.isTestPath(inFolder(folder, "-")) ? MANIFESTS.slice(0, 2) : MANIFESTS;
    return !isPackage(folder, files) && manifests.some((name) => files.has(inFolder(folder, name)));
  }) ?? "";
}

function isPackage(folder: string, files: Files): boolean {
  return folder !== "" && files.has(inFolder(folder, "__init__.py"));
}

/** The folders that a project's modules are imported from, if it is installed. */
export function importRootsOf(project: string, files: Files): string[] {
  const source = inFolder(project, "src");
  return isPackage(source, files) ? [project] : [source, project];
}

/** What an installer would copy for a file: its outermost package, or itself as a module. */
export function topLevelOf(file: string, files: Files): string | undefined {
  let top = file;
  while (isPackage(folderOf(top), files)) top = folderOf(top);
  const isModule = importRootsOf(projectOf(file, files), files).includes(folderOf(file));
  return top !== file || isModule ? top : undefined;
}
