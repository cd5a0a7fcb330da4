// The tools that keep a project's environment outside its checkout.
import { join, resolve } from "@std/path";
import { foldersAbove, inFolder } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";

export interface Manager {
  /** Its program. */
  name: string;
  /** The files that show a project to use it, and the table of pyproject.toml that does. */
  files: string[];
  table?: RegExp;
  /** The command that fills its environment. Hatch has none, as it does so on each use. */
  install?: string;
  /** Environments or interpreters, the best first. They need not exist, and none is created. */
  candidates(project: Project): AsyncIterable<string>;
}

export interface Project {
  /** In the checkout. */
  path: string;
  text(name: string): Promise<string>;
  /** The lines that the manager prints there. None if it fails, or is not installed. */
  ask(...args: string[]): Promise<string[]>;
}

const MANAGERS: Manager[] = [{
  name: "poetry",
  files: ["poetry.lock", "poetry.toml"],
  table: /^\[tool\.poetry\b/m,
  install: "poetry install",
  async *candidates({ ask }) {
    yield* await ask("env", "info", "--path");
  },
}, {
  name: "pdm",
  files: ["pdm.lock", "pdm.toml"],
  table: /^\[tool\.pdm\b|\bpdm-backend\b/m,
  install: "pdm install",
  // Asked itself, PDM would create a .venv in the checkout. It notes its choice in this file.
  async *candidates({ path }) {
    const noted = await Deno.readTextFile(join(path, ".pdm-python")).catch(() => "");
    if (noted.trim() !== "") yield resolve(path, noted.trim());
  },
}, {
  name: "pipenv",
  files: ["Pipfile"],
  install: "pipenv install --dev",
  async *candidates({ ask }) {
    yield* await ask("--venv");
  },
}, {
  name: "hatch",
  files: ["hatch.toml"],
  table: /^\[tool\.hatch\b|\bhatchling\b/m,
  async *candidates(project) {
    const names = new Set([...await hatchTestEnvironments(project), "hatch-test", "default"]);
    for (const name of names) yield* await project.ask("env", "find", name);
  },
}];

/** The environments whose name or settings speak of tests. */
async function hatchTestEnvironments({ text }: Project): Promise<string[]> {
  const { parse } = await import("smol-toml");
  type Hatch = { envs?: Record<string, unknown> };
  try {
    const shared = parse(await text("pyproject.toml")) as { tool?: { hatch?: Hatch } };
    const own = parse(await text("hatch.toml")) as Hatch;
    const all = Object.entries({ ...shared.tool?.hatch?.envs, ...own.envs });
    return [
      ...all.filter(([name]) => name.includes("test")),
      ...all.filter(([, settings]) => /\b(py|unit)?test/.test(JSON.stringify(settings))),
    ].map(([name]) => name);
  } catch {
    return [];
  }
}

export interface Managed {
  manager: Manager;
  /** The repository path of the folder that it manages. */
  folder: string;
}

/** The managers that a project declares, the nearest first. */
export async function managersOf(project: string, files: Files): Promise<Managed[]> {
  const found: Managed[] = [];
  for (const folder of foldersAbove(inFolder(project, "-"))) {
    const pyproject = await files.text(inFolder(folder, "pyproject.toml")) ?? "";
    const declared = MANAGERS.filter(({ files: names, table }) =>
      names.some((name) => files.has(inFolder(folder, name))) || table?.test(pyproject)
    );
    found.push(...declared.map((manager) => ({ manager, folder })));
  }
  return found;
}

/** The manager that a command of the user's starts with `run`. */
export function managerIn(command: string): Manager | undefined {
  return MANAGERS.find(({ name }) => new RegExp(`\\b${name} run\\b`).test(command));
}
