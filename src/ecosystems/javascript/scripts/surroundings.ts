// The folder and the variables that a script has given one of its commands.
import { relative } from "@std/path/posix";
import { commandLine } from "../../../base/shell.ts";

export interface Surroundings {
  /** A repository path. */
  folder: string;
  env: Record<string, string>;
  /** Programs that set more variables and then start the rest, as `dotenv --` does. Outermost first. */
  wrappers: { folder: string; words: string[] }[];
  /** The repository paths of the files that those read. */
  envFiles: string[];
}

export const HAS_SH: boolean = Deno.build.os !== "windows";

export function wrapped(around: Surroundings, words: string[]): Surroundings {
  return { ...around, wrappers: [...around.wrappers, { folder: around.folder, words }] };
}

/** Leaves a line that sets variables to a real shell, which alone can tell their values. */
export function afterLine(around: Surroundings, line: string): Surroundings {
  return HAS_SH ? wrapped(around, shellBefore(line)) : around;
}

function shellBefore(line: string): string[] {
  return ["/bin/sh", "-c", `${line} && exec "$@"`, "sh"];
}

export function withVariable(around: Surroundings, name: string, value: string): Surroundings {
  // It must override what a wrapper sets. Node's options also carry our plug-ins, so they go first.
  return around.wrappers.length > 0 && HAS_SH && name !== "NODE_OPTIONS"
    ? wrapped(around, ["env", `${name}=${value}`])
    : { ...around, env: { ...around.env, [name]: value } };
}

/** The words that start a program in these surroundings, and the folder to give them in. */
export function startedIn(
  { folder, wrappers }: Surroundings,
  argv: string[],
): { argv: string[]; folder: string } {
  const outer = wrappers.flatMap((wrapper, index) => {
    const way = relative(`/${wrapper.folder}`, `/${wrappers[index + 1]?.folder ?? folder}`);
    return [...wrapper.words, ...way ? shellBefore(commandLine(["cd", `./${way}`])) : []];
  });
  return { argv: [...outer, ...argv], folder: wrappers[0]?.folder ?? folder };
}
