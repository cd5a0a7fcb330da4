// npm, yarn, pnpm and Deno: lends a workspace what they installed in the checkout.
import { DELIMITER, join } from "@std/path";
import { fileNameOf, folderOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Ecosystem, Site } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import { deno } from "./deno/deno.ts";
import { lendLocalPackages } from "./deno/project.ts";
import { jest } from "./jest/jest.ts";
import { mocha } from "./mocha/mocha.ts";
import { node } from "./node/node.ts";
import { Mirror } from "./node_modules.ts";
import { lendPlugAndPlay, plugAndPlayOf } from "./plug_and_play.ts";
import { vitest } from "./vitest/vitest.ts";

export const javascript: Ecosystem = {
  // Of equally likely runners, the first wins.
  runners: [deno, vitest, jest, mocha, node],
  isUsedBy: (files) => layoutOf(files).packages.length > 0,
  spare: ["node_modules/"],
  prepare,
};

async function prepare(site: Site): Promise<Record<string, string | undefined>> {
  const { packages, folders } = layoutOf(site.files);
  const mirror = new Mirror(site, (path) => folders.has(path) || site.files.has(path));
  for (const folder of new Set(["", ...packages])) {
    mirror.lend(inFolder(folder, "node_modules"));
    await lendLocalPackages(site, folder);
  }
  const project = site.projects[0] ?? "";
  const programs = foldersAbove(`${project}/`)
    .map((folder) => join(site.root, folder, "node_modules", ".bin"));
  // Windows spells it `Path`.
  const path = Object.keys(site.env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  const env = { [path]: [...programs, site.env[path] ?? ""].join(DELIMITER) };
  const map = plugAndPlayOf(site, project);
  if (map === undefined) return env;
  // Under `yarn run`, the inherited options name the checkout's map.
  const inherited = (site.env.NODE_OPTIONS ?? "")
    .replace(/--(require|experimental-loader) ("[^"]*\.pnp\.[^"]*"|\S*\.pnp\.\S*)/g, "");
  return { ...env, NODE_OPTIONS: `${await lendPlugAndPlay(site, map)} ${inherited}`.trim() };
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
