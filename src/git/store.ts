// One run's view of git's objects: all of the user's, plus the trees that we make.
import { join } from "@std/path";
import { BlobReader } from "./blob_reader.ts";
import { Git } from "./git.ts";
import { LooseObjects, type ObjectType } from "./loose_objects.ts";
import type { Objects } from "./objects.ts";
import { fetchMissing, isPartialClone } from "./partial_clone.ts";
import type { Repository } from "./repository.ts";
import { type Borrowed, writeAlternates, writeScratchRepository } from "./scratch_repository.ts";
import { type EncodingOf, type Entry, Tree } from "./tree.ts";
import { editTree } from "./tree_writer.ts";

export class Store implements Objects, AsyncDisposable {
  readonly git: Git;
  readonly #loose: LooseObjects;
  #blobs?: BlobReader;
  #indexFiles = 0;
  #fetching: Promise<void> = Promise.resolve();

  private constructor(
    readonly folder: string,
    private readonly repository: Repository,
    private readonly lenders: Set<string>,
    private readonly isPartial: boolean,
  ) {
    this.git = Git.isolated(folder, folder);
    this.#loose = new LooseObjects(join(folder, "objects"), repository.objectFormat);
  }

  /** `folder` is empty, and the caller removes it. */
  static async create(repository: Repository, folder: string): Promise<Store> {
    const objectFolders = [join(repository.commonDir, "objects")];
    writeScratchRepository(folder, { objectFormat: repository.objectFormat, objectFolders });
    return new Store(folder, repository, new Set(objectFolders), await isPartialClone(repository));
  }

  /** What a workspace borrows to see all that this store sees. */
  get borrowed(): Borrowed {
    const { objectFormat } = this.repository;
    return { objectFormat, objectFolders: [join(this.folder, "objects")] };
  }

  /** Also reads from these object folders, from now on. */
  async borrow(objectFolders: string[]): Promise<void> {
    if (objectFolders.every((folder) => this.lenders.has(folder))) return;
    for (const folder of objectFolders) this.lenders.add(folder);
    writeAlternates(this.folder, [...this.lenders]);
    // A git that is already running would not notice.
    await this[Symbol.asyncDispose]();
  }

  writingHere(git: Git): Git {
    return git.with({ GIT_OBJECT_DIRECTORY: join(this.folder, "objects") }, [
      `core.hooksPath=${join(this.folder, "hooks")}`,
      `lfs.storage=${join(this.folder, "lfs")}`,
    ]);
  }

  /** The path of an index file that nothing uses yet. */
  newIndexFile(): string {
    return join(this.folder, `index-${this.#indexFiles++}`);
  }

  read(id: string): Promise<Uint8Array> {
    return (this.#blobs ??= new BlobReader(this.git)).read(id);
  }

  write(type: ObjectType, content: Uint8Array): Promise<string> {
    return this.#loose.write(type, content);
  }

  writeBlob(content: Uint8Array): Promise<string> {
    return this.write("blob", content);
  }

  emptyTree(): Promise<string> {
    return this.write("tree", new Uint8Array());
  }

  /** The id of a commit's tree. */
  async treeOf(commit: string): Promise<string> {
    const start = "tree ".length;
    return new TextDecoder().decode(
      (await this.read(commit)).subarray(start, start + commit.length),
    );
  }

  async tree(id: string, encodingOf?: EncodingOf): Promise<Tree> {
    if (this.isPartial) {
      // In turn, as most of what one tree lacks the other lacks too.
      const fetcher = this.writingHere(this.repository.git);
      await (this.#fetching = this.#fetching.then(() => fetchMissing(this.git, fetcher, id)));
    }
    const entries = new Map<string, Entry>();
    for (const record of await this.git.records(["ls-tree", "-r", "-z", id])) {
      const tab = record.indexOf("\t");
      const entry = { mode: record.slice(0, 6), id: record.slice(tab - id.length, tab) };
      entries.set(record.slice(tab + 1), entry);
    }
    return new Tree(id, entries, this, encodingOf);
  }

  /** The id of a tree like `from`, with these files put in, or taken out where null. */
  async writeTree(from: string, files: Map<string, Entry | null>): Promise<string> {
    if (files.size === 0) return from;
    return await editTree(this, from, [...files]) ?? await this.emptyTree();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const blobs = this.#blobs;
    this.#blobs = undefined;
    await blobs?.[Symbol.asyncDispose]();
  }
}
