// Chooses between pytest and unittest for a test file.
import { foldersAbove, inFolder } from "../../base/paths.ts";
import type { Detection } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import { descendants, field, LARGEST_PARSED_FILE, type Node, parse } from "../../syntax/tree.ts";
import { SHARED_FIXTURES } from "./conventions.ts";
import { projectOf } from "./projects.ts";
import { configFor } from "./pytest_config.ts";
import { undecorated } from "./syntax/calls.ts";
import { definedName, statementsIn } from "./syntax/statements.ts";

export async function detectPytest(file: string, files: Files): Promise<Detection | undefined> {
  if (!file.endsWith(".py")) return undefined;
  const project = projectOf(file, files);
  if (await projectUsesPytest(file, files)) return { project, confidence: 2 };
  return { project, confidence: await needsPytest(await files.text(file) ?? "") ? 2 : 0 };
}

export function detectUnittest(file: string, files: Files): Promise<Detection | undefined> {
  const found: Detection = { project: projectOf(file, files), confidence: 1 };
  return Promise.resolve(file.endsWith(".py") ? found : undefined);
}

/** Where projects list what their tests need. */
const DEPENDENCY_LISTS = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "tox.ini",
  "noxfile.py",
  "Pipfile",
  "environment.yml",
  "requirements.txt",
  ...["dev", "test", "tests", "testing"].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
    `requirements/${use}.txt`,
  ]),
];

async function projectUsesPytest(file: string, files: Files): Promise<boolean> {
  const above = (names: string[]): string[] =>
    foldersAbove(file).flatMap((folder) => names.map((name) => inFolder(folder, name)))
      .filter((path) => files.has(path));
  if (above([SHARED_FIXTURES]).length > 0 || await configFor(file, files)) return true;
  const lists = await Promise.all(above(DEPENDENCY_LISTS).map((path) => files.text(path)));
  return lists.some((text) => /^[^#\n]*\bpytest\b/m.test(text ?? ""));
}

/** Whether a file imports pytest, or has tests that unittest would not find. */
async function needsPytest(text: string): Promise<boolean> {
  if (text.length > LARGEST_PARSED_FILE) return !text.includes("TestCase");
  const root = await parse("python", text);
  const statements = statementsIn(root).map(({ node }) => node);
  const bases = statements.flatMap((node) => field(undecorated(node), "superclasses") ?? []);
  const inherited = new Set(bases.flatMap(wordsIn));
  return (bases.length === 0 && !text.includes("unittest")) || statements.some((node) => {
    if (node.type.startsWith("import_")) return wordsIn(node)[0] === "pytest";
    const name = definedName(node, "class");
    if (name === undefined) return definedName(node, "function")?.startsWith("test_");
    const own = field(undecorated(node), "superclasses");
    const isPlain = !own || wordsIn(own).every((word) => word === "object");
    return name.startsWith("Test") && isPlain && !inherited.has(name);
  });
}

function wordsIn(node: Node): string[] {
  return descendants(node, "identifier").map(({ text }) => text);
}
