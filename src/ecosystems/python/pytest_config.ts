// Reads what a project's files say about pytest.
import { globMatcher } from "../../base/globs.ts";
import { fileNameOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";

/** In the order in which pytest looks, each with what marks it as holding pytest's settings. */
const CONFIG_FILES: Record<string, RegExp> = {
  "pytest.toml": /^/,
  ".pytest.toml": /^/,
  "pytest.ini": /^/,
  ".pytest.ini": /^/,
  "pyproject.toml": /^\s*(\[tool\.pytest\b|pytest\.ini_options\b)/m,
  "tox.ini": /^\[pytest\]/m,
  "setup.cfg": /^\[tool:pytest\]/m,
};

export const CONFIG_FILE_NAMES: string[] = Object.keys(CONFIG_FILES);

/** The nearest file above a test file that holds pytest's settings. */
export async function configFor(
  file: string,
  files: Files,
): Promise<{ path: string; text: string } | undefined> {
  for (const folder of foldersAbove(file)) {
    for (const [name, mark] of Object.entries(CONFIG_FILES)) {
      const path = inFolder(folder, name);
      const text = files.has(path) ? await files.text(path) : undefined;
      if (text !== undefined && mark.test(text)) return { path, text };
    }
  }
}

/** Which files, classes and functions are tests by their names. */
export interface Naming {
  isTestFile: boolean;
  isTestClass(name: string): boolean;
  isTestFunction(name: string): boolean;
}

export async function namingFor(file: string, files: Files): Promise<Naming> {
  const setting = await settingsIn(await configFor(file, files));
  const prefixesOrGlobs = (words: string[]): Promise<(name: string) => boolean> =>
    globMatcher(words.map((word) => /[*?[]/.test(word) ? word : `${word}*`));
  const [classes, functions] = [setting("python_classes"), setting("python_functions")];
  const isListed = await globMatcher(setting("python_files").map((glob) => `**/${glob}`));
  return {
    isTestFile: /^test.*\.py$|_tests?\.py$/.test(fileNameOf(file)) || isListed(file),
    isTestClass: classes.length > 0 ? await prefixesOrGlobs(classes) : startsWith("Test"),
    isTestFunction: functions.length > 0 ? await prefixesOrGlobs(functions) : startsWith("test"),
  };
}

function startsWith(prefix: string): (name: string) => boolean {
  return (name) => name.startsWith(prefix);
}

/** Gives the words of a `python_…` setting. */
async function settingsIn(
  config: { path: string; text: string } | undefined,
): Promise<(name: string) => string[]> {
  if (!config || !/python_(files|classes|functions)/.test(config.text)) return () => [];
  const table = config.path.endsWith(".toml")
    ? await tomlTable(config.text)
    : iniTable(config.text);
  return (name) => [table[name] ?? []].flat().join(" ").split(/\s+/).filter(Boolean);
}

type Table = { [key: string]: Table | undefined };

async function tomlTable(text: string): Promise<Record<string, unknown>> {
  const { parse } = await import("smol-toml");
  try {
    const document = parse(text) as Table;
    const table = document.tool?.pytest ?? document.pytest;
    return table?.ini_options ?? table ?? {};
  } catch {
    // pytest will say what is wrong with it.
    return {};
  }
}

/** A value goes on over the indented lines below it. */
function iniTable(text: string): Record<string, unknown> {
  const entries = text.matchAll(/^(python_\w+)\s*[=:](.*(?:\r?\n[ \t]+.*)*)/gm);
  return Object.fromEntries([...entries].map(([, name, value]) => [name, value]));
}
