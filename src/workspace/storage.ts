// Where one run reads the user's history, and keeps what it makes of it.
import { removeFolder } from "../base/folders.ts";
import type { Repository } from "../git/repository.ts";
import { Store } from "../git/store.ts";
import type { Options } from "../model/options.ts";
import { Cache } from "./cache.ts";
import { removeAbandonedFolders } from "./temporary.ts";

export class Storage implements AsyncDisposable {
  private constructor(
    readonly repository: Repository,
    readonly cache: Cache,
    readonly store: Store,
    private readonly resources: AsyncDisposableStack,
  ) {}

  static async open(
    repository: Repository,
    options: Pick<Options, "cache" | "keepWorktree">,
  ): Promise<Storage> {
    // A run that needs no temporary folder must work without one.
    await removeAbandonedFolders().catch(() => {});
    await using resources = new AsyncDisposableStack();
    const cache = resources.use(
      await (options.cache ? Cache.of(repository.root) : Cache.temporary()),
    );
    const { folder } = resources.use(await cache.claim("store"));
    await removeFolder(folder);
    // Kept workspaces borrow their objects from the store.
    if (options.keepWorktree) cache.keep();
    else resources.defer(() => removeFolder(folder));
    const store = resources.use(await Store.create(repository, folder));
    return new Storage(repository, cache, store, resources.move());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.resources.disposeAsync();
  }
}
