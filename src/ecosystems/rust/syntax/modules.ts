// Finds a file's place in its crate, by following `mod` declarations up to the crate's root.
import { join } from "@std/path/posix";
import { fileNameOf, folderOf, foldersAbove, inFolder, isUnder } from "../../../base/paths.ts";
import type { Files } from "../../../git/tree.ts";
import { field, LARGEST_PARSED_FILE, type Node, parse } from "../../../syntax/tree.ts";
import { type Condition, conditionsIn } from "./conditions.ts";
import {
  attributeName,
  conditionsOf,
  conditionsOfItem,
  innerAttributes,
  type Item,
  itemsIn,
  macroArguments,
  macroCallIn,
  macroName,
  moduleBody,
  nameOf,
} from "./items.ts";
import { type Crate, type Package, packageOf } from "./packages.ts";
import { remembered } from "./remembered.ts";
import { itemsOfTokens, namesAfter, stringIn, tokensOf } from "./tokens.ts";

export interface Module {
  owner: Package;
  crate: Crate;
  /** From the crate's root: `["parser", "tests"]`. */
  path: string[];
  /** What must hold for it to be compiled. */
  conditions: Condition[];
}

/** A file that another file brings in. */
export interface Child {
  /** Where it may be. */
  files: string[];
  /** From the parent's module. `include!` adds no name. */
  path: string[];
  conditions: Condition[];
}

/** Reads a file's syntax tree, which is freed afterwards. */
export async function readSyntax<Answer>(
  text: string | undefined,
  read: (root: Node) => Answer | Promise<Answer>,
): Promise<Answer> {
  const root = await parse("rust", text && text.length <= LARGEST_PARSED_FILE ? text : "");
  return await read(root);
}

/** Undefined for a file that is part of no crate. */
export const moduleOf = remembered((path, files) => locate(path, files, []));

async function locate(path: string, files: Files, below: string[]): Promise<Module | undefined> {
  const owner = await packageOf(path, files);
  if (!owner || !files.has(path)) return undefined;
  const own = await ownConditions(path, files);
  const crate = owner.crates.find(({ root }) => root === path);
  if (crate) return { owner, crate, path: [], conditions: own };
  const mention = fileNameOf(path) === "mod.rs" ? fileNameOf(folderOf(path)) : moduleNameOf(path);
  for (const parent of possibleParents(path, owner, files)) {
    if (below.includes(parent) || !(await files.text(parent))?.includes(mention)) continue;
    const child = (await childrenOfFile(parent, files)).find(({ files }) => files.includes(path));
    const above = child && await locate(parent, files, [...below, path]);
    if (!child || !above) continue;
    const conditions = [...above.conditions, ...child.conditions, ...own];
    return { ...above, path: [...above.path, ...child.path], conditions };
  }
}

/** The usual places first. With `#[path]`, any file of the package can be the parent. */
function* possibleParents(path: string, owner: Package, files: Files): Generator<string> {
  const folders = foldersAbove(path).filter((folder) => isUnder(owner.folder, folder));
  const usual = folders.flatMap((folder) => [
    inFolder(folder, "mod.rs"),
    `${folder}.rs`,
    ...owner.crates.map(({ root }) => root).filter((root) => folderOf(root) === folder),
  ]);
  yield* usual.filter((other) => other !== path && files.has(other));
  yield* sourcesOf(owner, files).filter((other) => other !== path && !usual.includes(other));
}

export function sourcesOf({ folder }: Package, files: Files): string[] {
  return files.paths.filter((path) => path.endsWith(".rs") && isUnder(folder, path));
}

/** What a file's own `#![cfg(…)]` asks for. */
export const ownConditions = remembered(async (path, files): Promise<Condition[]> => {
  const text = await files.text(path);
  if (!text?.includes("#![cfg(")) return [];
  return readSyntax(text, (root) => conditionsOf(innerAttributes(root)));
});

export const childrenOfFile = remembered(async (path, files): Promise<Child[]> => {
  const isRoot = (await packageOf(path, files))?.crates.some(({ root }) => root === path);
  const folder = folderOf(path);
  const home = isRoot || fileNameOf(path) === "mod.rs"
    ? folder
    : inFolder(folder, moduleNameOf(path));
  const text = await files.text(path);
  return readSyntax(text, (root) => childrenIn(root, { folder, home, pathsFrom: folder }));
});

interface Folders {
  /** The folder of the file. */
  folder: string;
  /** Where `mod name;` looks. */
  home: string;
  /** Where `#[path]` starts. */
  pathsFrom: string;
}

function childrenIn(container: Node, folders: Folders): Child[] {
  return itemsIn(container).flatMap((item) => {
    const conditions = conditionsOfItem(item);
    return childrenOfItem(item, folders)
      .map((child) => ({ ...child, conditions: [...conditions, ...child.conditions] }));
  });
}

function childrenOfItem(item: Item, folders: Folders): Child[] {
  const call = macroCallIn(item);
  if (call) {
    const [first] = tokensOf(macroArguments(call));
    if (macroName(call) !== "include") return childrenInTokens(macroArguments(call), folders.home);
    return first
      ? [{ files: [join(folders.folder, stringIn(first))], path: [], conditions: [] }]
      : [];
  }
  if (item.node.type !== "mod_item") return [];
  const name = nameOf(item.node) ?? "";
  const attribute = item.attributes.find((each) => attributeName(each) === "path");
  const literal = field(attribute?.firstNamedChild, "value");
  const given = literal && join(folders.pathsFrom, stringIn(literal));
  const body = moduleBody(item);
  if (!body) {
    return [{
      files: given ? [given] : filesFor(name, folders.home),
      path: [name],
      conditions: [],
    }];
  }
  const home = given ?? inFolder(folders.home, withoutRawPrefix(name));
  return childrenIn(body, { ...folders, home, pathsFrom: home })
    .map((child) => ({ ...child, path: [name, ...child.path] }));
}

/** Macros such as `cfg_if!` wrap declarations. */
function childrenInTokens(tree: Node | undefined, home: string): Child[] {
  return itemsOfTokens(tokensOf(tree)).flatMap((tokens) => {
    const [name] = namesAfter(tokens, ["mod"]);
    const last = tokens.at(-1)!;
    if (name === undefined) return childrenInTokens(last, home);
    const conditions = conditionsInTokens(tokens);
    return last.type === ";" ? [{ files: filesFor(name, home), path: [name], conditions }] : [];
  });
}

/** What the `#[cfg(…)]` among some tokens ask for. */
export function conditionsInTokens(tokens: Node[]): Condition[] {
  return tokens.map(tokensOf).filter(([name]) => name?.text === "cfg")
    .flatMap(([, list]) => conditionsIn(list));
}

function filesFor(name: string, home: string): string[] {
  const stem = inFolder(home, withoutRawPrefix(name));
  return [`${stem}.rs`, `${stem}/mod.rs`];
}

function withoutRawPrefix(name: string): string {
  return name.replace(/^r#/, "");
}

function moduleNameOf(path: string): string {
  return fileNameOf(path).replace(/\.rs$/, "");
}
