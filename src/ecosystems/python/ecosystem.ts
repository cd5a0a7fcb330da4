// Lends a workspace the user's Python packages, with the project's own code taken from the workspace.
import { DELIMITER, dirname, join } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import type { Ecosystem, Site } from "../../engine/runner.ts";
import { removeStaleBytecode } from "./bytecode.ts";
import { Environment } from "./environment.ts";
import {
  behindLaunchers,
  findInterpreter,
  type Interpreter,
  pathVariable,
  pythonIn,
} from "./interpreter.ts";
import { importRootsOf, projectOf, topLevelOf } from "./projects.ts";
import { pytest, unittest } from "./runners.ts";

export const python: Ecosystem = {
  runners: [pytest, unittest],
  isUsedBy: (files) => files.paths.some((path) => path.endsWith(".py")),
  spare: [],

  async prepare(site) {
    const [project = ""] = site.projects;
    const found = findInterpreter({ ...site, project }, site.env);
    const interpreter = await behindLaunchers(found, site, project);
    try {
      return await lend(site, interpreter);
    } catch (error) {
      // A command of the user's may have no use for the Python that happens to be on PATH.
      const isOptional = (site.options.cmd || site.options.exec) && !site.options.python;
      if (isOptional && error instanceof RedgreenError) return await lend(site, undefined);
      throw error;
    }
  },
};

async function lend(site: Site, interpreter: Interpreter | undefined): Promise<Site["env"]> {
  const environment = new Environment(site, interpreter);
  const scripts = await environment.ensure();
  removeStaleBytecode(environment.bytecode);
  await Deno.writeTextFile(environment.layout, layoutOf(site));
  const variables = {
    PYTHONPATH: [environment.plugins, site.env.PYTHONPATH].filter(Boolean).join(DELIMITER),
    // The plug-ins turn it on again, once they have given it a place of its own.
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONPYCACHEPREFIX: undefined,
    UV_PROJECT_ENVIRONMENT: join(site.state, "uv-environment"),
  };
  if (!interpreter) return { ...variables, VIRTUAL_ENV: undefined };

  await linkVenv(site, interpreter, environment.venv);
  const name = pathVariable(site.env);
  const path = site.env[name]?.split(DELIMITER) ?? [];
  const first = [dirname(pythonIn(environment.venv)), ...path.includes(scripts) ? [] : [scripts]];
  const isProjects = interpreter.venv !== undefined || site.options.python !== undefined;
  return {
    ...variables,
    [name]: [...first, ...path].join(DELIMITER),
    VIRTUAL_ENV: environment.venv,
    // Without an environment of the project's to borrow from, uv is left to fill one.
    ...isProjects && { UV_PROJECT_ENVIRONMENT: environment.venv, UV_NO_SYNC: "1" },
  };
}

/** Lets a command such as `.venv/bin/pytest` work, unless the set-up makes that folder itself. */
async function linkVenv(site: Site, { venv }: Interpreter, target: string): Promise<void> {
  const { cmd, exec, setup = "" } = site.options;
  const isNamed = /venv[\\/]/.test([cmd, exec, setup].join(" "));
  if (!venv || !isNamed || /(-m\s*venv|uv venv|virtualenv)\b/.test(setup)) return;
  // A folder on the way may be missing in this variant, or be a link out of the workspace.
  const parent = dirname(join(site.root, venv));
  if (await Deno.realPath(parent).catch(() => "") !== parent) return;
  await Deno.symlink(target, join(site.root, venv), { type: "junction" }).catch((error) => {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  });
}

/** Five groups of paths, as redgreen_site.py reads them. */
function layoutOf({ checkout, root, projects, watched, files }: Site): string {
  const modules = watched.filter((path) => path.endsWith(".py"));
  const owners = [...projects, ...modules.map((path) => projectOf(path, files))];
  const inWorkspace = (paths: string[]): string[] =>
    [...new Set(paths)].map((path) => join(root, path));
  return [
    [checkout],
    [root],
    inWorkspace(owners.flatMap((project) => importRootsOf(project, files))),
    inWorkspace(modules.flatMap((path) => topLevelOf(path, files) ?? [])),
    inWorkspace(watched),
  ].map((paths) => paths.join("\0")).join("\0\n\0");
}
