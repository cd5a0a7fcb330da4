// File locks. The system lets go of them however a process ends, so that none is ever stale.
import { lookAt, removeFolder } from "../base/folders.ts";

/** Waits for whoever holds the lock alone. */
export async function sharedLock(path: string): Promise<Disposable> {
  return (await acquire(path, (file) => file.lock(false).then(() => true)))!;
}

/** Undefined while anyone else holds the lock. */
export function soleLock(path: string): Promise<Disposable | undefined> {
  return acquire(path, (file) => file.tryLock(true));
}

async function acquire(
  path: string,
  take: (file: Deno.FsFile) => Promise<boolean>,
): Promise<Disposable | undefined> {
  while (true) {
    if (lookAt(path)?.isFile === false) await removeFolder(path);
    using held = new DisposableStack();
    const file = held.use(
      Deno.openSync(path, { create: true, read: true, write: true, mode: 0o600 }),
    );
    if (!await take(file)) return undefined;
    // Its last holder may have removed the file, and then it locks nobody out.
    if (lookAt(path)?.ino === file.statSync().ino) return held.move();
  }
}
