// Asks the tools that choose an interpreter by the folder that they run in.
import { basename, dirname, join } from "@std/path";
import { isFile } from "../../base/folders.ts";
import { inFolder } from "../../base/paths.ts";
import type { QueryLauncher, Request } from "../../engine/runner.ts";
import { findInterpreter, type Interpreter, onPath, pythonIn } from "./interpreter.ts";
import { type Managed, managerIn, managersOf } from "./managers.ts";

/** `findInterpreter`'s, unless that is only the one on PATH and the project has an environment. */
export async function chooseInterpreter(
  request: Request,
  launcher: QueryLauncher,
): Promise<Interpreter | undefined> {
  const { project, head, options: { exec = "", cmd = "", python } } = request;
  // The launcher's own variables may already lead to a workspace's environment.
  const found = findInterpreter(request, Deno.env.toObject());
  if (python !== undefined || found?.venv !== undefined) {
    return behindShim(found, request, launcher);
  }
  const named = managerIn(`${exec} ${cmd}`);
  const managers = named
    ? [{ manager: named, folder: project }]
    : found?.from === "VIRTUAL_ENV"
    ? []
    : await managersOf(project, head);
  for (const managed of managers) {
    const path = await environmentOf(managed, request, launcher);
    if (path) return { path, from: `${managed.manager.name}'s environment` };
  }
  return behindShim(found, request, launcher);
}

async function environmentOf(
  { manager, folder }: Managed,
  { checkout, head }: Request,
  launcher: QueryLauncher,
): Promise<string | undefined> {
  const path = join(checkout, folder);
  const program = onPath([manager.name], Deno.env.toObject());
  const candidates = manager.candidates({
    path,
    text: async (name) => await head.text(inFolder(folder, name)) ?? "",
    ask: (...args) => program ? ask(launcher, [program, ...args], path) : Promise.resolve([]),
  });
  for await (const candidate of candidates) {
    const python = [pythonIn(candidate), candidate].find(isFile);
    if (python) return python;
  }
}

/** The shims of pyenv and its kin. */
async function behindShim(
  found: Interpreter | undefined,
  { checkout, project }: Request,
  launcher: QueryLauncher,
): Promise<Interpreter | undefined> {
  if (!found || basename(dirname(found.path)) !== "shims") return found;
  const own = join(checkout, project);
  const cwd = await Deno.stat(own).then(() => own, () => checkout);
  const said = await ask(launcher, [found.path, "-BSc", "import sys; print(sys.executable)"], cwd);
  return { ...found, path: said.find(isFile) ?? found.path };
}

/** Hatch would fetch the plug-ins that a project requires, before it answers. */
const OFFLINE = { PIP_NO_INDEX: "1", UV_OFFLINE: "1", PYTHONDONTWRITEBYTECODE: "1" };

const answers = new Map<string, Promise<string[]>>();

/** In the checkout, and once. */
async function ask(launcher: QueryLauncher, argv: string[], cwd: string): Promise<string[]> {
  if (!await Deno.stat(cwd).catch(() => false)) return [];
  const question = JSON.stringify([argv, cwd]);
  if (!answers.has(question)) {
    const asked = launcher.build({ argv, cwd, env: OFFLINE, quiet: true });
    answers.set(
      question,
      asked.then(({ code, stdout }) => code === 0 ? stdout.match(/\S.*\S/g) ?? [] : []),
    );
  }
  return answers.get(question)!;
}
