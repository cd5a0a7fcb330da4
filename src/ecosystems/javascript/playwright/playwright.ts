// Playwright Test.
import { basename, join } from "@std/path";
import { RedgreenError } from "../../../base/errors.ts";
import { oneAtATime } from "../../../base/one_at_a_time.ts";
import { foldersAbove } from "../../../base/paths.ts";
import { type Job, onlyLists, type Runner } from "../../../engine/runner.ts";
import { detectBy, type Signs, withExtensions } from "../detection.ts";
import { installPlugins, pluginFolder, titlePatterns } from "../events.ts";
import { filesToGive, launch } from "../launch.ts";
import { dependsOn } from "../package_json.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import { resultsOf } from "../results.ts";
import { optionsExcept } from "../scripts/arguments.ts";
import { fitOf, isFoundBy } from "../scripts/fit.ts";
import { packageAt } from "../scripts/packages.ts";
import { escape } from "../syntax/titles.ts";
import { isInTestFolder, writeConfig } from "./config.ts";
import { confidenceIn, MODULES } from "./fixtures.ts";
import reporter from "./reporter.cjs" with { type: "text" };

const SIGNS: Signs = {
  modules: MODULES,
  packages: ["@playwright/test"],
  configs: withExtensions("playwright.config"),
  command: /(^|\/)playwright$/,
  runsTests: ([verb]) => verb === "test",
  verbs: ["test"],
  valued:
    /^(-[cgGj]|--(config|browser|grep.*|reporter|workers|retries|shard|timeout|output|trace|tsconfig|max-failures|repeat-each))$/,
  listed: /^--project$/,
  filters: /^(-[gG]|--grep.*)$/,
  fit: (file, { operands, settings, config = "" }) =>
    Promise.resolve(
      fitOf([isFoundBy(operands, file), isInTestFolder(file, config, settings)], settings),
    ),
};

const OVERRIDDEN =
  /^(-[gGux]|--(grep.*|reporter|shard|ui.*|debug|headed|update-snapshots|max-failures|only-changed|last-failed))$/;

const plugged = pluggedRunner({
  name: "playwright",
  signs: SIGNS,

  argumentsFor: ({ options, prefix }, scripted) => [
    ...prefix?.includes("test") ? [] : ["test"],
    ...optionsExcept(scripted, OVERRIDDEN),
    ...options.runnerArgs,
  ],

  async commandFor(job, given, script) {
    await installPlugins(job, { "reporter.cjs": reporter });
    const args = [
      ...given,
      `--config=${await writeConfig(job, given, script, SIGNS.configs)}`,
      `--reporter=list,${join(pluginFolder(job), "reporter.cjs")}`,
      `--max-failures=${job.mode === "fail-fast" ? 1 : 0}`,
      ...onlyLists(job.mode) ? ["--list"] : [],
      ...job.mode === "discover" ? [] : [`--grep=/${patternFor(job)}/`],
      "--pass-with-no-tests",
      ...filesToGive(job).map((file) => `/^${escape(file)}$/`),
    ];
    return launch(job, await packageFor(job), args, script);
  },

  read(job, events, exit) {
    const taken = /\S+(?= is already used, make sure)/.exec(exit.stderr)?.[0];
    if (taken === undefined) return resultsOf(job, events, exit);
    throw new RedgreenError(
      `Cannot start Playwright's webServer: another server answers at ${taken}, and that one ` +
        "does not run the code of each side. Stop it.",
    );
  },
});

/** Runs take turns, or one would get its pages from the other's server. */
const inItsTurn = oneAtATime();

export const playwright: Runner = {
  ...plugged,
  run: (job) => inItsTurn(() => plugged.run(job)),

  /** It mostly stands beside a runner of unit tests, and its own tests get `test` from a fixtures file. */
  async detect(file, files) {
    const found = await detectBy(SIGNS, file, files);
    if (!found || found.confidence === 0 || found.confidence === 3) return found;
    return { ...found, confidence: await confidenceIn(file, files) };
  },
};

/** Playwright matches the project, the file and the titles, each with its tags, joined by spaces. */
function patternFor({ targets }: Job): string {
  const tags = "(?: @\\S+)*";
  return targets.map((target) =>
    `${escape(basename(target.file))}${tags} (?:${
      titlePatterns(target, `${tags} `).join("|")
    })${tags}$`
  ).join("|");
}

async function packageFor({ project, head }: Job): Promise<string> {
  for (const folder of foldersAbove(`${project}/`)) {
    const { manifest } = await packageAt(head, folder);
    if (dependsOn(manifest, "@playwright/test")) return "@playwright/test";
  }
  return "playwright";
}
