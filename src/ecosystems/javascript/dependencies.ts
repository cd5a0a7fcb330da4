// npm, yarn, pnpm and Deno: lends a workspace what they installed in the checkout.
import { inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { lendLocalPackages } from "./deno/project.ts";
import { installCommandOf, pathFor } from "./launch.ts";
import { layoutOf } from "./layout.ts";
import { Mirror } from "./node_modules.ts";
import { lendPlugAndPlay, plugAndPlayOf } from "./plug_and_play.ts";

const MISSING_PACKAGE = /Cannot find (module|package) ['"][\w@]|: (command )?not found/;

export const dependencies: Dependencies = {
  isUsedBy: (files) => layoutOf(files).packages.length > 0,
  lend,
  installCommand: (cause, request) =>
    Promise.resolve(MISSING_PACKAGE.test(cause) ? installCommandOf(request) : undefined),
};

async function lend(job: LendingJob): Promise<Record<string, string | undefined>> {
  const { packages, folders } = layoutOf(job.head);
  const owners = [...new Set(["", ...packages])];
  const installed = owners.map((folder) => inFolder(folder, "node_modules"));
  new Mirror(job, installed, (path) => folders.has(path) || job.head.has(path)).lend();
  for (const folder of owners) await lendLocalPackages(job, folder);
  const env = pathFor(job, job.project);
  const map = plugAndPlayOf(job, job.project);
  if (map === undefined) return env;
  // Under `yarn run`, the inherited options name the checkout's map.
  const inherited = (job.launcher.env.NODE_OPTIONS ?? "")
    .replace(/--(require|experimental-loader) ("[^"]*\.pnp\.[^"]*"|\S*\.pnp\.\S*)/g, "");
  return { ...env, NODE_OPTIONS: `${await lendPlugAndPlay(job, map)} ${inherited}`.trim() };
}
