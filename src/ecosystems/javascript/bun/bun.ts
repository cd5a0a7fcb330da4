// `bun test`. Its JUnit report has the results, and a preloaded module adds what that lacks.
import { join } from "@std/path";
import { ifMissing } from "../../../base/errors.ts";
import { pathWithin } from "../../../base/paths.ts";
import type { Exit } from "../../../base/process.ts";
import { inTurn } from "../../../engine/in_turn.ts";
import { readCases } from "../../../engine/junit/xml.ts";
import {
  type Job,
  onlyLists,
  type Request,
  type Runner,
  type Target,
} from "../../../engine/runner.ts";
import type { Results } from "../../../model/results.ts";
import { declaredBy, scriptOf } from "../declared.ts";
import type { Signs } from "../detection.ts";
import { discover } from "../discovery.ts";
import {
  type CaseEvent,
  type Event,
  installPlugins,
  pluginFolder,
  readEvents,
  titlePatterns,
} from "../events.ts";
import { asScripted } from "../launch.ts";
import { resultsOf } from "../results.ts";
import { optionsExcept } from "../scripts/arguments.ts";
import { fitOf, isFoundBy } from "../scripts/fit.ts";
import type { Script } from "../scripts/script.ts";
import { eventsOf } from "./report.ts";
import preload from "./preload.mjs" with { type: "text" };

const SIGNS: Signs = {
  modules: ["bun:test"],
  packages: [],
  configs: [],
  command: /^bun$/,
  runsTests: (args) => args.find((word) => !word.startsWith("-")) === "test",
  verbs: ["test"],
  valued: /^(-[rt]|--(preload|timeout|test-name-pattern|env-file|conditions|reporter.*|seed))$/,
  filters: /^(-t|--test-name-pattern)$/,
  fit: (file, { operands, settings }) =>
    Promise.resolve(fitOf([isFoundBy(operands.map(RegExp.escape), file)], settings)),
};

const OVERRIDDEN =
  /^(-[tu]|--(test-name-pattern|update-snapshots|watch|bail|coverage.*|reporter.*|parallel.*|shard|randomize|changed))$/;

export const bun: Runner = {
  name: "bun",
  ...declaredBy(SIGNS),

  describe: async (request) => [
    ...wordsFor(request, await scriptOf(SIGNS, request)),
    ...request.targets.map((target) => pathOf(request, target)),
  ],

  async run(job) {
    if (job.mode === "discover") {
      return discover(job, SIGNS, (script, chosen) => run(job, script, chosen));
    }
    const script = await scriptOf(SIGNS, job);
    // One pattern holds for all the files of a run.
    return inTurn(
      job.targets,
      job.mode === "fail-fast",
      (target) =>
        run({ ...job, targets: [target] }, script, [pathOf(job, target)], filterFor(target)),
    );
  },
};

function wordsFor({ prefix, options }: Request, script: Script | undefined): string[] {
  const scripted = ["bun", "test", ...optionsExcept(script?.options ?? [], OVERRIDDEN)];
  const start = !prefix ? scripted : prefix.includes("test") ? prefix : [...prefix, "test"];
  return [...start, ...options.runnerArgs];
}

function pathOf({ project }: Request, { file }: Target): string {
  return `./${pathWithin(`/${project}`, `/${file}`)}`;
}

function filterFor(target: Target): RegExp {
  return new RegExp(`^ ?(?:${titlePatterns(target, " ").join("|")})$`);
}

async function run(
  job: Job,
  script: Script | undefined,
  chosen: string[],
  filter?: RegExp,
): Promise<Results> {
  const report = join(pluginFolder(job), "report.xml");
  const start = async (job: Job): Promise<{ exit: Exit; found?: Event[] }> => {
    await Deno.remove(report).catch(ifMissing);
    await installPlugins(job, { "preload.mjs": preload });
    const command = asScripted(job, [
      ...wordsFor(job, script),
      ...["--no-install", "--preload", join(pluginFolder(job), "preload.mjs")],
      ...["--reporter=junit", `--reporter-outfile=${report}`],
      ...filter ? [`--test-name-pattern=${filter.source}`] : [],
      ...chosen,
    ], script);
    const exit = await job.launcher.exec(command);
    const file = await Deno.open(report).catch(ifMissing);
    return {
      exit,
      found: file && eventsOf(await readCases(file.readable), command.cwd, job.targets[0]!, filter),
    };
  };
  const { exit, found } = await start(job);
  const events = await readEvents(job);
  if (found) return resultsOf(job, [...events, ...found, { event: "end" }], exit);
  if (!events.some(({ event }) => event === "running") || onlyLists(job.mode)) {
    return resultsOf(job, events, exit);
  }
  // A run that is cut short leaves no report, so any of its tests may have been the one under way.
  const listed = (await start({ ...job, mode: "list" })).found ?? [];
  const suspects = listed.filter((each): each is CaseEvent => each.event === "case")
    .map((each): Event => each.status === "skipped" ? each : { ...each, status: "started" });
  return resultsOf(job, [...events, ...suspects], exit);
}
