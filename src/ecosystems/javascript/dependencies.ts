// npm, yarn, pnpm and Deno: lends a workspace what they installed in the checkout.
import { DELIMITER, join } from "@std/path";
import { fileNameOf, folderOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import type { Files } from "../../git/tree.ts";
import { lendLocalPackages } from "./deno/project.ts";
import { Mirror } from "./node_modules.ts";
import { lendPlugAndPlay, plugAndPlayOf } from "./plug_and_play.ts";

export const dependencies: Dependencies = {
  isUsedBy: (files) => layoutOf(files).packages.length > 0,
  spare: ["node_modules/"],
  lend,
};

async function lend(job: LendingJob): Promise<Record<string, string | undefined>> {
  const { packages, folders } = layoutOf(job.head);
  const owners = [...new Set(["", ...packages])];
  const installed = owners.map((folder) => inFolder(folder, "node_modules"));
  new Mirror(job, installed, (path) => folders.has(path) || job.head.has(path)).lend();
  for (const folder of owners) await lendLocalPackages(job, folder);
  const programs = foldersAbove(`${job.project}/`)
    .map((folder) => join(job.workspace.root, folder, "node_modules", ".bin"));
  // Windows spells it `Path`.
  const path = Object.keys(job.launcher.env).find((name) => name.toUpperCase() === "PATH") ??
    "PATH";
  const env = { [path]: [...programs, job.launcher.env[path] ?? ""].join(DELIMITER) };
  const map = plugAndPlayOf(job, job.project);
  if (map === undefined) return env;
  // Under `yarn run`, the inherited options name the checkout's map.
  const inherited = (job.launcher.env.NODE_OPTIONS ?? "")
    .replace(/--(require|experimental-loader) ("[^"]*\.pnp\.[^"]*"|\S*\.pnp\.\S*)/g, "");
  return { ...env, NODE_OPTIONS: `${await lendPlugAndPlay(job, map)} ${inherited}`.trim() };
}

interface Layout {
  /** The folders that have a manifest. */
  packages: string[];
  /** Every folder that holds a tracked file. */
  folders: Set<string>;
}

const layouts = new WeakMap<Files, Layout>();

function layoutOf(files: Files): Layout {
  const layout = layouts.get(files) ?? {
    packages: files.paths.filter((path) => /^(package\.json|deno\.jsonc?)$/.test(fileNameOf(path)))
      .map(folderOf),
    folders: new Set(
      [...new Set(files.paths.map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)),
    ),
  };
  layouts.set(files, layout);
  return layout;
}
