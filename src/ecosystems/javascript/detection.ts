// Decides whether a runner that npm installs is the one for a test file.
import { extname } from "@std/path/posix";
import { foldersAbove, inFolder, isUnder } from "../../base/paths.ts";
import { commandLine } from "../../base/shell.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Detection } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import { descendants, LARGEST_PARSED_FILE, parse } from "../../syntax/tree.ts";
import { dependsOn } from "./package_json.ts";
import { packageAt } from "./scripts/packages.ts";
import { type Script, scriptFor, type Usage } from "./scripts/script.ts";
import { GRAMMARS } from "./syntax/grammars.ts";
import { textOf } from "./syntax/literals.ts";
import { specifiersIn } from "./syntax/modules.ts";

/** The signs of one runner. */
export interface Signs extends Usage {
  /** What a test file imports to use it. */
  modules: string[];
  /** The packages that bring it. */
  packages: string[];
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
    const { manifest } = await packageAt(files, folder);
    if (signs.packages.some((name) => dependsOn(manifest, name))) installed ??= folder;
    const isConfigured = signs.configs.some((name) => files.has(inFolder(folder, name))) ||
      (signs.key !== undefined && signs.key in manifest);
    if (isConfigured) configured ??= folder;
  }
  const script = await ownScript(signs, file, files);
  configured = script?.around.folder ?? configured;
  const profile = profileOf(script);
  const nearest = nearestProject(file, files, ["package.json"]);
  const project = configured ?? installed ?? nearest ?? "";
  if (await namesAny(file, files, signs.modules)) return { project, profile, confidence: 3 };
  if (configured === undefined && installed === undefined) return { project, confidence: 0 };
  // A package's own runner goes before one that is set up further out.
  const isNearest = configured !== undefined && configured.length >= (nearest ?? "").length;
  return { project, profile, confidence: isNearest && !script?.isStandIn ? 2 : 1 };
}

export function profileOf(script: Script | undefined): string | undefined {
  return script && commandLine([script.name, ...script.args, ...script.isStandIn ? ["*"] : []]);
}

/** A script above the package that installs the runner only hands over to that package. */
export async function ownScript(
  signs: Signs,
  file: string,
  files: Files,
): Promise<Script | undefined> {
  const script = await scriptFor(signs, file, files);
  if (!script) return undefined;
  const installers: string[] = [];
  for (const folder of foldersAbove(file)) {
    const { manifest } = await packageAt(files, folder);
    if (signs.packages.some((name) => dependsOn(manifest, name))) installers.push(folder);
  }
  const isInReach = installers.some((folder) => isUnder(folder, script.around.folder));
  return isInReach || installers.length === 0 ? script : undefined;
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
