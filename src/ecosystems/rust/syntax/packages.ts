// What a Cargo.toml says of its package: the crates, and the features.
import { join } from "@std/path/posix";
import { folderOf, foldersAbove, inFolder, isUnder } from "../../../base/paths.ts";
import type { Files } from "../../../git/tree.ts";
import { remembered } from "./remembered.ts";

export interface Package {
  name: string;
  folder: string;
  /** In its folder, Cargo would pick other members of the workspace unless told otherwise. */
  hasDefaultMembers: boolean;
  /** The library comes first. */
  crates: Crate[];
  /** What each feature turns on. Optional dependencies are features too. */
  features: Record<string, string[]>;
}

export interface Crate {
  kind: "lib" | "bin" | "test" | "example" | "bench";
  name: string;
  /** The file that the compiler starts from. */
  root: string;
  requiredFeatures: string[];
  /** False where it has a `main` of its own in place of the standard test harness. */
  harness: boolean;
  /** A bare `cargo test` runs it. */
  isTested: boolean;
  hasDoctests: boolean;
  isMacro: boolean;
}

interface CrateTable {
  name?: string;
  path?: string;
  harness?: boolean;
  test?: boolean;
  doctest?: boolean;
  "proc-macro"?: boolean;
  "crate-type"?: string[];
  "required-features"?: string[];
}

type Manifest = {
  package?: { name?: string; workspace?: string } & Record<`auto${string}`, boolean>;
  workspace?: { exclude?: string[]; "default-members"?: string[] };
  lib?: CrateTable;
  features?: Record<string, string[]>;
  dependencies?: Record<string, { optional?: boolean }>;
} & Partial<Record<Exclude<Crate["kind"], "lib">, CrateTable[]>>;

const FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" } as const;

const manifestIn = remembered(async (folder, files): Promise<Manifest | undefined> => {
  const text = await files.text(inFolder(folder, "Cargo.toml"));
  if (text === undefined) return undefined;
  const { parse } = await import("smol-toml");
  try {
    return parse(text.replace(/^\uFEFF/, "")) as Manifest;
  } catch {
    // Cargo will say what is wrong with it.
    return { package: {} };
  }
});

/** The package in this very folder. */
export const packageIn = remembered(async (folder, files): Promise<Package | undefined> => {
  const manifest = await manifestIn(folder, files);
  if (!manifest?.package) return undefined;
  const optional = Object.entries(manifest.dependencies ?? {})
    .filter(([, dependency]) => dependency.optional).map(([name]) => [name, []]);
  const features = { ...Object.fromEntries(optional), ...manifest.features };
  const hasDefaultMembers = manifest.workspace?.["default-members"] !== undefined;
  const name = manifest.package.name ?? "";
  return { name, folder, hasDefaultMembers, crates: cratesOf(manifest, folder, files), features };
});

/** The nearest package above a file. */
export async function packageOf(path: string, files: Files): Promise<Package | undefined> {
  for (const folder of foldersAbove(path)) {
    const found = files.has(inFolder(folder, "Cargo.toml")) && await packageIn(folder, files);
    if (found) return found;
  }
}

/** The folder of a package's workspace, which the compiler's paths start from. */
export async function workspaceOf(folder: string, files: Files): Promise<string> {
  const named = (await manifestIn(folder, files))?.package?.workspace;
  if (named !== undefined) return folderOf(join(folder, named, "Cargo.toml"));
  for (const above of foldersAbove(inFolder(folder, "Cargo.toml"))) {
    const workspace = (await manifestIn(above, files))?.workspace;
    const excluded = listed(workspace?.exclude).map((path) => folderOf(join(above, path, "_")));
    if (workspace && !excluded.some((path) => isUnder(path, folder))) return above;
  }
  return folder;
}

function cratesOf(manifest: Manifest, folder: string, files: Files): Crate[] {
  const packageName = manifest.package?.name ?? "";
  const crate = (kind: Crate["kind"], table: CrateTable, root: string): Crate => ({
    kind,
    name: table.name ?? packageName,
    root: typeof table.path === "string" ? join(folder, table.path.replaceAll("\\", "/")) : root,
    requiredFeatures: listed(table["required-features"]),
    harness: table.harness !== false,
    isTested: table.test ?? (kind !== "example" && kind !== "bench"),
    isMacro: table["proc-macro"] === true,
    hasDoctests: kind === "lib" && table.doctest !== false &&
      (table["crate-type"] === undefined ||
        listed(table["crate-type"]).some((type) => /^(r?lib|proc-macro)$/.test(type))),
  });
  const crates = [crate("lib", manifest.lib ?? {}, inFolder(folder, "src/lib.rs"))];
  for (const kind of ["bin", "test", "example", "bench"] as const) {
    const found = rootsByName(inFolder(folder, FOLDERS[kind]), files);
    const main = inFolder(folder, "src/main.rs");
    if (kind === "bin" && files.has(main)) found.set(packageName, main);
    const named = listed(manifest[kind])
      .map((table) => crate(kind, table, found.get(table.name ?? "") ?? ""));
    crates.push(...named);
    const discovery = kind === "bench" ? "autobenches" : `auto${kind}s` as const;
    if (manifest.package?.[discovery] === false) continue;
    for (const [name, root] of found) {
      const isNamed = named.some((other) => other.name === name || other.root === root);
      if (!isNamed) crates.push(crate(kind, { name }, root));
    }
  }
  return crates.filter(({ root }) => files.has(root));
}

/** The crates that Cargo finds by itself in a folder: `name.rs` and `name/main.rs`. */
function rootsByName(folder: string, files: Files): Map<string, string> {
  return new Map(files.paths.flatMap((path): [string, string][] => {
    const name = isUnder(folder, path) &&
      /^([^/]+)(\/main)?\.rs$/.exec(path.slice(folder.length + 1))?.[1];
    return name ? [[name, path]] : [];
  }));
}

function listed<Entry>(value: Entry[] | undefined): Entry[] {
  return Array.isArray(value) ? value : [];
}
