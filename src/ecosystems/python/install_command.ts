// The command that would install a project's dependencies, for a message.
import { inFolder } from "../../base/paths.ts";
import { commandLine, inDirectory } from "../../base/shell.ts";
import type { Request } from "../../engine/runner.ts";
import { findInterpreter } from "./interpreter.ts";
import { managersOf } from "./managers.ts";

const REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-test.txt"];

/** Undefined for a project that leaves its environment to the user. */
export async function managedInstallOf(
  { project, head, options }: Request,
): Promise<string | undefined> {
  if (options.python) return undefined;
  if (head.has(inFolder(project, "uv.lock"))) return inDirectory(project, "uv sync");
  for (const { manager: { install }, folder } of await managersOf(project, head)) {
    if (install) return inDirectory(folder, install);
  }
}

export async function installCommandOf(request: Request): Promise<string | undefined> {
  const { project, head } = request;
  const managed = await managedInstallOf(request);
  if (managed) return managed;
  const has = (name: string): boolean => head.has(inFolder(project, name));
  const lists = REQUIREMENTS.filter(has).flatMap((name) => ["-r", name]);
  if (lists.length === 0 && !has("pyproject.toml") && !has("setup.py")) return undefined;
  const python = findInterpreter(request, Deno.env.toObject())?.path ?? "python";
  const wanted = lists.length > 0 ? lists : ["-e", "."];
  return inDirectory(project, commandLine([python, "-m", "pip", "install", ...wanted]));
}
