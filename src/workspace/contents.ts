// All that a workspace holds for one tree: git's files, and those that git does not provide.
import { join } from "@std/path";
import { isFile } from "../base/folders.ts";
import { isSubmodule, type Tree } from "../git/tree.ts";
import type { Copy } from "./copies.ts";
import { chooseIgnoredFiles, type IgnoredFile } from "./ignored_files.ts";
import { isAttributesFile, LfsFiles, usesLfs } from "./lfs.ts";
import type { WorkspaceSource } from "./source.ts";
import { withSubmodules } from "./submodules.ts";

export interface Layout {
  /** What git checks out. */
  tree: string;
  copies: Copy[];
}

/** What one run asks of its workspace. */
export interface RunNeeds {
  /** Git-ignored files to bring besides the usual ones. */
  ignoredFiles?: string[];
  /** A build follows, which must not take a copy for up to date. */
  isRebuilt?: boolean;
}

export class Contents {
  static readonly #ofHead = new WeakMap<Tree, Contents>();

  readonly #layouts = new Map<string, Promise<Layout>>();
  readonly #lfs: LfsFiles;
  #ignored?: Promise<IgnoredFile[]>;
  #isPlain?: Promise<boolean>;
  #tags?: Promise<string>;

  private constructor(private readonly source: WorkspaceSource) {
    this.#lfs = new LfsFiles(source);
  }

  /** The workspaces of one change share what has been found out. */
  static of(source: WorkspaceSource): Contents {
    const contents = Contents.#ofHead.get(source.change.head) ?? new Contents(source);
    Contents.#ofHead.set(source.change.head, contents);
    return contents;
  }

  /** What stands for a tree's files, submodules and Git LFS pointers. */
  layoutOf(tree: string): Promise<Layout> {
    if (!this.#layouts.has(tree)) this.#layouts.set(tree, this.#layOut(tree));
    return this.#layouts.get(tree)!;
  }

  async ignoredFiles({ ignoredFiles = [], isRebuilt }: RunNeeds): Promise<Copy[]> {
    const { repository: { root }, change: { head } } = this.source;
    const chosen = await (this.#ignored ??= chooseIgnoredFiles(this.source));
    const named = ignoredFiles
      .filter((path) => !head.has(path) && !path.startsWith("..") && isFile(join(root, path)))
      .map((path) => ({ path, suspect: false }));
    return [...chosen, ...named].map(({ path, suspect }) => ({
      path,
      from: join(root, path),
      outdated: suspect && !!isRebuilt,
    }));
  }

  /** The user's tags, as lines of a `packed-refs` file. */
  tags(): Promise<string> {
    return this.#tags ??= this.source.repository.git.attempt(["show-ref", "--tags"])
      .then(({ stdout }) => stdout);
  }

  async #layOut(id: string): Promise<Layout> {
    const { store } = this.source;
    if (await (this.#isPlain ??= this.#holdsOnlyFiles())) return { tree: id, copies: [] };
    const tree = await withSubmodules(this.source, await store.tree(id));
    const copies = await usesLfs(tree) ? await this.#lfs.in(tree) : [];
    const withoutPointers = new Map(copies.map(({ path }) => [path, null]));
    return { tree: await store.writeTree(tree.id, withoutPointers), copies };
  }

  /** Whether no variant can have a submodule or a pointer, so that none need be searched. */
  async #holdsOnlyFiles(): Promise<boolean> {
    const { head, files } = this.source.change;
    return !head.entries.values().some(isSubmodule) &&
      !files.some(({ base, basePath }) => isSubmodule(base) || isAttributesFile(basePath)) &&
      !await usesLfs(head);
  }
}
