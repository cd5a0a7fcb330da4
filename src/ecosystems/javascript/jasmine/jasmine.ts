// Jasmine, under Node.
import { join } from "@std/path";
import type { Runner } from "../../../engine/runner.ts";
import type { Signs } from "../detection.ts";
import { installPlugins, pluginFolder } from "../events.ts";
import { launch } from "../launch.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import { optionsExcept } from "../scripts/arguments.ts";
import { pathFrom } from "../scripts/calls.ts";
import { fitOf, isAmong } from "../scripts/fit.ts";
import specs from "./specs.cjs" with { type: "text" };

const SIGNS: Signs = {
  modules: [],
  packages: ["jasmine"],
  configs: ["mjs", "json", "js"].map((end) => `spec/support/jasmine.${end}`),
  command: /(^|\/)jasmine(\.js)?$/,
  filters: /^--filter/,
  async fit(file, { operands, settings, around: { folder } }) {
    const specFolder = pathFrom(folder, settings.values.get("spec_dir")?.[0] ?? ".");
    const isFound = await isAmong(operands, folder, file) ??
      await isAmong(settings.values.get("spec_files"), specFolder, file);
    return fitOf([isFound], settings);
  },
};

const OVERRIDDEN = /^--(parallel|fail-fast|filter.*|reporter|random|seed)$/;

export const jasmine: Runner = pluggedRunner({
  name: "jasmine",
  signs: SIGNS,

  argumentsFor: ({ options }, scripted) => [
    ...optionsExcept(scripted, OVERRIDDEN),
    ...options.runnerArgs,
  ],

  /** The plug-in names the files, which Jasmine would take for globs. */
  async commandFor(job, args, script) {
    await installPlugins(job, { "specs.cjs": specs });
    const plugin = `--require=${join(pluginFolder(job), "specs.cjs")}`;
    return launch(job, "jasmine", [plugin, ...args], script);
  },
});
