// What a Deno project's configuration means for a run in a workspace.
import { copy } from "@std/fs/copy";
import { dirname, join } from "@std/path";
import { join as joinPosix } from "@std/path/posix";
import { lookAt } from "../../../base/folders.ts";
import { foldersAbove, inFolder, isUnder } from "../../../base/paths.ts";
import type { LendingJob } from "../../../engine/ecosystems.ts";
import type { Request } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import { scriptOf } from "../declared.ts";
import type { Signs } from "../detection.ts";
import { type Json, readJson } from "../package_json.ts";

export const CONFIGS = ["deno.json", "deno.jsonc"];

export const SIGNS: Signs = {
  modules: ["Deno.test", "@std/testing/bdd"],
  packages: [],
  configs: CONFIGS,
  command: /^deno$/,
  runsTests: ([verb]) => verb === "test",
  verbs: ["test"],
  filters: /^--(filter|ignore)$/,
  valued:
    /^(-c|--(config|import-map|conditions|location|preload|seed|filter|reporter|junit-path))$/,
};

const KEPT =
  /^(-c|--(config|import-map|conditions|location|preload|seed|unstable.*|sanitize-.*|v8-flags|env-file|no-config|no-lock))$/;

async function configIn(files: Files, folder: string): Promise<Json> {
  const path = CONFIGS.map((name) => inFolder(folder, name)).find((each) => files.has(each));
  return path === undefined ? {} : await readJson(files, path);
}

/** The options of the project's task that decide how its code runs. */
export async function taskOptionsOf(request: Request): Promise<string[]> {
  const { head, project, checkout } = request;
  const folders = foldersAbove(`${project}/`);
  const configs = await Promise.all(folders.map((folder) => configIn(head, folder)));
  const { options = [] } = await scriptOf(SIGNS, request) ?? {};
  const args = options.filter(({ name }) => KEPT.test(name)).flatMap(({ words }) => words);
  // Left to manage the folder itself, Deno would write through its links into the checkout.
  const isLent = folders.some((folder) => lookAt(join(checkout, folder, "node_modules")));
  const isManaged = configs.some(({ nodeModulesDir, vendor }) =>
    nodeModulesDir === "auto" || nodeModulesDir === true || (vendor && !nodeModulesDir)
  );
  return isLent && isManaged ? [...args, "--node-modules-dir=manual"] : args;
}

/** Copies the git-ignored folders that `links` and `vendor` put in the place of remote packages. */
export async function lendLocalPackages(job: LendingJob, project: string): Promise<void> {
  const { links, patch, vendor } = await configIn(job.head, project);
  const patterns = [links ?? patch ?? [], vendor ? "vendor" : []].flat().map(String);
  for (const pattern of patterns) {
    const folder = joinPosix(project, pattern.replace(/\/[^/]*\*.*/, ""));
    const [from, to] = [join(job.checkout, folder), join(job.workspace.root, folder)];
    if (folder.startsWith("..") || !lookAt(from) || lookAt(to)) continue;
    if (job.head.paths.some((path) => isUnder(folder, path))) continue;
    if (await Deno.realPath(dirname(to)).catch(() => "") !== dirname(to)) continue;
    await copy(await Deno.realPath(from), to);
  }
}
