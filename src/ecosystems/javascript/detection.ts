// Decides whether a runner that npm installs is the one for a test file.
import { extname } from "@std/path/posix";
import { foldersAbove, inFolder } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Detection } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import { descendants, LARGEST_PARSED_FILE, parse } from "../../syntax/tree.ts";
import { dependsOn, packageScript, readJson } from "./package_json.ts";
import { GRAMMARS } from "./syntax/grammars.ts";
import { textOf } from "./syntax/literals.ts";
import { specifiersIn } from "./syntax/modules.ts";

/** The signs of one runner. */
export interface Signs {
  /** What a test file imports to use it. */
  modules: string[];
  /** The packages that bring it. */
  packages: string[];
  /** Its configuration files. */
  configs: string[];
  /** Its key in package.json. */
  key?: string;
  /** The word that starts it in a script. */
  command: RegExp;
}

export function isScript(file: string): boolean {
  return extname(file) in GRAMMARS;
}

export function withExtensions(...stems: string[]): string[] {
  const extensions = [".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".json"];
  return stems.flatMap((stem) => extensions.map((extension) => stem + extension));
}

/** The folder that configures or starts the runner is the project, else the one that installs it. */
export async function detectBy(
  signs: Signs,
  file: string,
  files: Files,
): Promise<Detection | undefined> {
  if (!isScript(file)) return undefined;
  let configured: string | undefined;
  let installed: string | undefined;
  for (const folder of foldersAbove(file)) {
    const manifest = await readJson(files, inFolder(folder, "package.json"));
    const installs = signs.packages.some((name) => dependsOn(manifest, name));
    if (installs) installed ??= folder;
    // A script above the package that installs the runner only hands over to that package.
    const mayStart = installs || installed === undefined;
    const isConfigured = signs.configs.some((name) => files.has(inFolder(folder, name))) ||
      (signs.key !== undefined && signs.key in manifest) ||
      (mayStart && await packageScript(files, folder, signs.command) !== undefined);
    if (isConfigured) configured ??= folder;
  }
  const nearest = nearestProject(file, files, ["package.json"]);
  const project = configured ?? installed ?? nearest ?? "";
  if (await namesAny(file, files, signs.modules)) return { project, confidence: 3 };
  if (configured === undefined && installed === undefined) return { project, confidence: 0 };
  if (await namesAny(file, files, ["@playwright/test", "bun:test"])) return undefined;
  // A package's own runner goes before one that is set up further out.
  const isNearest = configured !== undefined && configured.length >= (nearest ?? "").length;
  return { project, confidence: isNearest ? 2 : 1 };
}

/** Whether a file imports one of these modules, or uses one of these members: `Deno.test`. */
export async function namesAny(file: string, files: Files, names: string[]): Promise<boolean> {
  const text = await files.text(file) ?? "";
  if (!names.some((name) => text.includes(name))) return false;
  if (text.length > LARGEST_PARSED_FILE) return true;
  const root = await parse(GRAMMARS[extname(file)]!, text);
  const members = names.some((name) => name.includes("."))
    ? descendants(root, "member_expression")
    : [];
  const named = [
    ...specifiersIn(root).map((node) => textOf(node).replace(/^(npm|jsr):|(?<=.)@[^/]*/g, "")),
    ...members.map((node) => node.text),
  ];
  return named.some((name) => names.includes(name));
}
