// Where the changed code that a test file used was loaded from.
import { join } from "@std/path";
import { fileNameOf, inFolder, isUnder, pathWithin } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
import { type Job, pathsOf } from "../../engine/runner.ts";
import type { CaseResult } from "../../model/results.ts";
import { kinds } from "./conventions.ts";
import type { Event } from "./events.ts";
import { readJson } from "./package_json.ts";

type Origins = Pick<CaseResult, "loadsFix" | "foreignCode">;

/** Code gets any other kind of file without the runner's knowing. */
const MODULE = /\.([cm]?[jt]sx?|vue|svelte)$/;
const BUILT = /(^|\/)(dist(-\w+)?|build|out|lib|esm|cjs)\//;

/** Returns the origins for each test file, by its absolute path. */
export async function originsOf(job: Job, events: Event[]): Promise<(file: string) => Origins> {
  const loads = events.filter((each) => each.event === "loaded");
  const packages = loads.length > 0 ? await changedPackages(job) : [];
  const known = new Map<string, Origins>();
  const measure = (file: string): Origins => {
    const own = loads.filter((load) => (load.file ?? file) === file);
    if (own.length === 0) return {};
    const paths = own.flatMap((load) => load.paths);
    const loadsFix = paths.some((path) =>
      pathsOf(job.fix).includes(pathWithin(job.workspace.root, path) ?? "")
    );
    const foreignCode = paths.find((path) => isCheckoutsFix(job, path)) ??
      (loadsFix
        ? undefined
        : paths.find((path) => packages.some((each) => isCopyOf(job, each, path))));
    // A list without the test file itself shows nothing.
    const isCertain = own.every(({ complete }) => complete) &&
      paths.some((path) => join(path) === file) &&
      pathsOf(job.fix).every((path) => MODULE.test(path) || kinds.isManifest(path));
    return { loadsFix: loadsFix || (isCertain ? false : undefined), foreignCode };
  };
  return (file) => {
    if (!known.has(file)) known.set(file, measure(file));
    return known.get(file)!;
  };
}

interface Package {
  folder: string;
  name?: string;
}

function changedPackages({ fix, head }: Job): Promise<Package[]> {
  const folders = pathsOf(fix).filter((path) => MODULE.test(path))
    .flatMap((path) => nearestProject(path, head, ["package.json"]) ?? []);
  return Promise.all([...new Set(folders)].map(async (folder) => {
    const manifest = await readJson(head, inFolder(folder, "package.json"));
    return { folder, name: typeof manifest.name === "string" ? manifest.name : undefined };
  }));
}

function isCheckoutsFix({ checkout, fix, workspace: { root } }: Job, path: string): boolean {
  return pathWithin(root, path) === undefined &&
    pathsOf(fix).includes(pathWithin(checkout, path) ?? "");
}

/** An installed copy of a changed package, or the checkout's build of it: neither is reverted. */
function isCopyOf(job: Job, { folder, name }: Package, path: string): boolean {
  if (name && path.includes(join("/node_modules", name, "/"))) {
    return pathsOf(job.fix).some((fix) =>
      isUnder(folder, fix) && moduleNameOf(fix) === moduleNameOf(path)
    ) ||
      BUILT.test(path.replaceAll("\\", "/").split(`/node_modules/${name}/`).at(-1)!);
  }
  const inCheckout = pathWithin(job.workspace.root, path) === undefined &&
    pathWithin(job.checkout, path);
  return !!inCheckout && !inCheckout.includes("node_modules/") && isUnder(folder, inCheckout) &&
    BUILT.test(inCheckout.slice(folder.length));
}

function moduleNameOf(path: string): string {
  return fileNameOf(path.replaceAll("\\", "/")).replace(MODULE, "");
}
