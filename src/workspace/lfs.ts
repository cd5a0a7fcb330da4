// Finds the content of Git LFS files among what the user already has. Nothing is downloaded.
import { join, resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { lookAt } from "../base/folders.ts";
import { fileNameOf } from "../base/paths.ts";
import { someOf } from "../base/words.ts";
import { nulTerminated } from "../git/git.ts";
import { type Entry, isRegularFile, type Tree } from "../git/tree.ts";
import type { Copy } from "./copies.ts";
import type { WorkspaceSource } from "./source.ts";

const POINTER = /^version https:\S+\r?\n(?:ext-.*\r?\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)/;

export async function usesLfs(tree: Tree): Promise<boolean> {
  for (const path of tree.paths.filter(isAttributesFile)) {
    if ((await tree.text(path))?.includes("filter=lfs")) return true;
  }
  return false;
}

export function isAttributesFile(path: string): boolean {
  return path.endsWith(".gitattributes") && fileNameOf(path) === ".gitattributes";
}

export class LfsFiles {
  /** By the id of a pointer: the file with its content, or null where there is none. */
  readonly #found = new Map<string, Promise<string | null | undefined>>();
  #storage?: Promise<string>;

  constructor(private readonly source: WorkspaceSource) {}

  /** What should stand in the place of a tree's pointers. */
  async in(tree: Tree): Promise<Copy[]> {
    const copies: Copy[] = [];
    const absent: string[] = [];
    for (const path of await this.#filteredPaths(tree)) {
      const entry = tree.entries.get(path);
      const from = await this.#contentOf(path, entry);
      if (from) copies.push({ path, from, executable: entry?.mode === "100755" });
      if (from !== null) continue;
      await this.#refuseIfOneSided(path);
      absent.push(path);
    }
    if (absent.length > 0) {
      this.source.warn(
        `Git LFS has not fetched ${someOf(absent)}, so the tests saw only a pointer. ` +
          "If they need more, run: git lfs pull",
      );
    }
    return copies;
  }

  async #filteredPaths(tree: Tree): Promise<string[]> {
    const { store } = this.source;
    const index = store.newIndexFile();
    const git = store.git.with({ GIT_INDEX_FILE: index });
    await git.run(["read-tree", tree.id]);
    const query = ["check-attr", "--cached", "-z", "--stdin", "filter"];
    const answers = await git.records(query, nulTerminated(tree.paths));
    await Deno.remove(index);
    // Each answer is a path, the attribute and its value.
    return answers.filter((_, at) => at % 3 === 0 && answers[at + 2] === "lfs");
  }

  /** A pointer on one side and content on the other would be a difference that the fix never made. */
  async #refuseIfOneSided(path: string): Promise<void> {
    const { base, head } = this.source.change.files
      .find((file) => file.path === path || file.basePath === path) ?? {};
    if (!await this.#contentOf(path, base) && !await this.#contentOf(path, head)) return;
    const { range } = this.source.change;
    const commits = [range.base, range.commit].filter(Boolean).map((id) => id!.slice(0, 12));
    throw new RedgreenError(
      `Cannot find both versions of ${path}: Git LFS has fetched only one. ` +
        `Run: git lfs fetch origin ${commits.join(" ")}`,
    );
  }

  /** Undefined for what is no pointer. */
  async #contentOf(path: string, entry?: Entry): Promise<string | null | undefined> {
    if (!isRegularFile(entry)) return undefined;
    if (!this.#found.has(entry.id)) this.#found.set(entry.id, this.#search(path, entry));
    return await this.#found.get(entry.id);
  }

  async #search(path: string, { id }: Entry): Promise<string | null | undefined> {
    const { store, repository } = this.source;
    const start = new TextDecoder().decode((await store.read(id)).subarray(0, 1024));
    const [, oid, size] = POINTER.exec(start) ?? [];
    if (oid === undefined) return undefined;
    const isWhole = (file: string): boolean => lookAt(file)?.size === Number(size);
    // A snapshot puts the content of uncommitted files in the store.
    const stored = [await (this.#storage ??= this.#findStorage()), join(store.folder, "lfs")]
      .map((folder) => join(folder, "objects", oid.slice(0, 2), oid.slice(2, 4), oid))
      .find(isWhole);
    const checkedOut = join(repository.root, path);
    return stored ??
      (isWhole(checkedOut) && await sha256Of(checkedOut) === oid ? checkedOut : null);
  }

  async #findStorage(): Promise<string> {
    const { git, commonDir } = this.source.repository;
    const { stdout } = await git.attempt(["config", "--path", "lfs.storage"]);
    return resolve(commonDir, stdout.trim() || "lfs");
  }
}

async function sha256Of(path: string): Promise<string> {
  const hash = (await import("node:crypto")).createHash("sha256");
  for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  return hash.digest("hex");
}
