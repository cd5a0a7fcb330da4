// The folder that holds every repository's cache: where it is, and how it is kept small.
import { basename, dirname, isAbsolute, join, resolve } from "@std/path";
import { ifMissing, RedgreenError } from "../base/errors.ts";
import { lookAt, removeFolder, sizeOf } from "../base/folders.ts";
import { soleLock } from "./lock.ts";

const HOUR_MS = 3_600_000;
const LONGEST_UNUSED_MS = 30 * 24 * HOUR_MS;
const DEFAULT_LIMIT_MB = 10_240;
/** A file in each repository's folder, with its size in bytes when that was last measured. */
const SIZE = "size";

/** Undefined for a user without a home. */
export function cacheRoot(): string | undefined {
  const under = (variable: string, ...path: string[]): string | undefined => {
    const folder = Deno.env.get(variable);
    return folder && isAbsolute(folder) ? join(folder, ...path) : undefined;
  };
  const chosen = Deno.env.get("REDGREEN_CACHE_DIR");
  const root = chosen
    ? resolve(chosen)
    : Deno.build.os === "windows"
    ? under("LOCALAPPDATA", "redgreen")
    : Deno.build.os === "darwin"
    ? under("HOME", "Library", "Caches", "redgreen")
    : under("XDG_CACHE_HOME", "redgreen") ?? under("HOME", ".cache", "redgreen");
  return root && withoutLinks(root);
}

/** The real path of something that need not exist yet. */
function withoutLinks(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path));
  }
}

export async function folderFor(root: string, checkout: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(checkout));
  const name = basename(checkout).replace(/[^\w-]/g, "_").slice(0, 40);
  return join(root, `${name}-${new Uint8Array(digest, 0, 8).toHex()}`);
}

/** Every run holds this lock, shared, while it uses the folder. */
export function lockOf(folder: string): string {
  return `${folder}.redgreen-lock`;
}

/** They are known by their locks, as the root may hold other things too. */
export async function cachedFolders(root: string): Promise<string[]> {
  const entries = await Array.fromAsync(Deno.readDir(root)).catch(ifMissing) ?? [];
  return entries.flatMap(({ name }) => /^(.+)\.redgreen-lock$/.exec(name)?.[1] ?? [])
    .filter((name) => /-[0-9a-f]{16}$/.test(name)).map((name) => join(root, name));
}

/** Removes a repository's folder, unless a run is using it. Says whether it did. */
export async function evict(folder: string): Promise<boolean> {
  using lock = await soleLock(lockOf(folder));
  if (!lock) return false;
  await removeFolder(folder);
  await removeFolder(lockOf(folder));
  return true;
}

export function limitInBytes(): number {
  const text = Deno.env.get("REDGREEN_CACHE_MB")?.trim() || String(DEFAULT_LIMIT_MB);
  if (/^\d+$/.test(text)) return Number(text) * 1024 * 1024;
  throw new RedgreenError(
    `Cannot use REDGREEN_CACHE_MB=${text}: give a whole number of megabytes, such as 2000.`,
  );
}

/** Measuring reads every file's size, so a folder that gained no workspace is left for an hour. */
export function recordSize(folder: string, hasGrown: boolean): void {
  const record = join(folder, SIZE);
  const info = lookAt(record);
  if (!hasGrown && info?.isFile && Date.now() - Number(info.mtime) < HOUR_MS) return;
  if (info) Deno.removeSync(record, { recursive: true });
  Deno.writeTextFileSync(record, String(sizeOf(folder)));
}

/** Evicts what has long been unused, and the least recently used beyond the limit. */
export async function trim(root: string, limit: number): Promise<void> {
  const folders = await Promise.all((await cachedFolders(root)).map(async (folder) => ({
    folder,
    usedAt: Number(lookAt(lockOf(folder))?.mtime ?? 0),
    bytes: Number(await Deno.readTextFile(join(folder, SIZE)).catch(() => 0)) || 0,
  })));
  let total = 0;
  for (const { folder, usedAt, bytes } of folders.sort((a, b) => b.usedAt - a.usedAt)) {
    const isUnwanted = total + bytes > limit || Date.now() - usedAt > LONGEST_UNUSED_MS;
    // In a root that several users share, another's folder is not ours to remove.
    if (!isUnwanted || !await evict(folder).catch(() => false)) total += bytes;
  }
}
