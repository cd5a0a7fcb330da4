// Playwright's configuration: where it puts the tests, and what a run changes in it.
import { basename, dirname, join, resolve } from "@std/path";
import { followed, isFile } from "../../../base/folders.ts";
import { folderOf, isUnder } from "../../../base/paths.ts";
import type { Job } from "../../../engine/runner.ts";
import { argumentsIn, valuesOf } from "../scripts/arguments.ts";
import { pathFrom } from "../scripts/calls.ts";
import type { Settings } from "../scripts/fit.ts";
import { CONFIG_OPTION, type Script } from "../scripts/script.ts";

/** Undefined where the configuration does not spell the folder out. */
export function isInTestFolder(
  file: string,
  config: string,
  { values }: Settings,
): boolean | undefined {
  const parts = values.get("testDir");
  return parts?.length ? isUnder(pathFrom(folderOf(config), parts.join("/")), file) : undefined;
}

/**
 * Writes a configuration that wraps the project's, and returns its path. It lies beside that one,
 * since paths in it start there. `usual` are the names that Playwright looks for.
 */
export async function writeConfig(
  job: Job,
  args: string[],
  script: Script | undefined,
  usual: string[],
): Promise<string> {
  const named = valuesOf(argumentsIn(args, CONFIG_OPTION).options, CONFIG_OPTION).at(-1);
  const given = resolve(job.workspace.root, script?.around.folder ?? job.project, named ?? ".");
  const folder = followed(given)?.isDirectory ? given : dirname(given);
  const own = folder === given ? usual.map((name) => join(folder, name)).find(isFile) : given;
  const path = join(folder, `redgreen.config.${/\.m[jt]s$/.test(own ?? "") ? "mts" : "ts"}`);
  const start = own
    ? `import config from ${JSON.stringify(`./${basename(own)}`)};`
    : "const config = {};";
  await Deno.writeTextFile(path, `${start}${OVERRIDES}`);
  return path;
}

/** A server that is running already has the checkout's code, whichever side is being tested. */
const OVERRIDES = `
const servers = [config.webServer ?? []].flat();
for (const server of servers) server.reuseExistingServer = false;
process.env.REDGREEN_STARTS_SERVER = servers.length > 0 || config.globalSetup ? "1" : "";
config.updateSnapshots = "none";
export default config;
`;
