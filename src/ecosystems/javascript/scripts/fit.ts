// How surely a script would run a test file, by its arguments and its configuration.
import { extname, relative } from "@std/path/posix";
import { globMatcher } from "../../../base/globs.ts";
import type { Files } from "../../../git/tree.ts";
import { descendants, field, nodesAround, parse } from "../../../syntax/tree.ts";
import { objectIn, readJson } from "../package_json.ts";
import { GRAMMARS } from "../syntax/grammars.ts";
import { keyOf, stringsIn } from "../syntax/literals.ts";
import { pathFrom } from "./calls.ts";

/** `named`: a pattern of the script's own matches. `likely`: only code that we do not run could tell. */
export type Fit = "named" | "default" | "likely" | "no";

/** What a configuration file spells out. */
export interface Settings {
  /** The strings in each setting. */
  values: Map<string, string[]>;
  /** It takes nothing from another file. */
  isComplete: boolean;
}

/** Of several conditions that must all hold. Undefined is one that the script does not make. */
export function fitOf(conditions: (boolean | undefined)[], { isComplete }: Settings): Fit {
  if (conditions.includes(false)) return "no";
  return !isComplete ? "likely" : conditions.includes(true) ? "named" : "default";
}

/** Whether a file is, or lies under, one of these paths or globs, which are given in `folder`. */
export async function isAmong(
  globs: string[] | undefined,
  folder: string,
  file: string,
): Promise<boolean | undefined> {
  if (!globs?.length) return undefined;
  const paths = globs.filter((glob) => !glob.startsWith("!")).map((glob) => pathFrom(folder, glob));
  return paths.includes("") || (await globMatcher(paths.map((path) => `/${path}`)))(file);
}

/** Whether one of these regular expressions finds something in a file's path. */
export function isFoundBy(patterns: string[] | undefined, file: string): boolean | undefined {
  if (!patterns?.length) return undefined;
  return patterns.some((pattern) => {
    try {
      return new RegExp(pattern.replace(/^\.\//, "/"), "i").test(`/${file}`);
    } catch {
      return false;
    }
  });
}

export function pathIn(folder: string, file: string): string {
  return relative(`/${folder}`, `/${file}`);
}

/** `key` is where the runner's settings stand in a file that holds others too. */
export async function settingsIn(
  files: Files,
  path: string | undefined,
  key: string,
): Promise<Settings> {
  if (path === undefined) return { values: new Map(), isComplete: true };
  const grammar = GRAMMARS[extname(path)];
  if (!grammar) {
    const json = await readJson(files, path);
    const own = Object.entries(path.endsWith("package.json") ? objectIn(json[key]) : json);
    const values = new Map(own.map(([name, value]) => [name, [value].flat().map(String)]));
    return { values, isComplete: /\.jsonc?$/.test(path) && !values.has("projects") };
  }
  const root = await parse(grammar, await files.text(path) ?? "");
  const pairs = descendants(root, "pair").filter((pair) =>
    nodesAround(pair.parent).every((outer) => outer.type !== "pair" || keyOf(outer) === key)
  );
  const values = new Map(pairs.map((pair) => [keyOf(pair)!, stringsIn(field(pair, "value")!)]));
  const borrows = descendants(root, "spread_element").length > 0 ||
    root.text.includes("mergeConfig");
  return { values, isComplete: !borrows && !values.has("projects") };
}
