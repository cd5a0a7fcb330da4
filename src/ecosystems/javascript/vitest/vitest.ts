// vitest.
import { join } from "@std/path";
import type { Command } from "../../../base/process.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import { installPlugins, pluginFolder } from "../events.ts";
import { filesToGive, launch } from "../launch.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import { type Option, optionsExcept } from "../scripts/arguments.ts";
import type { Script } from "../scripts/script.ts";
import { OVERRIDDEN, SIGNS } from "./usage.ts";
import lingering from "./lingering.mjs" with { type: "text" };
import reporter from "./reporter.mjs" with { type: "text" };
import reporting from "./reporting.mjs" with { type: "text" };
import reruns from "./reruns.mjs" with { type: "text" };
import runnerModule from "./runner_module.mjs" with { type: "text" };
import server from "./server.mjs" with { type: "text" };

export const vitest: Runner = pluggedRunner({
  name: "vitest",
  signs: SIGNS,
  layout: "in-child",
  defaultReporter: "--reporter=default",
  argumentsFor,
  commandFor,
});

function argumentsFor({ options, prefix }: Request, script: Option[]): string[] {
  const scripted = optionsExcept(script, OVERRIDDEN);
  return [...prefix?.includes("run") ? [] : ["run"], ...scripted, ...options.runnerArgs];
}

async function commandFor(job: Job, given: string[], script: Script | undefined): Promise<Command> {
  await installPlugins(job, {
    "reporter.mjs": reporter,
    "reporting.mjs": reporting,
    "reruns.mjs": reruns,
    "runner_module.mjs": runnerModule,
    "server.mjs": server,
    "lingering.mjs": lingering,
  });
  return launch(job, "vitest", [
    ...given,
    // Before vitest 1.3, `--coverage.enabled=false` gives the text "false", which turns it on.
    "--no-coverage.enabled",
    "--passWithNoTests",
    `--reporter=${join(pluginFolder(job), "reporter.mjs")}`,
    `--bail=${job.mode === "fail-fast" ? 1 : 0}`,
    ...filesToGive(job),
  ], script);
}
