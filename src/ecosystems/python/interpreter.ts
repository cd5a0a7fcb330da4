// Finds the interpreter whose packages the tests are to use.
import { basename, DELIMITER, dirname, join, resolve } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { isFile } from "../../base/folders.ts";
import { foldersAbove, inFolder } from "../../base/paths.ts";
import type { LendingJob } from "../../engine/ecosystems.ts";
import type { Request, Variables } from "../../engine/runner.ts";

const WINDOWS = Deno.build.os === "windows";

export interface Interpreter {
  /** Not resolved, since a virtual environment's interpreter is a link. */
  path: string;
  /** The repository path of its environment, if that is the checkout's `.venv` or `venv`. */
  venv?: string;
}

type Place = Pick<Request, "checkout" | "project" | "options">;

export function pythonIn(environment: string): string {
  return join(environment, ...WINDOWS ? ["Scripts", "python.exe"] : ["bin", "python"]);
}

/** `--python`, else the nearest `.venv` or `venv`, else the active one. */
export function findInterpreter(place: Place, env: Variables): Interpreter | undefined {
  const { checkout, options: { python } } = place;
  if (python !== undefined) return { path: namedInterpreter(python, checkout, env) };
  const venv = nearestVenv(checkout, place.project);
  if (venv !== undefined) return { path: pythonIn(join(checkout, venv)), venv };
  const path = [env.VIRTUAL_ENV && pythonIn(env.VIRTUAL_ENV)].find(isFile) ??
    onPath(WINDOWS ? ["python", "python3"] : ["python3", "python"], env);
  return path === undefined ? undefined : { path };
}

export function nearestVenv(root: string, project: string): string | undefined {
  return foldersAbove(inFolder(project, "-"))
    .flatMap((folder) => [inFolder(folder, ".venv"), inFolder(folder, "venv")])
    .find((venv) => isFile(pythonIn(join(root, venv))));
}

function namedInterpreter(name: string, checkout: string, env: Variables): string {
  const paths = [resolve(name), resolve(checkout, name)].flatMap((path) => [path, pythonIn(path)]);
  const found = (basename(name) === name ? onPath([name], env) : undefined) ?? paths.find(isFile);
  if (found) return found;
  throw new RedgreenError(
    `Cannot find the interpreter ${name}. Give --python a path, or a name that is on PATH.`,
  );
}

/** Windows spells it `Path`. */
export function pathVariable(env: Variables): string {
  return Object.keys(env).find((name) => WINDOWS && name.toUpperCase() === "PATH") ?? "PATH";
}

export function onPath(names: string[], env: Variables): string | undefined {
  return (env[pathVariable(env)] ?? "").split(DELIMITER).filter(Boolean)
    .flatMap((folder) => names.map((name) => resolve(folder, WINDOWS ? `${name}.exe` : name)))
    .find(isFile);
}

const answers = new Map<string, Promise<string | undefined>>();

/**
 * The shims of pyenv and its kin, and Poetry, choose an interpreter by the folder that they run
 * in. So they are asked in the checkout, once.
 */
export async function behindLaunchers(
  found: Interpreter | undefined,
  job: LendingJob,
  project: string,
): Promise<Interpreter | undefined> {
  const { exec = "", cmd = "", python } = job.options;
  const usesPoetry = /\bpoetry run\b/.test(`${exec} ${cmd}`) && !python && !found?.venv;
  const argv = usesPoetry
    ? ["poetry", "env", "info", "--executable"]
    : found && basename(dirname(found.path)) === "shims"
    ? [found.path, "-BSc", "import sys; print(sys.executable)"]
    : undefined;
  if (!argv) return found;
  const own = join(job.checkout, project);
  const cwd = await Deno.stat(own).then(() => own, () => job.checkout);
  const question = JSON.stringify([argv, cwd]);
  if (!answers.has(question)) {
    const asked = job.launcher.build({ argv, cwd, quiet: true });
    answers.set(question, asked.then(({ stdout }) => [stdout.trim()].find(isFile)));
  }
  const path = await answers.get(question);
  return path === undefined ? found : { path };
}
