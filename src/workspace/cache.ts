// The folder that holds a repository's workspaces, each under a lock.
import { dirname, join } from "@std/path";
import { RedgreenError, systemCause } from "../base/errors.ts";
import { ensureFolder, lookAt } from "../base/folders.ts";
import { pathWithin } from "../base/paths.ts";
import {
  cachedFolders,
  cacheRoot,
  evict,
  folderFor,
  limitInBytes,
  lockOf,
  recordSize,
  trim,
} from "./cache_root.ts";
import { sharedLock, soleLock } from "./lock.ts";
import { TemporaryFolder } from "./temporary.ts";

/** A folder that only this process uses until it lets go. */
export interface Slot extends Disposable {
  folder: string;
}

export class Cache implements AsyncDisposable {
  #kept = false;
  #hasGrown = false;

  private constructor(
    readonly folder: string,
    private readonly lease: { lock: Disposable; limit: number } | TemporaryFolder,
  ) {}

  /** Where the usual place cannot be used, the cache is a temporary one. */
  static async of(checkout: string): Promise<Cache> {
    const [root, limit] = [cacheRoot(), limitInBytes()];
    if (root === undefined) return Cache.temporary();
    try {
      if (pathWithin(checkout, root) !== undefined) {
        throw new Error("tests there would find the checkout's own code");
      }
      const folder = await folderFor(root, checkout);
      return new Cache(folder, { lock: await occupy(folder), limit });
    } catch (error) {
      if (!Deno.env.get("REDGREEN_CACHE_DIR")) return Cache.temporary();
      throw new RedgreenError(
        `Cannot keep the cache in ${root}: ${systemCause((error as Error).message)}. ` +
          "Set REDGREEN_CACHE_DIR to a folder of your own outside the repository.",
      );
    }
  }

  static async temporary(): Promise<Cache> {
    const folder = await TemporaryFolder.open().catch((error: Error) => {
      throw new RedgreenError(
        `Cannot make a temporary folder: ${error.message}. ` +
          "Set TMPDIR or REDGREEN_CACHE_DIR to a folder that you can write to.",
      );
    });
    return new Cache(await Deno.realPath(folder.path), folder);
  }

  /** The slot of this name, or a numbered twin of it while another run holds that one. */
  async claim(name: string): Promise<Slot> {
    for (let twin = 1;; twin++) {
      const folder = join(this.folder, twin === 1 ? name : `${name}.${twin}`);
      this.#hasGrown ||= !lookAt(`${folder}.lock`);
      const lock = await soleLock(`${folder}.lock`);
      if (lock) return { folder, [Symbol.dispose]: () => lock[Symbol.dispose]() };
    }
  }

  /** Leaves even a temporary cache in place, for someone to look at. */
  keep(): void {
    this.#kept = true;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { folder, lease } = this;
    try {
      if (lease instanceof TemporaryFolder) {
        return await (this.#kept ? lease.keep() : lease[Symbol.asyncDispose]());
      }
      using held = new DisposableStack();
      held.use(lease.lock);
      recordSize(folder, this.#hasGrown);
      // Once the lock is gone, a folder that is too large by itself can be evicted too.
      if (!this.#kept) held.dispose();
      await trim(dirname(folder), lease.limit);
    } catch {
      // The verdicts stand, even if a container has left files that we cannot remove.
    }
  }
}

async function occupy(folder: string): Promise<Disposable> {
  Deno.mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  using held = new DisposableStack();
  held.use(await sharedLock(lockOf(folder)));
  Deno.utimeSync(lockOf(folder), new Date(), new Date());
  ensureFolder(folder);
  // Only its owner can do this, so it also refuses a folder that someone else has prepared.
  if (Deno.build.os !== "windows") Deno.chmodSync(folder, 0o700);
  return held.move();
}

/**
 * Removes the workspaces of one checkout, or of all, and returns for how many checkouts it did.
 * Those that a run is using stay, and `onBusy` hears of each.
 */
export async function cleanCache(
  checkout: string | undefined,
  onBusy?: (folder: string) => void,
): Promise<number> {
  const root = cacheRoot();
  if (root === undefined) return 0;
  const folders = checkout === undefined
    ? await cachedFolders(root)
    : [await folderFor(root, checkout)].filter(lookAt);
  let removed = 0;
  for (const folder of folders) {
    if (await evict(folder)) removed++;
    else onBusy?.(folder);
  }
  return removed;
}
