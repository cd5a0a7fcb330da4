// A scratch checkout at a stable path, which can be set to any tree.
import { basename, dirname, join, relative } from "@std/path";
import { RedgreenError, systemCause } from "../base/errors.ts";
import { ensureFolder, lookAt, removeFolder } from "../base/folders.ts";
import { firstLine } from "../base/words.ts";
import type { Git } from "../git/git.ts";
import type { Slot } from "./cache.ts";
import { Contents, type RunNeeds } from "./contents.ts";
import { Copies } from "./copies.ts";
import { isAttributesFile } from "./lfs.ts";
import { breakSeal, seal } from "./seal.ts";
import type { WorkspaceSource } from "./source.ts";
import { writeVisibleRepository } from "./visible_repository.ts";

const CR = 13;

/** A disk with less room than this may have failed a test's own writes. */
const ROOM = new Uint8Array(64 * 1024);

export class Workspace implements AsyncDisposable {
  /** The top of the checkout. It has the name of the user's, as some projects rely on that. */
  readonly root: string;
  /** Beside the checkout, for build caches: it lasts from run to run. */
  readonly state: string;
  /** Beside the checkout, for reports and plug-ins: it is emptied by every restore. */
  readonly scratch: string;
  /** Our record of the checkout lies outside it, where no test's git command reaches. */
  readonly #index: string;
  readonly #git: Git;
  readonly #contents: Contents;
  #isDamaged = false;
  #spare: string[] = [];

  private constructor(private readonly slot: Slot, private readonly source: WorkspaceSource) {
    this.root = join(slot.folder, "tree", basename(source.repository.root) || "repository");
    this.state = join(slot.folder, "state");
    this.scratch = join(slot.folder, "scratch");
    this.#index = join(slot.folder, "index");
    this.#git = source.store.git.at(this.root)
      .with({ GIT_WORK_TREE: this.root, GIT_INDEX_FILE: this.#index });
    this.#contents = Contents.of(source);
  }

  static async open(source: WorkspaceSource, name: string): Promise<Workspace> {
    using claimed = new DisposableStack();
    const slot = claimed.use(await source.cache.claim(name));
    const workspace = new Workspace(slot, source);
    ensureFolder(slot.folder);
    if (!await breakSeal(slot.folder)) await removeFolder(slot.folder);
    workspace.#ensureFolders();
    claimed.move();
    return workspace;
  }

  /**
   * Makes the checkout equal to `tree`, writing only the files that differ. Untracked files go,
   * except those that match a .gitignore pattern in `spare`. Returns the paths that it wrote or
   * removed.
   */
  async restore(tree: string, spare: string[], needs: RunNeeds = {}): Promise<string[]> {
    const { root, scratch, source } = this;
    this.#spare = spare;
    this.#ensureFolders();
    const [layout, ignored, tags] = await Promise.all([
      this.#contents.layoutOf(tree),
      this.#contents.ignoredFiles(needs),
      this.#contents.tags(),
      removeFolder(scratch),
    ]);
    Deno.mkdirSync(scratch);
    const copies = new Copies(root, join(this.slot.folder, "copies"), [
      ...layout.copies,
      ...ignored,
    ]);
    const checkOut = async (): Promise<string[]> => {
      const touched = await this.#checkOut(layout.tree, [...spare, ...copies.intact()]);
      copies.place();
      await writeVisibleRepository(source, { root, tree: layout.tree, index: this.#index, tags });
      return touched;
    };
    // Whatever a test or a crash did to it, a checkout can be made anew.
    return checkOut().catch(async () => {
      for (const path of [dirname(root), this.#index, `${this.#index}.lock`]) {
        await removeFolder(path);
      }
      this.#ensureFolders();
      return checkOut().catch((error) => {
        this.#isDamaged = true;
        throw error;
      });
    });
  }

  async #checkOut(tree: string, spare: string[]): Promise<string[]> {
    const isNew = !lookAt(this.#index);
    const [differences, cleaning] = await Promise.allSettled([
      this.#git.records(["diff-index", "-z", "--name-only", tree]),
      this.#git.run(["clean", "-qffdx", ...spare.map((pattern) => `--exclude=${pattern}`)]),
    ]);
    if (differences.status === "rejected") throw differences.reason;
    if (cleaning.status === "rejected") throw cleaning.reason;
    const touched = differences.value;
    if (touched.length === 0 && !isNew) {
      // Git reads every file that is as young as the index. It has just done so, and need not again.
      const checked = new Date(Date.now() - 100);
      Deno.utimeSync(this.#index, checked, checked);
      return touched;
    }
    const { code, stderr } = await this.#git.attempt(["read-tree", "--reset", "-u", tree]);
    // A file that cannot be removed gets only a warning.
    if (code !== 0 || stderr.includes("unable to unlink")) {
      throw new RedgreenError(
        `Cannot check out the files in ${this.root}: ${firstLine(stderr)}. Check the disk's ` +
          "free space (redgreen clean frees the cache), and the repository with git fsck.",
      );
    }
    if (isNew || !touched.some(isAttributesFile)) return touched;
    // Other attributes can give any file other line endings.
    Deno.removeSync(this.#index);
    return [...new Set([...touched, ...await this.#checkOut(tree, spare)])];
  }

  /** A test can remove any of them, or leave a link in its place. */
  #ensureFolders(): void {
    for (const folder of [this.slot.folder, dirname(this.root), this.root, this.state]) {
      ensureFolder(folder);
    }
  }

  /** Takes the tracked files as they are now for the ones that a run is given. */
  async acceptEdits(): Promise<void> {
    await this.#git.run(["add", "--update"]);
  }

  /** The tracked files that were edited or deleted since the last restore. */
  async editedFiles(): Promise<string[]> {
    this.#ensureFolders();
    await this.#requireRoom();
    const modified = new Set(await this.#git.records(["ls-files", "-z", "--modified"]));
    if (modified.size === 0) return [];
    const edited: string[] = [];
    for (const record of await this.#git.records(["ls-files", "-z", "--stage"])) {
      const path = record.slice(record.indexOf("\t") + 1);
      const [, id = ""] = record.split(" ", 2);
      if (modified.has(path) && await this.#differs(path, id)) edited.push(path);
    }
    return edited;
  }

  /** Git calls a file modified from the start if it was committed with CRLF against its attributes. */
  async #differs(path: string, id: string): Promise<boolean> {
    const file = join(this.root, path);
    const info = lookAt(file);
    if (!info?.isFile) return true;
    const committed = await this.source.store.read(id);
    if (!committed.includes(CR) || info.size > 2 * committed.length) return true;
    const [before, after] = [committed, await Deno.readFile(file)]
      .map((bytes) => bytes.filter((byte) => byte !== CR).toHex());
    return before !== after;
  }

  async #requireRoom(): Promise<void> {
    const probe = join(this.slot.folder, "room");
    try {
      await removeFolder(probe);
      Deno.writeFileSync(probe, ROOM);
      Deno.removeSync(probe);
    } catch (error) {
      this.#isDamaged = true;
      throw new RedgreenError(
        `Cannot trust the run in ${this.root}: ${systemCause((error as Error).message)}. ` +
          "Free some space (redgreen clean --all empties the cache), or set REDGREEN_CACHE_DIR.",
      );
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _slot = this.slot;
    // After a full disk, this frees space, and drops a build cache that may be half-written.
    if (this.#isDamaged) return await removeFolder(this.slot.folder);
    // Without a seal, the next run makes the workspace anew.
    await this.#seal().catch(() => {});
  }

  /** Git notices damage to tracked files. The seal is for all else that outlasts a restore. */
  async #seal(): Promise<void> {
    const spared = await this.#git.records([
      ...["ls-files", "-z", "--others", "--ignored", "--directory"],
      ...this.#spare.map((pattern) => `--exclude=${pattern}`),
    ]);
    const { folder } = this.slot;
    const paths = [this.state, this.#index, ...spared.map((path) => join(this.root, path))];
    await seal(folder, paths.map((path) => relative(folder, path)));
  }
}
