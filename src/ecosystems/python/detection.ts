// Chooses between pytest, Django and unittest for a test file.
import { foldersAbove, inFolder } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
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
  const isUsed = await isPytestSetUp(file, files) ||
    await requires(/^[^#\n]*\bpytest\b/m, file, files);
  if (isUsed) return { project, confidence: 2 };
  return { project, confidence: await needsPytest(await files.text(file) ?? "") ? 2 : 0 };
}

export function detectUnittest(file: string, files: Files): Promise<Detection | undefined> {
  const found: Detection = { project: projectOf(file, files), confidence: 1 };
  return Promise.resolve(file.endsWith(".py") ? found : undefined);
}

export const MANAGE = "manage.py";

/** Other frameworks have a manage.py too. */
export async function detectDjango(file: string, files: Files): Promise<Detection | undefined> {
  const project = nearestProject(file, files, [MANAGE]);
  if (!file.endsWith(".py") || project === undefined) return undefined;
  if (!/django/i.test(await files.text(inFolder(project, MANAGE)) ?? "")) {
    return { project, confidence: 0 };
  }
  // pytest cannot run Django's tests just by being installed.
  const isPytests = await isPytestSetUp(file, files) || await requires(PLUG_IN, file, files) ||
    await needsPytest(await files.text(file) ?? "");
  return { project, confidence: isPytests ? 1 : 3 };
}

const PLUG_IN = /^[^#\n]*\bpytest[-_]django\b/m;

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

async function isPytestSetUp(file: string, files: Files): Promise<boolean> {
  return nearestProject(file, files, [SHARED_FIXTURES]) !== undefined ||
    await configFor(file, files) !== undefined;
}

async function requires(line: RegExp, file: string, files: Files): Promise<boolean> {
  const lists = foldersAbove(file)
    .flatMap((folder) => DEPENDENCY_LISTS.map((name) => files.text(inFolder(folder, name))));
  return (await Promise.all(lists)).some((text) => line.test(text ?? ""));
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
