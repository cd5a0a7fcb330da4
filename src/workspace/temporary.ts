// Temporary folders: the tests' own, so that what one run leaves there cannot bend the next, and
// the cache's where it has no other place.
import { tmpdir } from "node:os";
import { dirname, join } from "@std/path";
import { ensureFolder, lookAt, removeFolder } from "../base/folders.ts";
import { sharedLock, soleLock } from "./lock.ts";

/** These know a file by its contents, and are slow to fill. */
const CACHES = /^(jest(_\w+)?$|tsx-\w+$|(node|v8)-compile-cache)/;

/** Each folder has a lock beside it, which its run holds for as long as it lives. */
const LOCK = { prefix: "rg-", suffix: ".redgreen-in-use" };

export class TemporaryFolder implements AsyncDisposable {
  private constructor(readonly path: string, private readonly lock: Disposable) {}

  /**
   * Tests make sockets here, and macOS allows 103 bytes for such a path, 48 of which its own
   * temporary folder takes. So this one lies outside the workspace, and has a short name.
   */
  static async open(): Promise<TemporaryFolder> {
    const lockFile = join(tmpdir(), LOCK.prefix + crypto.randomUUID().slice(0, 8) + LOCK.suffix);
    await Deno.writeTextFile(lockFile, "", { createNew: true, mode: 0o600 });
    using held = new DisposableStack();
    held.use(await sharedLock(lockFile));
    Deno.mkdirSync(folderLockedBy(lockFile), { mode: 0o700 });
    return new TemporaryFolder(folderLockedBy(lockFile), held.move());
  }

  /** The variables that lead a program here. */
  get env(): Record<string, string> {
    const { path } = this;
    return Deno.build.os === "windows" ? { TEMP: path, TMP: path } : { TMPDIR: path };
  }

  async empty(): Promise<void> {
    ensureFolder(this.path);
    for (const { name } of [...Deno.readDirSync(this.path)]) {
      if (!CACHES.test(name)) await removeFolder(join(this.path, name));
    }
  }

  /** Leaves the folder in place, for later runs too. */
  async keep(): Promise<void> {
    using _lock = this.lock;
    await removeFolder(this.path + LOCK.suffix);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _lock = this.lock;
    await removeWithLock(this.path + LOCK.suffix).catch(() => {});
  }
}

/** Removes the folders of this user's runs that were killed. */
export async function removeAbandonedFolders(): Promise<void> {
  await using own = await TemporaryFolder.open();
  const [parent, user] = [dirname(own.path), lookAt(own.path)!.uid];
  for (const { name, isFile } of [...Deno.readDirSync(parent)]) {
    if (!isFile || !name.startsWith(LOCK.prefix) || !name.endsWith(LOCK.suffix)) continue;
    const lockFile = join(parent, name);
    if (lookAt(lockFile)?.uid !== user) continue;
    using lock = await soleLock(lockFile);
    if (lock) await removeWithLock(lockFile).catch(() => {});
  }
}

function folderLockedBy(lockFile: string): string {
  return lockFile.slice(0, -LOCK.suffix.length);
}

async function removeWithLock(lockFile: string): Promise<void> {
  await removeFolder(folderLockedBy(lockFile));
  await removeFolder(lockFile);
}
