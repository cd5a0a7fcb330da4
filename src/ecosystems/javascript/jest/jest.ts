// jest.
import { join } from "@std/path";
import { inFolder } from "../../../base/paths.ts";
import type { Command } from "../../../base/process.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import { installPlugins, pluginFolder } from "../events.ts";
import { filesToGive, launch } from "../launch.ts";
import { dependsOn, readJson } from "../package_json.ts";
import { pluggedRunner } from "../plugged_runner.ts";
import { type Option, optionsExcept } from "../scripts/arguments.ts";
import type { Script } from "../scripts/script.ts";
import { OVERRIDDEN, SIGNS } from "./usage.ts";
import frameworks from "./frameworks.cjs" with { type: "text" };
import reporter from "./reporter.cjs" with { type: "text" };
import server from "./server.cjs" with { type: "text" };

export const jest: Runner = pluggedRunner({
  name: "jest",
  signs: SIGNS,
  layout: "in-process",
  defaultReporter: "--reporters=default",
  argumentsFor,
  commandFor,
});

/** With `--ci`, a missing snapshot fails, and is not written. */
function argumentsFor({ options }: Request, scripted: Option[]): string[] {
  return [...optionsExcept(scripted, OVERRIDDEN), "--ci", ...options.runnerArgs];
}

async function commandFor(job: Job, given: string[], script: Script | undefined): Promise<Command> {
  await installPlugins(job, {
    "reporter.cjs": reporter,
    "frameworks.cjs": frameworks,
    "server.cjs": server,
  });
  const args = [
    ...given,
    // The reporter reaches into the tests' process, so that must be its own.
    "--runInBand",
    "--forceExit",
    "--coverage=false",
    "--watchman=false",
    "--watchAll=false",
    "--passWithNoTests",
    job.mode === "fail-fast" ? "--bail" : "--no-bail",
    `--cacheDirectory=${join(job.workspace.state, "jest")}`,
    `--reporters=${join(pluginFolder(job), "reporter.cjs")}`,
    ...job.mode === "discover" ? [] : ["--runTestsByPath"],
    ...filesToGive(job),
  ];
  const manifest = await readJson(job.head, inFolder(job.project, "package.json"));
  // Create React App keeps jest's configuration to itself.
  return dependsOn(manifest, "react-scripts") && !job.prefix && script?.args[0] === "test"
    ? launch(job, "react-scripts", ["test", ...args], script)
    : launch(job, "jest", args, script);
}
