// Chooses between a project's wrapper script and the installed build tool.
import { join } from "@std/path";
import { followed } from "../../../base/folders.ts";
import { foldersAbove, inFolder } from "../../../base/paths.ts";
import type { Request } from "../../../engine/runner.ts";

export interface Starters {
  installed: string;
  wrapper: string;
  /** Without this file, the wrapper does not know what to start. */
  wrapperSettings: string;
}

const WINDOWS = Deno.build.os === "windows";

/** The words that start the tool. The wrapper's path is absolute where a workspace is given. */
export function starterOf(request: Request, starters: Starters, root?: string): string[] {
  const { prefix, project, head } = request;
  // We name the goals, even if `--exec` is the whole of the usual command.
  if (prefix) return prefix.at(-1) === "test" ? prefix.slice(0, -1) : prefix;
  const { installed, wrapper, wrapperSettings } = starters;
  const folders = foldersAbove(inFolder(project, wrapper));
  const depth = folders.findIndex((folder) =>
    [wrapper, wrapperSettings].every((name) => head.has(inFolder(folder, name)))
  );
  if (depth === -1) return WINDOWS ? ["cmd", "/c", installed] : [installed];
  if (root === undefined) return [`${"../".repeat(depth) || "./"}${wrapper}`];
  const script = join(root, folders[depth]!, wrapper);
  if (WINDOWS) return ["cmd", "/c", script];
  const mode = followed(script)?.mode;
  // The change may be what adds the wrapper. One that was committed on Windows is not executable.
  return !mode ? [installed] : mode & 0o100 ? [script] : ["sh", script];
}
