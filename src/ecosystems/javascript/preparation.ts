// What has to be built, and brought, before a project's script would start its runner.
import { join } from "@std/path";
import { isFile, lookAt } from "../../base/folders.ts";
import { folderOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Build, Preparation, Request } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import type { ChangeOutline } from "../../syntax/conventions.ts";
import { layoutOf } from "./layout.ts";
import { ownerOf, packagesClearOfFix } from "./package_builds.ts";
import { objectIn } from "./package_json.ts";
import { argumentsIn, valuesOf } from "./scripts/arguments.ts";
import { buildsAmong } from "./scripts/builds.ts";
import { pathFrom } from "./scripts/calls.ts";
import { isAmong, pathIn } from "./scripts/fit.ts";
import { type Package, packageAt, packagesIn, withDependencies } from "./scripts/packages.ts";
import { nodeOptionsOf, type Script } from "./scripts/script.ts";
import { stepsOf } from "./scripts/steps.ts";

const BUILD_SCRIPTS = ["build", "compile"];
const BUILD_FOLDERS = ["dist", "build", "lib", "out"];

export async function preparationOf(
  script: Script | undefined,
  request: Request,
  change: ChangeOutline,
  files: Files,
): Promise<Preparation> {
  const own = await buildsAmong(script?.earlier ?? [], files, script?.step);
  const others = (await packageBuilds(request, change, files))
    .filter((build) => !own.some(({ line, from }) => line === build.line && from === build.from));
  return {
    builds: [...others.map((build) => ({ ...build, isOnDemand: true })), ...own],
    ignoredFiles: script ? envFilesOf(script) : [],
    builtTestOf: script?.isStandIn
      ? (file, root) => builtTestOf(file, root, script, files)
      : undefined,
  };
}

/** The untracked script that the operands lead to, and whose path ends most like the file's. */
async function builtTestOf(
  file: string,
  root: string,
  script: Script,
  files: Files,
): Promise<string | undefined> {
  const { folder } = script.around;
  const operands = [...script.operands, ...script.settings.values.get("spec") ?? []];
  const parts = pathIn(folder, file).replace(/\.([cm]?)[jt]sx?$/, ".$1js").split("/");
  const tops = operands.map((word) => pathFrom(folder, word.replace(/[^/]*[*{].*/, "")))
    .flatMap((place) => foldersAbove(`${place}/`));
  for (const start of parts.keys()) {
    for (const path of tops.map((top) => inFolder(top, parts.slice(start).join("/")))) {
      if (files.has(path) || !isFile(join(root, path))) continue;
      if (await isAmong(operands, folder, path)) return path;
    }
  }
}

function envFilesOf(script: Script): string[] {
  const { options, around: { folder, envFiles } } = script;
  const forNode = argumentsIn(nodeOptionsOf(script), /^--env-file/).options;
  const named = valuesOf([...forNode, ...options], /^--env-file/);
  return [...envFiles, ...named.map((path) => pathFrom(folder, path))];
}

/** The builds of the packages that the tests may load, and that cannot come from the checkout. */
async function packageBuilds(
  { checkout, targets }: Request,
  change: ChangeOutline,
  files: Files,
): Promise<Build[]> {
  const all = await packagesIn(files);
  const fix = change.files.filter(({ holdsFix }) => holdsFix).map(({ path }) => path);
  const owners = [...fix, ...targets.map(({ file }) => file)]
    .flatMap((path) => ownerOf(path, all) ?? []);
  const clear = await packagesClearOfFix(change);
  const builders = new Set<Package>();
  for (const each of withDependencies(owners, all)) {
    const outputs = outputsOf(each, files);
    const isInCheckout = outputs.some((path) => lookAt(join(checkout, path)));
    if (!isInCheckout && entryPointsOf(each).every((path) => !outputs.includes(path))) continue;
    if (isInCheckout && clear.has(each.folder)) continue;
    // A monorepo may build all its packages from the top.
    builders.add(buildScriptOf(each) ? each : await packageAt(files, ""));
  }
  const builds: Build[] = [];
  for (const builder of builders) {
    const name = buildScriptOf(builder);
    if (name) builds.push(...await buildsAmong(await stepsOf(files, builder, name), files));
  }
  return builds;
}

function buildScriptOf({ scripts }: Package): string | undefined {
  return BUILD_SCRIPTS.find((name) => scripts.has(name));
}

/** The untracked paths at which a package's build would lie. */
function outputsOf(each: Package, files: Files): string[] {
  const usual = BUILD_FOLDERS.map((name) => inFolder(each.folder, name));
  return [...entryPointsOf(each), ...usual].filter((output) =>
    !layoutOf(files).folders.has(output) && !files.has(output) && !files.has(`${output}.js`)
  );
}

function entryPointsOf({ folder, manifest: { main, module, exports, bin } }: Package): string[] {
  const stringsIn = (value: unknown): string[] =>
    typeof value === "string" ? [value] : Object.values(objectIn(value)).flatMap(stringsIn);
  return stringsIn([main, module, exports, bin])
    .map((path) => pathFrom(folder, path.includes("*") ? folderOf(path.split("*")[0]!) : path));
}
