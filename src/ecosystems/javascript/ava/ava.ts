// AVA.
import { join, toFileUrl } from "@std/path";
import type { Runner } from "../../../engine/runner.ts";
import { type Signs, withExtensions } from "../detection.ts";
import { installPlugins, pluginFolder } from "../events.ts";
import { filesToGive, launch } from "../launch.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import { resultsOf } from "../results.ts";
import { optionsExcept, valuesOf } from "../scripts/arguments.ts";
import { fitOf, isAmong } from "../scripts/fit.ts";
import worker from "./worker.mjs" with { type: "text" };

const SIGNS: Signs = {
  modules: ["ava"],
  packages: ["ava"],
  configs: withExtensions("ava.config"),
  key: "ava",
  command: /(^|\/)ava$/,
  valued: /^(-[cmT]|--(config|concurrency|match|timeout|node-arguments))$/,
  filters: /^(-m|--match)$/,
  async fit(file, { operands, settings, around: { folder } }) {
    const globs = operands.length > 0 ? operands : settings.values.get("files");
    return fitOf([await isAmong(globs, folder, file)], settings);
  },
};

const OVERRIDDEN = /^(-[mtuw]|--(match|tap|update-snapshots|watch|fail-fast))$/;
const NODE_ARGUMENTS = /^--node-arguments$/;

export const ava: Runner = pluggedRunner({
  name: "ava",
  signs: SIGNS,

  argumentsFor: ({ options }, scripted) => [
    ...optionsExcept(scripted, OVERRIDDEN),
    ...options.runnerArgs,
  ],

  async commandFor(job, given, script) {
    await installPlugins(job, { "worker.mjs": worker });
    // Of an option that is given twice, AVA takes the last.
    const forNode = [
      ...valuesOf(script?.options ?? [], NODE_ARGUMENTS),
      `--import=${toFileUrl(join(pluginFolder(job), "worker.mjs")).href}`,
    ];
    const args = [
      ...given,
      `--node-arguments=${forNode.join(" ")}`,
      job.mode === "fail-fast" ? "--fail-fast" : "--no-fail-fast",
      ...filesToGive(job),
    ];
    const command = await launch(job, "ava", args, script);
    // A missing snapshot then fails, and is not written. No file is left to another machine.
    return { ...command, env: { ...command.env, AVA_FORCE_CI: "ci", CI_NODE_TOTAL: undefined } };
  },

  /** Each file has a worker of its own, and the run is over only if they all are. */
  read(job, events, exit) {
    const times = (kind: string): number => events.filter(({ event }) => event === kind).length;
    const isOver = !exit.timedOut && times("end") === times("begin");
    const timedOut = exit.timedOut || exit.stdout.includes("Timed out while running tests");
    return resultsOf(job, events.filter(({ event }) => isOver || event !== "end"), {
      ...exit,
      timedOut,
    });
  },
});
