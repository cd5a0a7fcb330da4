// Follows a script through the scripts that it starts, down to the programs that they run.
import { fileNameOf, foldersAbove, inFolder } from "../../../base/paths.ts";
import { commandLine } from "../../../base/shell.ts";
import type { Files } from "../../../git/tree.ts";
import { childrenOf, type Node } from "../../../syntax/tree.ts";
import { objectIn } from "../package_json.ts";
import { argumentsIn, valuesOf } from "./arguments.ts";
import { type Call, callsIn, pathFrom } from "./calls.ts";
import type { Package } from "./packages.ts";
import { isComputed, type Sequence, sequenceOf, valueOf } from "./shell.ts";
import { afterLine, type Surroundings, withVariable, wrapped } from "./surroundings.ts";

/** One program that a script runs. */
export interface Step {
  /** The program and its arguments, without `npx`, `cross-env` and their kin. */
  words: string[];
  around: Surroundings;
  /** The script that it stands in, and that script's file. */
  script: string;
  file: string;
  /** What runs this step alone. */
  own: Line;
  /** What runs it as the script does. The steps of a pipeline or an `if` share one. */
  whole: Line;
}

/** A line for the shell. */
export interface Line {
  text: string;
  around: Surroundings;
  writesFile?: boolean;
}

/** Where in the scripts a command stands. */
interface Place {
  files: Files;
  call: Call;
  /** The scripts that led here, against one that starts itself. */
  trail: string[];
  whole?: Line;
}

interface Word {
  value: string;
  node: Node;
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** They start what follows them, and take no options that matter. */
const LAUNCHERS = /^(npx|pnpx|bunx|cross-env(-shell)?|env|exec|time|command)$/;
const ENV_LOADERS = /^(dotenvx?|env-cmd)$/;
const ENV_FILE = /^(-[ef]|--(env-)?file)$/;

export function stepsOf(files: Files, owner: Package, script: string): Promise<Step[]> {
  const around = { folder: owner.folder, env: {}, wrappers: [], envFiles: [] };
  return follow({ files, call: { owner, script, args: [] }, trail: [] }, around);
}

async function follow(outer: Place, inherited: Surroundings): Promise<Step[]> {
  const { owner, script, args } = outer.call;
  const definition = owner.scripts.get(script);
  const id = `${owner.folder}\0${script}`;
  if (!definition || outer.trail.includes(id)) return [];
  const place = { ...outer, trail: [...outer.trail, id] };
  const hooks = async (names: string[]): Promise<Step[]> => {
    const calls = names.map((script) => ({ owner, script, args: [] }));
    return (await Promise.all(calls.map((call) => follow({ ...place, call }, inherited)))).flat();
  };
  const env = { ...inherited.env, ...variablesOf(outer.call) };
  const sequence = await sequenceOf(`${definition.line} ${commandLine(args)}`);
  return [
    ...await hooks(definition.pre),
    ...await walk(sequence, place, { ...inherited, folder: owner.folder, env }),
    ...await hooks(definition.post),
  ];
}

/** What npm tells a script of itself. */
function variablesOf({ owner: { manifest }, script }: Call): Record<string, string> {
  const facts = [
    ...["name", "version"].map((key) => [key, manifest[key]]),
    ...Object.entries(objectIn(manifest.config)).map(([key, value]) => [`config_${key}`, value]),
  ].filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(facts.map(([key, value]) => [`npm_package_${key}`, String(value)])),
    npm_lifecycle_event: script,
  };
}

async function walk(sequence: Sequence, outer: Place, around: Surroundings): Promise<Step[]> {
  const steps: Step[] = [];
  for (const item of sequence) {
    if (Array.isArray(item)) {
      steps.push(...await walk(item, outer, around));
      continue;
    }
    const { text, commands, isCompound, writesFile } = item;
    const whole = outer.whole ?? (isCompound ? { text, around, writesFile } : undefined);
    for (const command of commands) {
      const words = wordsOf(command, around);
      const next = afterBuiltIn(command, words, around);
      if (next) around = next;
      else steps.push(...await stepsIn(command, words, { ...outer, whole }, around));
    }
  }
  return steps;
}

/** A word that only a command could give is left out, unless it sets a variable. */
function wordsOf(command: Node, { env }: Surroundings): Word[] {
  const variable = (name: string): string | undefined =>
    name === "PWD" ? "." : env[name] ?? Deno.env.get(name);
  return childrenOf(command).filter(({ type }) => !type.endsWith("redirect")).flatMap((node) => {
    const value = valueOf(node, variable) ?? (ASSIGNMENT.test(node.text) ? node.text : "");
    return value === "" && isComputed(node) ? [] : { value, node };
  });
}

/** Undefined for a command that changes nothing for those after it. */
function afterBuiltIn(
  command: Node,
  words: Word[],
  around: Surroundings,
): Surroundings | undefined {
  const [program, operand] = words.map(({ value }) => value);
  if (command.type === "declaration_command") {
    return isComputed(command)
      ? afterLine(withFilesIn(command.text.split(/[\s()`<]+/), around), command.text)
      : words.reduce(assigned, around);
  }
  if (program === "cd") return { ...around, folder: pathFrom(around.folder, operand ?? ".") };
  if (program === "set") {
    return Deno.build.os === "windows" ? words.reduce(assigned, around) : around;
  }
  if ((program === "." || program === "source") && operand) {
    const line = `set -a && ${commandLine([".", operand.replace(/^(?!\.?\/)/, "./")])}`;
    return afterLine(withFilesIn([operand], around), line);
  }
}

function assigned(around: Surroundings, { value: word, node }: Word): Surroundings {
  const [, name, value] = ASSIGNMENT.exec(word) ?? [];
  if (name === undefined) return around;
  return isComputed(node)
    ? afterLine(around, `export ${node.text}`)
    : withVariable(around, name, value!);
}

function withFilesIn(words: string[], around: Surroundings): Surroundings {
  const named = words.filter((word) => /env/i.test(fileNameOf(word)))
    .map((word) => pathFrom(around.folder, word));
  return { ...around, envFiles: [...around.envFiles, ...named] };
}

async function stepsIn(
  command: Node,
  given: Word[],
  place: Place,
  outer: Surroundings,
): Promise<Step[]> {
  const { files, call: { owner, script } } = place;
  const { words, around } = unwrapped(given, outer);
  const home = foldersAbove(inFolder(around.folder, "-"))
    .find((folder) => folder === owner.folder || files.has(inFolder(folder, "package.json")));
  const calls = await callsIn(words, home ?? around.folder, files);
  const own = { text: command.text, around: outer };
  // Only the package manager knows in which order several packages run.
  const whole = place.whole ??
    (new Set(calls.map(({ owner }) => owner)).size > 1 ? own : undefined);
  if (calls.length > 0) {
    const called = calls.map((call) => follow({ ...place, call, whole }, around));
    return (await Promise.all(called)).flat();
  }
  const { file } = owner.scripts.get(script)!;
  return [{ words, around, script, file, own, whole: whole ?? own }];
}

/** Takes off what only sets variables for the program, or finds it. */
function unwrapped(given: Word[], around: Surroundings): Pick<Step, "words" | "around"> {
  const [first, ...rest] = given;
  const words = given.map(({ value }) => value);
  const [program = "", verb] = words;
  if (first && ASSIGNMENT.test(program)) return unwrapped(rest, assigned(around, first));
  if (LAUNCHERS.test(program) || program.startsWith("-")) return unwrapped(rest, around);
  if (/^(npm|pnpm|yarn)$/.test(program) && verb === "exec") return unwrapped(rest.slice(1), around);
  if (!ENV_LOADERS.test(program)) return { words, around };
  const start = words.includes("--") ? words.indexOf("--") + 1 : words.findIndex(isLoadedProgram);
  if (start <= 0) return { words, around };
  const loader = words.slice(0, start);
  const named = valuesOf(argumentsIn(loader, ENV_FILE).options, ENV_FILE);
  const envFiles = (named.length > 0 ? named : [".env"]).map((file) =>
    pathFrom(around.folder, file)
  );
  // Without `--`, dotenv would take the options that we add for its own.
  const end = program === "env-cmd" || loader.includes("--") ? [] : ["--"];
  return unwrapped(
    given.slice(start),
    wrapped({ ...around, envFiles: [...around.envFiles, ...envFiles] }, [...loader, ...end]),
  );
}

function isLoadedProgram(word: string, index: number, words: string[]): boolean {
  return index > 0 && word !== "run" && !word.startsWith("-") &&
    !/^(-[efvcr]|--(file|env-file|environments|rc-file))$/.test(words[index - 1]!);
}
