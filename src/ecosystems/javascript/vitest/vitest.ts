// vitest.
import { join } from "@std/path";
import type { Command } from "../../../base/process.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import { type Signs, withExtensions } from "../detection.ts";
import { installPlugins, pluginFolder } from "../events.ts";
import { launch } from "../launch.ts";
import { optionsAmong, type Script } from "../package_json.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import lingering from "./lingering.mjs" with { type: "text" };
import reporter from "./reporter.mjs" with { type: "text" };
import reporting from "./reporting.mjs" with { type: "text" };
import reruns from "./reruns.mjs" with { type: "text" };
import runnerModule from "./runner_module.mjs" with { type: "text" };
import server from "./server.mjs" with { type: "text" };

const SIGNS: Signs = {
  modules: ["vitest"],
  packages: ["vitest"],
  configs: withExtensions("vitest.config", "vitest.workspace"),
  command: /(^|\/)vitest(\.mjs)?$/,
};

export const vitest: Runner = pluggedRunner({
  name: "vitest",
  signs: SIGNS,
  layout: "in-child",
  defaultReporter: "--reporter=default",
  argumentsFor,
  commandFor,
});

function argumentsFor({ options, prefix }: Request, script: string[]): string[] {
  const scripted = optionsAmong(
    script,
    /^(-c|-r|--(config|root|environment|mode|pool|testTimeout|test-timeout))$/,
    /^--(globals|dom|no-isolate)$/,
  );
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
    "--coverage.enabled=false",
    "--passWithNoTests",
    `--reporter=${join(pluginFolder(job), "reporter.mjs")}`,
    `--bail=${job.mode === "fail-fast" ? 1 : 0}`,
    ...job.targets.map(({ file }) => join(job.workspace.root, file)),
  ], script);
}
