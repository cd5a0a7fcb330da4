// A go.work, or a `replace`, can name folders that the workspace lacks, or the user's own checkout
// with the fix in it. A go.work of ours then points each at the right place.
import { dirname, isAbsolute, join, resolve } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { exists } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import type { LendingJob } from "../../engine/ecosystems.ts";

/** The value of GOWORK for a module. Undefined where Go finds the right thing by itself. */
export async function workFileFor(job: LendingJob, module: string): Promise<string | undefined> {
  const { checkout, head, workspace: { root }, launcher: { env } } = job;
  const usersFile = env.GOWORK === "off" ? undefined : usersWorkFile(job, module);
  const work = usersFile ? await directivesIn(job, usersFile) : [];
  const members = usersFile
    ? work.filter(([verb]) => verb === "use").map(([, path = ""]) => resolve(usersFile, "..", path))
    : [join(checkout, module)];

  const isTracked = !usersFile || head.has(pathWithin(checkout, usersFile) ?? "");
  let leadsOut = !isTracked;
  const moved = (from: string, path: string): string => {
    const target = resolve(from, path);
    leadsOut ||= isAbsolute(path) || pathWithin(checkout, target) === undefined;
    return JSON.stringify(inWorkspace(job, target));
  };
  const lines: string[] = [];
  const replacements = new Map<string, string>();
  const noteReplacements = (from: string, directives: string[][]): void => {
    for (const words of directives.filter(([verb]) => verb === "replace")) {
      const arrow = words.indexOf("=>");
      const target = words.slice(arrow + 1).join(" ");
      const isFolder = /^\.\.?([\\/]|$)/.test(target) || isAbsolute(target);
      replacements.set(words.slice(0, arrow).join(" "), isFolder ? moved(from, target) : target);
    }
  };
  const used: string[] = [];
  for (const member of members) {
    const directives = await directivesIn(job, join(member, "go.mod"));
    // The change may add a module, which the red run then lacks.
    if (directives.length === 0) continue;
    lines.push(`use ${JSON.stringify(inWorkspace(job, member))}`);
    used.push(...directives.flatMap(([verb, name]) => verb === "module" ? `replace ${name}` : []));
    noteReplacements(member, directives);
    if (!usersFile) lines.push(...settingsAmong(directives));
  }
  if (usersFile) {
    for (const [verb, path = ""] of work) if (verb === "use") moved(dirname(usersFile), path);
    noteReplacements(dirname(usersFile), work);
    lines.push(...settingsAmong(work));
  }

  const isVendored = !usersFile && exists(join(root, module, "vendor", "modules.txt"));
  if (!leadsOut || isVendored) {
    if (usersFile) return env.GOWORK ? inWorkspace(job, usersFile) : undefined;
    return env.GOWORK === "off" || nearestWorkFile(dirname(root)) ? "off" : undefined;
  }
  for (const name of used) replacements.delete(name);
  for (const [what, target] of replacements) lines.push(`${what} => ${target}`);
  const ours = join(job.workspace.state, "go.work");
  await Deno.writeTextFile(ours, `${lines.join("\n")}\n`);
  const sums = usersFile && await readFrom(job, `${usersFile}.sum`);
  if (sums) await Deno.writeTextFile(`${ours}.sum`, sums);
  return ours;
}

/** Where the go.work that applies is, or would be if the checkout held the head. */
function usersWorkFile(job: LendingJob, module: string): string | undefined {
  const { checkout, head, launcher: { env } } = job;
  if (env.GOWORK && env.GOWORK !== "auto") return env.GOWORK;
  return nearestWorkFile(
    join(checkout, module),
    (path) => head.has(pathWithin(checkout, path) ?? ""),
  );
}

function nearestWorkFile(
  folder: string,
  isTracked?: (path: string) => boolean,
): string | undefined {
  const path = join(folder, "go.work");
  if (isTracked?.(path) || exists(path)) return path;
  return dirname(folder) === folder ? undefined : nearestWorkFile(dirname(folder), isTracked);
}

function inWorkspace({ checkout, workspace: { root } }: LendingJob, path: string): string {
  const inside = pathWithin(checkout, path);
  return inside === undefined ? path : join(root, inside);
}

/** The workspace's version of a tracked file, and the user's of any other. */
function readFrom(job: LendingJob, path: string): Promise<string | undefined> {
  const isTracked = job.head.has(pathWithin(job.checkout, path) ?? "");
  return Deno.readTextFile(isTracked ? inWorkspace(job, path) : path).catch(ifMissing);
}

/** The lines of a go.mod or go.work as words. In a block, each starts with the block's verb. */
async function directivesIn(job: LendingJob, path: string): Promise<string[][]> {
  let block: string[] = [];
  return (await readFrom(job, path) ?? "").split("\n").flatMap((line) => {
    const words = (line.match(/\/\/.*|"(\\.|[^"\\])*"|`[^`]*`|[()]|[^\s()]+/g) ?? [])
      .filter((word) => !word.startsWith("//"))
      .map((word) => /^["`]/.test(word) ? word.slice(1, -1).replaceAll("\\\\", "\\") : word);
    if (words.at(-1) === "(") block = words.slice(0, -1);
    else if (words.at(-1) === ")") block = [];
    else if (words.length > 0) return [[...block, ...words]];
    return [];
  });
}

/** A go.work takes these over from the modules in it. */
function settingsAmong(directives: string[][]): string[] {
  return directives.filter(([verb]) => /^(go|toolchain|godebug)$/.test(verb!))
    .map((words) => words.join(" "));
}
