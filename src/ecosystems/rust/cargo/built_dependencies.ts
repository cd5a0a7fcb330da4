// Saves a new workspace from compiling the dependencies that another has just compiled.
// Only packages from a registry or from git are copied. The project's own never are.
import { join } from "@std/path";
import { ifMissing } from "../../../base/errors.ts";
import { exists, removeFolder } from "../../../base/folders.ts";
import type { Job, JobWorkspace } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import { targetFolder } from "./freshness.ts";

/** For each head, the workspace that was the first to build. It settles when that is done. */
const firstToBuild = new WeakMap<Files, Promise<JobWorkspace>>();

/** `workspace` is the folder of the lock file. Dispose of the result once the build is over. */
export async function copyBuiltDependencies(
  job: Job,
  workspace: string,
): Promise<Disposable | undefined> {
  const first = firstToBuild.get(job.head);
  if (!first) {
    const { promise, resolve } = Promise.withResolvers<JobWorkspace>();
    firstToBuild.set(job.head, promise);
    return {
      [Symbol.dispose]: () => resolve(job.workspace),
    };
  }
  const lockOf = ({ root }: JobWorkspace): string => join(root, workspace, "Cargo.lock");
  if (exists(targetFolder(job.workspace.state))) return;
  if ((await fetchedPackages(lockOf(job.workspace)))?.size === 0) return;
  const source = await first;
  const names = await fetchedPackages(lockOf(source));
  if (!names?.size || source.state === job.workspace.state) return;
  const target = targetFolder(job.workspace.state);
  // The other workspace may be at work again. Half a copy is worth less than none.
  await copyOutput(targetFolder(source.state), target, names).catch(() => removeFolder(target));
}

/** As crates spell them, without any that a local package shares. Undefined with no lock file. */
async function fetchedPackages(lockFile: string): Promise<Set<string> | undefined> {
  const { parse } = await import("smol-toml");
  try {
    const lock = parse(await Deno.readTextFile(lockFile));
    const packages = lock.package as { name: string; source?: string }[];
    const namesOf = (isFetched: boolean): Set<string> =>
      new Set(
        packages.filter(({ source }) => !!source === isFetched).map(({ name }) => crateName(name)),
      );
    return namesOf(true).difference(namesOf(false));
  } catch {
    return undefined;
  }
}

function crateName(name: string): string {
  return name.replaceAll("-", "_");
}

/** A fingerprint goes first, as Cargo writes it last: it never vouches for half a file. */
const OUTPUT_FOLDERS = [".fingerprint", "build", "deps"];

/** Whatever does not fit the layout that we know is not copied, and so is compiled again. */
async function copyOutput(from: string, to: string, names: Set<string>): Promise<void> {
  for (const profile of (await entriesOf(from)).filter(({ isDirectory }) => isDirectory)) {
    for (const folder of OUTPUT_FOLDERS.map((name) => join(profile.name, name))) {
      for (const entry of await entriesOf(join(from, folder))) {
        const name = crateName(/^(.+)-[0-9a-f]{16}(\.\w+)?$/.exec(entry.name)?.[1] ?? "");
        if (!names.has(name) && !names.has(name.replace(/^lib/, ""))) continue;
        await copyWithTimes(join(from, folder), join(to, folder), entry);
      }
    }
  }
}

/** Cargo compares the times of its own output files with each other. */
async function copyWithTimes(from: string, to: string, entry: Deno.DirEntry): Promise<void> {
  const [source, copy] = [join(from, entry.name), join(to, entry.name)];
  await Deno.mkdir(entry.isDirectory ? copy : to, { recursive: true });
  if (entry.isSymlink) return await Deno.symlink(await Deno.readLink(source), copy);
  if (entry.isDirectory) {
    for (const inner of await entriesOf(source)) await copyWithTimes(source, copy, inner);
    return;
  }
  const time = (await Deno.stat(source)).mtime!;
  await Deno.copyFile(source, copy);
  await Deno.utime(copy, time, time);
}

async function entriesOf(folder: string): Promise<Deno.DirEntry[]> {
  return await Array.fromAsync(Deno.readDir(folder)).catch(ifMissing) ?? [];
}
