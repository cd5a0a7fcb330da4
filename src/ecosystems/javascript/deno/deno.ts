// `deno test`.
import { DELIMITER, isAbsolute, join, toFileUrl } from "@std/path";
import { RedgreenError } from "../../../base/errors.ts";
import { isFile } from "../../../base/folders.ts";
import { pathWithin } from "../../../base/paths.ts";
import type { Exit } from "../../../base/process.ts";
import { nearestProject } from "../../../engine/manifests.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import type { Results } from "../../../model/results.ts";
import { declaredBy, scriptOf } from "../declared.ts";
import { isScript, namesAny, ownScript, profileOf } from "../detection.ts";
import { discover } from "../discovery.ts";
import { type Event, installPlugins, pluginFolder, readEvents } from "../events.ts";
import { errorFromText } from "../failures.ts";
import { asScripted, filesToGive } from "../launch.ts";
import { resultsIn, resultsOf } from "../results.ts";
import { CONFIGS, SIGNS, taskOptionsOf } from "./project.ts";
import { TapReport } from "./tap.ts";
import preload from "./preload.mjs" with { type: "text" };

export const deno: Runner = {
  name: "deno",
  ...declaredBy(SIGNS),

  async detect(file, files) {
    if (!isScript(file)) return undefined;
    const configured = nearestProject(file, files, CONFIGS);
    const nearest = nearestProject(file, files, [...CONFIGS, "package.json"]);
    const project = configured ?? nearest ?? "";
    const profile = profileOf(await ownScript(SIGNS, file, files));
    if (await namesAny(file, files, SIGNS.modules)) return { project, profile, confidence: 3 };
    const isDenoOnly = nearestProject(file, files, ["package.json"]) !== configured;
    return {
      project,
      profile,
      confidence: configured === undefined || configured !== nearest ? 0 : isDenoOnly ? 2 : 1,
    };
  },

  async describe(request) {
    const files = request.targets.map(({ file }) => pathWithin(`/${request.project}`, `/${file}`)!);
    return [...request.prefix ?? ["deno", "test"], ...await optionsFor(request), ...files];
  },

  run: (job) =>
    job.mode === "discover" ? discover(job, SIGNS, (_, chosen) => run(job, chosen)) : run(job),
};

async function run(job: Job, chosen = filesToGive(job)): Promise<Results> {
  await installPlugins(job, { "preload.mjs": preload });
  const cwd = join(job.workspace.root, job.project);
  const report = new TapReport(cwd);
  const folder = pluginFolder(job);
  const words = [
    ...startOf(job),
    ...await optionsFor(job),
    ...accessTo(job, folder),
    ...job.mode === "fail-fast" ? ["--fail-fast"] : [],
    "--reporter=tap",
    `--preload=${toFileUrl(join(folder, "preload.mjs")).href}`,
    ...chosen,
  ];
  const command = asScripted(job, words, await scriptOf(SIGNS, job));
  const exit = await job.launcher.exec({
    ...command,
    env: { ...command.env, DENO_NO_UPDATE_CHECK: "1", RUST_BACKTRACE: undefined },
    onLine: (line) => report.read(line),
  });
  const events = report.complete(await readEvents(job));
  const hasBegun = events.some(({ event }) => event === "begin");
  return hasBegun || exit.timedOut ? resultsOf(job, events, exit) : notBegun(job, exit);
}

/** The project's own Deno, else the one that runs us. A compiled redgreen is none. */
function startOf({ prefix, launcher: { env } }: Job): string[] {
  if (prefix) return prefix.includes("test") ? prefix : [...prefix, "test"];
  const name = Deno.build.os === "windows" ? "deno.exe" : "deno";
  const folders = (env.PATH ?? env.Path ?? "").split(DELIMITER).filter((each) => isAbsolute(each));
  const isInstalled = folders.some((folder) => isFile(join(folder, name)));
  return [isInstalled || Deno.build.standalone ? "deno" : Deno.execPath(), "test"];
}

const PERMISSION = /^(-[APRWNESI](=|$)|--(allow-|permission-set))/;

/** Type errors would stop every test, although Deno can run them all. */
async function optionsFor(request: Request): Promise<string[]> {
  const given = [...request.prefix ?? [], ...request.options.runnerArgs];
  const nameOf = (option: string): string => option.split("=")[0]!;
  const args = request.prefix ? [] : await taskOptionsOf(request);
  const defaults = [
    ...given.some((word) => PERMISSION.test(word)) ? [] : ["--allow-all"],
    ...given.some((word) => /^--(no-)?check/.test(word)) ? [] : ["--no-check"],
    ...args.some((word) => word.startsWith("-") && given.map(nameOf).includes(nameOf(word)))
      ? []
      : args,
  ];
  return [...defaults, ...request.options.runnerArgs];
}

/** Under permissions of the user's choice, the plug-in still has to read its plan and report. */
function accessTo({ prefix = [], options, workspace: { root } }: Job, folder: string): string[] {
  const given = [...prefix, ...options.runnerArgs].filter((word) => PERMISSION.test(word));
  const has = (...words: string[]): boolean => words.some((word) => given.includes(word));
  if (given.length === 0 || has("-A", "--allow-all")) return [];
  return [
    ...has("-R", "--allow-read") ? [] : [`--allow-read=${folder},${root}`],
    ...has("-W", "--allow-write") ? [] : [`--allow-write=${folder}`],
  ];
}

/** One module that is missing or malformed stops all files, so then each is run alone. */
async function notBegun(job: Job, exit: Exit): Promise<Results> {
  const said = exit.stderr.slice(Math.max(0, exit.stderr.search(/^(\S{0,12})error/m)));
  const error = errorFromText(said);
  error.message = error.message.replace(/^error: /, "");
  if (error.message.includes("--preload")) {
    throw new RedgreenError(
      "Cannot use this Deno: it has no --preload. Install Deno 2.4 or later.",
    );
  }
  if (job.mode === "discover" || (error.stack === "" && !/Module not found/.test(error.message))) {
    return resultsOf(job, [], exit);
  }
  if (job.targets.length === 1) {
    const problem: Event = {
      event: "problem",
      file: join(job.workspace.root, job.targets[0]!.file),
      error,
    };
    return resultsIn(job, [problem]);
  }
  const all: Results = { cases: [], problems: [] };
  for (const target of job.targets) {
    const { cases, problems, ended, tools } = await run({ ...job, targets: [target] });
    all.cases.push(...cases);
    all.problems.push(...problems);
    Object.assign(all, { ended: all.ended ?? ended, tools: all.tools ?? tools });
  }
  return all;
}
