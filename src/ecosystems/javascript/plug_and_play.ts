// Lends a workspace Yarn's Plug'n'Play map, with the project's own packages pointed at the copy.
import { dirname, join, relative, resolve, SEPARATOR, toFileUrl } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { lookAt } from "../../base/folders.ts";
import { foldersAbove, inFolder, pathWithin } from "../../base/paths.ts";
import type { LendingJob } from "../../engine/ecosystems.ts";

const RUNTIME = ".pnp.cjs";
const LOADER = ".pnp.loader.mjs";

/** The folder that holds a project's map. */
export function plugAndPlayOf(
  { checkout }: Pick<LendingJob, "checkout">,
  project: string,
): string | undefined {
  return foldersAbove(`${project}/`).find((folder) => lookAt(join(checkout, folder, RUNTIME)));
}

/** Returns the options that Node needs. */
export async function lendPlugAndPlay(job: LendingJob, folder: string): Promise<string> {
  const [from, to] = [join(job.checkout, folder), join(job.workspace.root, folder)];
  for (const name of [RUNTIME, LOADER, ".pnp.data.json"]) {
    // A map that is committed already fits the workspace.
    if (job.head.has(inFolder(folder, name))) continue;
    const text = await Deno.readTextFile(join(from, name)).catch(ifMissing);
    if (text === undefined) continue;
    const moved = text.replace(
      /("packageLocation": ")(\.[^"]*)/g,
      (_, key, location) => key + relocated(job, from, to, location),
    );
    await Deno.remove(join(to, name)).catch(ifMissing);
    await Deno.writeTextFile(join(to, name), moved);
  }
  const unplugged = join(".yarn", "unplugged");
  if (lookAt(join(from, unplugged)) && lookAt(join(to, ".yarn"))?.isDirectory) {
    if (!lookAt(join(to, unplugged))) {
      // The map leads to the checkout's, so a copy would go unused.
      job.lent.watch(await Deno.realPath(join(from, unplugged)));
      await Deno.symlink(join(from, unplugged), join(to, unplugged), { type: "junction" });
    }
  }
  const loader = lookAt(join(to, LOADER)) && toFileUrl(join(to, LOADER)).href;
  return [`--require ${JSON.stringify(join(to, RUNTIME))}`]
    .concat(loader ? [`--experimental-loader ${loader}`] : []).join(" ");
}

/** `A/__virtual__/HASH/N/B` stands for the folder B, N levels above A. */
const VIRTUAL = /^(.*?\/__virtual__)\/([^/]+)\/(\d+)\/(.*)$/;

/** Locations are relative to the map. Only those of the repository's own packages stay as they are. */
function relocated(job: LendingJob, from: string, to: string, location: string): string {
  const [, virtual, hash, levels, rest] = VIRTUAL.exec(location) ?? [];
  const actual = virtual
    ? resolve(from, dirname(virtual), "../".repeat(Number(levels)), rest!)
    : resolve(from, location);
  const own = pathWithin(job.checkout, actual);
  if (own !== undefined && job.head.has(inFolder(own, "package.json"))) return location;
  const path = relative(join(to, virtual ? dirname(virtual) : ""), actual).split(SEPARATOR);
  if (!virtual) return `${path.join("/")}/`;
  const down = path.filter((part) => part !== "..");
  return `${virtual}/${hash}/${path.length - down.length}/${down.join("/")}/`;
}
