// The packages of a repository, with their scripts.
import { inFolder } from "../../../base/paths.ts";
import type { Files } from "../../../git/tree.ts";
import { layoutOf } from "../layout.ts";
import { type Json, objectIn, readJson } from "../package_json.ts";

export interface Package {
  folder: string;
  name: unknown;
  manifest: Json;
  /** Deno's tasks too. */
  scripts: Map<string, Definition>;
}

export interface Definition {
  line: string;
  /** The repository path of the file that holds it. */
  file: string;
  /** The scripts that run before it, and after it. */
  pre: string[];
  post: string[];
}

const known = new WeakMap<Files, Map<string, Promise<Package>>>();

/** A folder without a manifest is a package without scripts. */
export function packageAt(files: Files, folder: string): Promise<Package> {
  const packages = known.get(files) ?? new Map<string, Promise<Package>>();
  known.set(files, packages);
  if (!packages.has(folder)) packages.set(folder, readPackage(files, folder));
  return packages.get(folder)!;
}

export function packagesIn(files: Files): Promise<Package[]> {
  const folders = new Set(layoutOf(files).packages);
  return Promise.all([...folders].map((folder) => packageAt(files, folder)));
}

async function readPackage(files: Files, folder: string): Promise<Package> {
  const file = inFolder(folder, "package.json");
  const manifest = await readJson(files, file);
  const scripts = new Map<string, Definition>();
  for (const [name, line] of Object.entries(objectIn(manifest.scripts))) {
    scripts.set(name, { line: String(line), file, pre: [`pre${name}`], post: [`post${name}`] });
  }
  for (const file of ["deno.json", "deno.jsonc"].map((name) => inFolder(folder, name))) {
    for (const [name, task] of Object.entries(objectIn((await readJson(files, file)).tasks))) {
      const { command = "", dependencies = [] } = typeof task === "string"
        ? { command: task, dependencies: [] }
        : objectIn(task);
      scripts.set(name, {
        line: String(command),
        file,
        pre: [dependencies].flat().map(String),
        post: [],
      });
    }
  }
  return { folder, name: manifest.name, manifest, scripts };
}

/** The packages that these depend on, and they themselves. Each comes after all that it needs. */
export function withDependencies(start: Package[], all: Package[]): Package[] {
  const [seen, ordered] = [new Set<Package>(), [] as Package[]];
  const byName = new Map(all.map((each) => [each.name, each]));
  const visit = (each: Package): void => {
    if (seen.has(each)) return;
    seen.add(each);
    const needs = ["dependencies", "devDependencies", "peerDependencies"]
      .flatMap((kind) => Object.keys(objectIn(each.manifest[kind])));
    needs.flatMap((name) => byName.get(name) ?? []).forEach(visit);
    ordered.push(each);
  };
  start.forEach(visit);
  return ordered;
}
