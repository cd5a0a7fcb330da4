// Lends a workspace the user's Python packages, with the project's own code taken from the workspace.
import { DELIMITER, dirname, join } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { isFile } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { pathsOf, type Variables } from "../../engine/runner.ts";
import { removeStaleBytecode } from "./bytecode.ts";
import { chooseInterpreter } from "./chosen_interpreter.ts";
import { Environment } from "./environment.ts";
import { installCommandOf } from "./install_command.ts";
import { type Interpreter, pathVariable, pythonIn } from "./interpreter.ts";
import { importRootsOf, projectOf, topLevelOf } from "./projects.ts";

export const dependencies: Dependencies = {
  isUsedBy: (files) => files.paths.some((path) => path.endsWith(".py")),
  installCommand: (cause, request) =>
    cause.includes("No module named") ? installCommandOf(request) : Promise.resolve(undefined),

  async lend(job) {
    const interpreter = await chooseInterpreter(job, job.launcher);
    try {
      return await lendFrom(job, interpreter);
    } catch (error) {
      // A command of the user's may have no use for the Python that happens to be on PATH.
      const isOptional = (job.options.cmd || job.options.exec) && !job.options.python;
      if (isOptional && error instanceof RedgreenError) return await lendFrom(job, undefined);
      throw error;
    }
  },
};

async function lendFrom(job: LendingJob, interpreter: Interpreter | undefined): Promise<Variables> {
  const environment = new Environment(job, interpreter);
  const scripts = await environment.ensure();
  removeStaleBytecode(environment.bytecode);
  await Deno.writeTextFile(environment.layout, layoutOf(job, interpreter));
  const variables = {
    PYTHONPATH: [environment.plugins, job.launcher.env.PYTHONPATH].filter(Boolean).join(DELIMITER),
    // The plug-ins turn it on again, once they have given it a place of its own.
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONPYCACHEPREFIX: undefined,
    UV_PROJECT_ENVIRONMENT: join(job.workspace.state, "uv-environment"),
  };
  if (!interpreter) return { ...variables, VIRTUAL_ENV: undefined };

  const installed = dirname(dirname(interpreter.path));
  if (isFile(join(installed, "pyvenv.cfg")) && pathWithin(job.checkout, installed)) {
    job.lent.watch(await Deno.realPath(installed), (path) => !path.includes("__pycache__"));
  }
  await linkVenv(job, interpreter, environment.venv);
  const name = pathVariable(job.launcher.env);
  const path = job.launcher.env[name]?.split(DELIMITER) ?? [];
  const first = [dirname(pythonIn(environment.venv)), ...path.includes(scripts) ? [] : [scripts]];
  const isProjects = interpreter.venv !== undefined || job.options.python !== undefined;
  return {
    ...variables,
    [name]: [...first, ...path].join(DELIMITER),
    VIRTUAL_ENV: environment.venv,
    // Without an environment of the project's to borrow from, uv is left to fill one.
    ...isProjects && { UV_PROJECT_ENVIRONMENT: environment.venv, UV_NO_SYNC: "1" },
  };
}

/** Lets a command such as `.venv/bin/pytest` work, unless the set-up makes that folder itself. */
async function linkVenv(job: LendingJob, { venv }: Interpreter, target: string): Promise<void> {
  const { cmd, exec, setup = "" } = job.options;
  const isNamed = /venv[\\/]/.test([cmd, exec, setup].join(" "));
  if (!venv || !isNamed || /(-m\s*venv|uv venv|virtualenv)\b/.test(setup)) return;
  // A folder on the way may be missing in this variant, or be a link out of the workspace.
  const parent = dirname(join(job.workspace.root, venv));
  if (await Deno.realPath(parent).catch(() => "") !== parent) return;
  await Deno.symlink(target, join(job.workspace.root, venv), { type: "junction" }).catch(
    (error) => {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    },
  );
}

/** Six groups of paths, as redgreen_site.py reads them. */
function layoutOf(
  { checkout, project, fix, head, workspace: { root } }: LendingJob,
  interpreter: Interpreter | undefined,
): string {
  const modules = pathsOf(fix).filter((path) => path.endsWith(".py"));
  const owners = [project, ...modules.map((path) => projectOf(path, head))];
  const inWorkspace = (paths: string[]): string[] =>
    [...new Set(paths)].map((path) => join(root, path));
  return [
    [checkout],
    [root],
    inWorkspace(owners.flatMap((project) => importRootsOf(project, head))),
    inWorkspace(modules.flatMap((path) => topLevelOf(path, head) ?? [])),
    inWorkspace(pathsOf(fix)),
    interpreter ? [dirname(interpreter.path)] : [],
  ].map((paths) => paths.join("\0")).join("\0\n\0");
}
