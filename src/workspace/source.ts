// What workspaces are made from.
import type { FileDiff } from "../git/diff.ts";
import type { Range } from "../git/range.ts";
import type { Repository } from "../git/repository.ts";
import type { Store } from "../git/store.ts";
import type { Tree } from "../git/tree.ts";
import type { Options } from "../model/options.ts";
import type { FileKinds } from "../syntax/file_kinds.ts";
import type { Cache } from "./cache.ts";

export interface WorkspaceSource {
  repository: Repository;
  store: Store;
  cache: Cache;
  change: WorkspaceChange;
  options: Pick<Options, "copy" | "setup">;
  warn(message: string): void;
}

/** As much of a change as decides what a workspace holds. */
export interface WorkspaceChange {
  range: Range;
  head: Tree;
  files: (FileDiff & { holdsFix: boolean })[];
  kinds: FileKinds;
}
