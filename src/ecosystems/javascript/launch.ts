// Starts a runner that npm installs, from the project's own dependencies.
import { DELIMITER, dirname, join } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { foldersAbove, inFolder } from "../../base/paths.ts";
import type { Command } from "../../base/process.ts";
import { inDirectory } from "../../base/shell.ts";
import type { Job, Request, Variables } from "../../engine/runner.ts";
import { objectIn } from "./package_json.ts";
import { plugAndPlayOf } from "./plug_and_play.ts";
import { pathFrom } from "./scripts/calls.ts";
import { nodeOptionsOf, type Script } from "./scripts/script.ts";
import { startedIn, type Surroundings } from "./scripts/surroundings.ts";

/** The command for a package's program, as its script would start it. */
export async function launch(
  job: Job,
  name: string,
  args: string[],
  script?: Script,
): Promise<Command> {
  const start = job.prefix ??
    [
      "node",
      ...script ? nodeOptionsOf(script) : [],
      ownProgramOf(job, script) ?? await programOf(job, name),
    ];
  return asScripted(job, [...start, ...args], script);
}

/** Gives any command the variables of the script. */
export function asScripted(job: Job, words: string[], script?: Script): Command {
  const { root } = job.workspace;
  if (!script) return { argv: words, cwd: join(root, job.project), env: {} };
  const { argv, folder } = startedIn(script.around, words);
  return { argv, cwd: join(root, folder), env: variablesFor(job, script.around) };
}

export function variablesFor({ launcher }: Job, around: Surroundings): Variables {
  const env = { ...around.env };
  // Plug'n'Play needs its own options too.
  if (env.NODE_OPTIONS) env.NODE_OPTIONS = `${launcher.env.NODE_OPTIONS ?? ""} ${env.NODE_OPTIONS}`;
  return env;
}

/** A runner's own repository starts it from its sources: `node bin/jasmine.js`. */
function ownProgramOf({ head, workspace }: Job, script: Script | undefined): string | undefined {
  if (!script?.step || !script.launcher.includes("node")) return undefined;
  const path = pathFrom(script.around.folder, script.step.words[script.launcher.length]!);
  return head.has(path) ? join(workspace.root, path) : undefined;
}

async function programOf(job: Job, name: string): Promise<string> {
  for (const folder of foldersAbove(`${job.project}/`)) {
    const manifest = join(job.workspace.root, folder, "node_modules", name, "package.json");
    const text = await Deno.readTextFile(manifest).catch(() => undefined);
    if (text === undefined) continue;
    const { bin } = JSON.parse(text);
    return join(
      dirname(manifest),
      String(objectIn(bin)[name] ?? Object.values(objectIn(bin))[0] ?? bin),
    );
  }
  if (plugAndPlayOf(job, job.project) !== undefined) {
    const exit = await job.launcher.build({
      argv: ["node", "--print", PROGRAM_THROUGH_NODE, name],
      cwd: join(job.workspace.root, job.project),
      quiet: true,
    });
    if (exit.code === 0) return exit.stdout.trim();
  }
  throw new RedgreenError(
    `Cannot find ${name} in ${join(job.checkout, job.project, "node_modules")}: it is not ` +
      `installed. Run \`${installCommandOf(job)}\`, or say how the runner starts with --exec.`,
  );
}

const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "deno.lock": "deno",
};

export function installCommandOf({ project, head }: Request): string {
  for (const folder of foldersAbove(`${project}/`)) {
    const found = Object.entries(LOCK_FILES).find(([name]) => head.has(inFolder(folder, name)));
    if (found) return inDirectory(folder, `${found[1]} install`);
  }
  return inDirectory(project, "npm install");
}

/** Only Node itself can look into Plug'n'Play's archives. */
const PROGRAM_THROUGH_NODE = `
  const name = process.argv[1];
  const manifest = require.resolve(name + "/package.json");
  const { bin } = require(manifest);
  require("path").join(manifest, "..", bin[name] || (typeof bin === "string" ? bin : Object.values(bin)[0]))`;

/** The PATH of a script that runs in this folder. */
export function pathFor({ workspace, launcher: { env } }: Job, folder: string): Variables {
  const programs = foldersAbove(`${folder}/`)
    .map((each) => join(workspace.root, each, "node_modules", ".bin"));
  // Windows spells it `Path`.
  const name = Object.keys(env).find((each) => each.toUpperCase() === "PATH") ?? "PATH";
  return { [name]: [...programs, env[name] ?? ""].join(DELIMITER) };
}

/** The files to give the runner. Under `discover` it has to find them itself. */
export function filesToGive({ mode, targets, workspace: { root } }: Job): string[] {
  return mode === "discover" ? [] : targets.map(({ file }) => join(root, file));
}
