// Finds the interpreter whose packages the tests are to use.
import { basename, DELIMITER, join, resolve } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { isFile } from "../../base/folders.ts";
import { foldersAbove, inFolder } from "../../base/paths.ts";
import type { Request, Variables } from "../../engine/runner.ts";

const WINDOWS = Deno.build.os === "windows";

export interface Interpreter {
  /** Not resolved, since a virtual environment's interpreter is a link. */
  path: string;
  /** The repository path of its environment, if that is the checkout's `.venv` or `venv`. */
  venv?: string;
  /** How it was found, in words. */
  from: string;
}

type Place = Pick<Request, "checkout" | "project" | "options">;

export function pythonIn(environment: string): string {
  return join(environment, ...WINDOWS ? ["Scripts", "python.exe"] : ["bin", "python"]);
}

/** `--python`, else the nearest `.venv` or `venv`, else the active one. */
export function findInterpreter(place: Place, env: Variables): Interpreter | undefined {
  const { checkout, options: { python } } = place;
  if (python !== undefined) {
    return { path: namedInterpreter(python, checkout, env), from: "--python" };
  }
  const venv = nearestVenv(checkout, place.project);
  if (venv !== undefined) {
    return { path: pythonIn(join(checkout, venv)), venv, from: `${venv} in the checkout` };
  }
  const active = [env.VIRTUAL_ENV && pythonIn(env.VIRTUAL_ENV)].find(isFile);
  if (active) return { path: active, from: "VIRTUAL_ENV" };
  const path = onPath(WINDOWS ? ["python", "python3"] : ["python3", "python"], env);
  return path === undefined ? undefined : { path, from: "PATH" };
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
