// Cargo rebuilds a crate only if one of its files is newer than its last build.
import { join } from "@std/path";
import { ifMissing } from "../../../base/errors.ts";
import { removeFolder } from "../../../base/folders.ts";
import type { JobWorkspace } from "../../../engine/runner.ts";

/** The longest tick of any file system's clock: FAT's. */
const COARSE_TICK_MS = 2000;

export function targetFolder(state: string): string {
  return join(state, "cargo-target");
}

/** Makes sure that Cargo sees every touched file as newer than what it has built. */
export async function updateFileTimes(
  { root, state }: JobWorkspace,
  touched: string[],
): Promise<void> {
  const stamp = join(state, "cargo-stamp");
  const before = await timeOf(stamp);
  await Deno.writeTextFile(stamp, "\n");
  const now = (await timeOf(stamp))!;
  if (before === undefined || touched.length === 0) return;
  // The clock was set back, so that old builds would look new for a long time.
  if (now < before) return await removeFolder(targetFolder(state));
  if (now % 1000 !== 0 || before % 1000 !== 0) return;
  // This file system keeps whole seconds, and the last build may have begun within this one.
  await new Promise((resolve) => setTimeout(resolve, COARSE_TICK_MS));
  const later = new Date();
  for (const path of touched.map((file) => join(root, file))) {
    if ((await Deno.lstat(path).catch(ifMissing))?.isFile) await Deno.utime(path, later, later);
  }
}

async function timeOf(path: string): Promise<number | undefined> {
  return (await Deno.stat(path).catch(ifMissing))?.mtime?.getTime();
}
