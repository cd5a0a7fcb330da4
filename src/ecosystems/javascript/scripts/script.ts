// Finds the script by which a project runs a test file.
import { fileNameOf, folderOf, foldersAbove, inFolder, isUnder } from "../../../base/paths.ts";
import type { Files } from "../../../git/tree.ts";
import { argumentsIn, type Option, valuesOf } from "./arguments.ts";
import { pathFrom } from "./calls.ts";
import { type Fit, fitOf, isAmong, type Settings, settingsIn } from "./fit.ts";
import { type Package, packageAt } from "./packages.ts";
import { type Step, stepsOf } from "./steps.ts";
import type { Surroundings } from "./surroundings.ts";

/** How a runner shows in a script, and how it reads its arguments. */
export interface Usage {
  /** The word that starts it. */
  command: RegExp;
  /** False for a use that runs no tests, such as `jest --clearCache`. */
  runsTests?(args: string[]): boolean;
  /** Words before its operands that are none, such as `run`. */
  verbs?: string[];
  /** The options that take the next word, and those that take all up to the next option. */
  valued?: RegExp;
  listed?: RegExp;
  /** The options that choose among the tests. */
  filters?: RegExp;
  /** The configuration files that it finds by itself. */
  configs: string[];
  /** Those that it falls back on, and that are no sign of it. */
  sharedConfigs?: string[];
  /** The names of those that it has to be given. */
  otherConfigs?: RegExp;
  /** Its key in package.json, or in a configuration that it shares. */
  key?: string;
  /** By default, the operands are paths and globs. */
  fit?(file: string, script: Script): Promise<Fit>;
}

/** How a project's own script starts its runner. */
export interface Script {
  /** Where it is declared, in words. */
  origin: string;
  /** The name that a person runs it by. Empty for a configuration that no script uses. */
  name: string;
  around: Surroundings;
  /** The words before the runner's own: `node --expose-gc`. */
  launcher: string[];
  /** What follows the runner's name, and the same taken apart. */
  args: string[];
  options: Option[];
  operands: string[];
  /** The repository path of its configuration, and what that says. */
  config?: string;
  settings: Settings;
  /** What runs before it, and the step that it is. */
  earlier: Step[];
  step?: Step;
  /** It would not run the file, and is only the best that the project has. */
  isStandIn?: boolean;
}

export const CONFIG_OPTION: RegExp = /^(-c|--config)$/;

const TEST_SCRIPT = /^(?!pre|post).*(test|spec|unit|e2e|integ|jest|mocha|jasmine|playwright)/;
const GENERAL = /^(?!.*(e2e|integ|brows))(test|unit|jest|vitest|mocha)/;
const CHOOSES_FILES = /^--(test(Match|Regex|PathIgnorePatterns)|roots|exclude|dir)$/;
const FOR_PEOPLE = /watch|debug|update|:ui\b/;

/** They name a runner without starting it: `eslint --plugin jest`, `rm -r .cache/jest`. */
const OTHER_PROGRAMS = /^(eslint|echo|rm|rimraf|mkdir|cp|mv|tsc)$/;

/** The nearest package's script for a file. Undefined where none starts the runner. */
export async function scriptFor(
  usage: Usage,
  file: string,
  files: Files,
): Promise<Script | undefined> {
  const folders = foldersAbove(file);
  for (const [index, folder] of folders.entries()) {
    const script = await bestAmong(await scriptsAt(usage, folder, files), usage, file);
    if (!script) continue;
    const nearer = folders.slice(0, index).find((each) =>
      usage.configs.some((name) => files.has(inFolder(each, name)))
    );
    if (nearer !== undefined && !covers(script, nearer)) return undefined;
    return await asStartedFrom(folders.slice(index + 1), script, usage, files);
  }
}

/** Whether a script runs the tests of a folder that has a configuration of its own. */
function covers({ around, config, settings }: Script, folder: string): boolean {
  return isUnder(folder, around.folder) || (config !== undefined && isUnder(folder, config)) ||
    settings.values.has("projects");
}

/** A `test` further out that hands over to this script may set variables for it. */
async function asStartedFrom(
  folders: string[],
  script: Script,
  usage: Usage,
  files: Files,
): Promise<Script> {
  for (const folder of folders.toReversed()) {
    const outer = (await scriptsAt(usage, folder, files))
      .find(({ name, step }) => name === "test" && isSameStep(step, script.step));
    if (outer) return { ...script, around: outer.around };
  }
  return script;
}

function isSameStep(a?: Step, b?: Step): boolean {
  return !!a && a.file === b?.file && a.script === b.script && a.own.text === b.own.text;
}

async function bestAmong(
  scripts: Script[],
  usage: Usage,
  file: string,
): Promise<Script | undefined> {
  const likely: Script[] = [];
  const inReach = scripts.filter(({ around }) => isUnder(around.folder, file));
  for (const script of scripts) {
    const fit = await (usage.fit ?? fitByOperands)(file, script);
    if (fit === "named") return script;
    if (fit === "no" || !inReach.includes(script)) continue;
    const isMeant = isNamedAfter(script, file);
    if (!isMeant && !GENERAL.test(script.name)) continue;
    const isTaken = likely.some(({ name, config }) => name === "test" && config === script.config);
    if (fit === "default" || (isMeant && !isTaken)) return script;
    likely.push(script);
  }
  const general = inReach.find(({ name }) => GENERAL.test(name));
  return likely[0] ?? (general && {
    ...general,
    options: general.options.filter(({ name }) => !CHOOSES_FILES.test(name)),
    isStandIn: true,
  });
}

async function fitByOperands(file: string, { operands, around, settings }: Script): Promise<Fit> {
  return fitOf([await isAmong(operands, around.folder, file)], settings);
}

/** As `test:e2e` and `jest.e2e.config.js` are after `test/app.e2e-spec.js`. */
function isNamedAfter({ name, config = "" }: Script, file: string): boolean {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return wordsIn(`${name} ${fileNameOf(config).replace(/\.\w+$/, "")}`)
    .some((word) => !/^(tests?|specs?|config|package)$/.test(word) && wordsIn(file).includes(word));
}

const known = new WeakMap<Package, Map<Usage, Promise<Script[]>>>();

/** Every way in which a folder starts the runner, the most general first. */
export async function scriptsAt(usage: Usage, folder: string, files: Files): Promise<Script[]> {
  const owner = await packageAt(files, folder);
  const byUsage = known.get(owner) ?? new Map<Usage, Promise<Script[]>>();
  known.set(owner, byUsage);
  if (!byUsage.has(usage)) byUsage.set(usage, readScripts(usage, owner, files));
  return byUsage.get(usage)!;
}

async function readScripts(usage: Usage, owner: Package, files: Files): Promise<Script[]> {
  const rank = (name: string): number =>
    name === "test" ? 0 : FOR_PEOPLE.test(name) ? 100 : /unit/.test(name) ? 1 : name.length;
  const names = [...owner.scripts.keys()].filter((name) => TEST_SCRIPT.test(name));
  const scripts: Script[] = [];
  for (const name of names.toSorted((a, b) => rank(a) - rank(b))) {
    const steps = await stepsOf(files, owner, name);
    for (const [index, step] of steps.entries()) {
      const start = step.words.findIndex((word) => usage.command.test(word));
      const args = step.words.slice(start + 1);
      if (start === -1 || OTHER_PROGRAMS.test(step.words[0]!)) continue;
      if (usage.runsTests?.(args) === false) continue;
      scripts.push({
        ...await readArguments(usage, args, step.around.folder, files),
        origin: `the script "${name}" in ${owner.scripts.get(name)!.file}`,
        name,
        around: step.around,
        launcher: step.words.slice(0, start),
        earlier: steps.slice(0, index),
        step,
      });
    }
  }
  return [...scripts, ...await unscripted(usage, owner, files, scripts)];
}

/** A configuration that no script names stands for a script that gives only that. */
async function unscripted(
  usage: Usage,
  { folder, manifest }: Package,
  files: Files,
  scripts: Script[],
): Promise<Script[]> {
  if (Object.keys(manifest).length === 0 || !usage.otherConfigs) return [];
  const configs = files.paths.filter((path) =>
    folderOf(path) === folder && usage.otherConfigs!.test(fileNameOf(path)) &&
    !usage.configs.includes(fileNameOf(path)) && !scripts.some(({ config }) => config === path)
  );
  const around = { folder, env: {}, wrappers: [], envFiles: [] };
  const found = await Promise.all(configs.map(async (path) => ({
    ...await readArguments(usage, ["--config", fileNameOf(path)], folder, files),
    ...{ origin: path, name: "", around, launcher: [], earlier: [] },
  })));
  // A shared base is no way to run tests.
  return found.filter(({ config }) => !/base|common|shared/.test(fileNameOf(config!)));
}

async function readArguments(
  { valued, listed, verbs = [], configs, sharedConfigs = [], key = "test" }: Usage,
  args: string[],
  folder: string,
  files: Files,
): Promise<Pick<Script, "args" | "options" | "operands" | "config" | "settings">> {
  const { options, operands } = argumentsIn(args, valued, listed);
  if (verbs.includes(operands[0] ?? "")) operands.shift();
  const config = [...valuesOf(options, CONFIG_OPTION), ...configs, ...sharedConfigs, "package.json"]
    .map((path) => pathFrom(folder, path)).find((path) => files.has(path));
  return { args, options, operands, config, settings: await settingsIn(files, config, key) };
}

/** The options that a script gives to Node itself. */
export function nodeOptionsOf({ launcher }: Script): string[] {
  const own = launcher.includes("node") ? launcher.slice(launcher.indexOf("node") + 1) : [];
  return own.filter((word) => !/^--(inspect|watch)/.test(word));
}
