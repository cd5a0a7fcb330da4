// node:test, through `node --test`.
import { join } from "@std/path";
import { pathWithin } from "../../../base/paths.ts";
import type { Exit } from "../../../base/process.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import type { Results } from "../../../model/results.ts";
import { declaredBy, scriptOf } from "../declared.ts";
import type { Signs } from "../detection.ts";
import { discover } from "../discovery.ts";
import { type Event, installPlugins, pluginFolder, readEvents } from "../events.ts";
import { asScripted } from "../launch.ts";
import { resultsOf } from "../results.ts";
import { argumentsIn, optionsExcept } from "../scripts/arguments.ts";
import { nodeOptionsOf, type Script } from "../scripts/script.ts";
import preload from "./preload.cjs" with { type: "text" };

const SIGNS: Signs = {
  modules: ["node:test"],
  packages: [],
  configs: [],
  command: /^--test$/,
  filters: /^--test-(\w+-pattern|only)$/,
  valued:
    /^(-[rC]|--(require|import|(experimental-)?loader|conditions|disable-warning|env-file(-if-exists)?|test-(timeout|concurrency|global-setup|reporter(-destination)?|(name|skip)-pattern|shard|isolation|coverage-\w+)))$/,
};

export const node: Runner = {
  name: "node",
  ...declaredBy(SIGNS),
  describe: async (request) => [...await startOf(request), ...filesOf(request)],

  async run(job) {
    if (job.mode !== "discover") {
      return start(job, await scriptOf(SIGNS, job), await patternsOf(job));
    }
    return discover(job, SIGNS, (script, chosen) => {
      // Node takes its options before `--test` too, but none after a file.
      const { options, operands } = argumentsIn(chosen, SIGNS.valued);
      const early = argumentsIn(script ? nodeOptionsOf(script) : [], SIGNS.valued).options;
      const filters = [...early, ...options].filter(({ name }) => SIGNS.filters!.test(name));
      return start(job, script, [...filters.flatMap(({ words }) => words), ...operands]);
    });
  },
};

async function start(job: Job, script: Script | undefined, chosen: string[]): Promise<Results> {
  await installPlugins(job, { "preload.cjs": preload });
  const words = [...await startOf(job), ...chosen];
  const command = asScripted(job, words, script);
  // Unlike an argument, this reaches the tests through any launcher that `--exec` names.
  const required = `--require ${JSON.stringify(join(pluginFolder(job), "preload.cjs"))}`;
  const options = `${command.env?.NODE_OPTIONS ?? job.launcher.env.NODE_OPTIONS ?? ""} ${required}`;
  const exit = await job.launcher.exec({
    ...command,
    // Started from within a test, `node --test` would run nothing.
    env: { ...command.env, NODE_OPTIONS: options, NODE_TEST_CONTEXT: undefined },
  });
  return resultsAcrossFiles(job, await readEvents(job), exit);
}

/** The options that choose tests or report on them. */
const OVERRIDDEN =
  /^--(watch.*|inspect.*|experimental-test-(coverage|isolation)|test-(reporter.*|\w+-pattern|only|shard|isolation|coverage-.*|update-snapshots))$/;

const PROGRAM = /(^|\/)(node|tsx)(\.exe|@.*)?$/;

async function startOf(request: Request): Promise<string[]> {
  const { prefix, options: { runnerArgs } } = request;
  if (prefix) {
    // A script, as in `npm test --`, has the option already.
    const lacksTest = !prefix.includes("--test") && prefix.some((word) => PROGRAM.test(word));
    return [...prefix, ...lacksTest ? ["--test"] : [], ...runnerArgs];
  }
  const script = await scriptOf(SIGNS, request);
  const { launcher = [], args = [] } = script ?? {};
  const program = launcher.findLastIndex((word) => PROGRAM.test(word));
  const loader = launcher[program]?.includes("tsx") ? ["--import", "tsx"] : [];
  const before = program === -1 ? [] : launcher.slice(program + 1);
  const { options } = argumentsIn([...loader, ...before, ...args], SIGNS.valued);
  return ["node", ...optionsExcept(options, OVERRIDDEN), "--test", ...runnerArgs];
}

function filesOf({ project, targets }: Request): string[] {
  return targets.map(({ file }) => pathWithin(`/${project}`, `/${file}`)!)
    .map((file) => file.replace(/^-/, "./-"));
}

const GLOB_SYNTAX = /[*[\]{}()]/g;

/** From version 21 on, Node takes each file for a glob, and has no way to escape one. */
async function patternsOf(job: Job): Promise<string[]> {
  const files = filesOf(job);
  if (!files.some((file) => file.match(GLOB_SYNTAX))) return files;
  const argv = [job.prefix?.[0]?.match(PROGRAM)?.input ?? "node", "--version"];
  const cwd = join(job.workspace.root, job.project);
  const { stdout } = await job.launcher.build({ argv, cwd, quiet: true });
  return /^(node )?v(18|20)\./m.test(stdout)
    ? files
    : files.map((file) => file.replace(GLOB_SYNTAX, "?"));
}

/** What the preload says as a file's process exits. */
export interface FileExit {
  event: "exit";
  file: string;
  status: number;
  isComplete: boolean;
}

/** Each file has a process of its own, and Node's exit status says nothing of how those ended. */
export async function resultsAcrossFiles(job: Job, events: Event[], exit: Exit): Promise<Results> {
  const exits = (events as (Event | FileExit)[]).filter((each) => each.event === "exit");
  const unloaded = events.flatMap((each) => each.event === "problem" ? each.file : []);
  const early = exits.find(({ isComplete, file }) => !isComplete && !unloaded.includes(file));
  const over = new Set([...exits.map(({ file }) => file), ...unloaded]);
  const isAll = job.mode === "discover"
    ? !exit.timedOut && (over.size > 0 || exit.code === 0)
    : over.size >= job.targets.length;
  const isComplete = !early && isAll;
  if (isComplete) return resultsOf(job, [...events, { event: "end" }], exit);
  const results = await resultsOf(job, events, exit);
  if (exit.timedOut || !events.some(({ event }) => event === "begin")) return results;
  const how = early ? `exited with status ${early.status} before its tests ended` : "was killed";
  return { ...results, ended: { kind: "crash", message: `the test process ${how}` } };
}
