// Which packages' tests could notice a change to a package.
import { folderOf, inFolder } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Files } from "../../git/tree.ts";
import { isTestFile } from "./syntax/test_functions.ts";

/** `inModule` is the same without the module's name, and empty for the module's own folder. */
export async function importPathOf(
  file: string,
  files: Files,
): Promise<{ full: string; inModule: string }> {
  const module = nearestProject(file, files, ["go.mod"]) ?? "";
  const manifest = await files.text(inFolder(module, "go.mod")) ?? "";
  const inModule = folderOf(file).slice(module.length).replace(/^\//, "");
  const name = /^module\s+"?([^\s"]+)/m.exec(manifest)?.[1];
  return { full: [name, inModule].filter(Boolean).join("/"), inModule };
}

/** It goes by the quoted import paths in the text, so it may keep too many, but not too few. */
export async function testsAround(
  source: string,
  testFiles: string[],
  files: Files,
): Promise<string[]> {
  if (nearestProject(source, files, ["go.mod"]) === undefined) return testFiles;
  const paths = files.paths.filter((path) => path.endsWith(".go") && !/(^|\/)vendor\//.test(path));
  const texts = await Promise.all(paths.map((path) => files.text(path)));
  const importing = (name: string): string[] =>
    paths.filter((_, index) => texts[index]?.includes(`"${name}"`));

  // A test that starts a program may have built it from any package.
  const tested = new Set([source, ...importing("os/exec").filter(isTestFile)].map(folderOf));
  const affected = new Set([(await importPathOf(source, files)).full]);
  for (const name of affected) {
    for (const path of importing(name)) {
      tested.add(folderOf(path));
      if (!isTestFile(path)) affected.add((await importPathOf(path, files)).full);
    }
  }
  return testFiles.filter((path) => tested.has(folderOf(path)));
}
