// Keeps every state of the code that ran: a list of its files, and the content that the base lacks.
import type { Change } from "../../change/change.ts";
import type { Store } from "../../git/store.ts";
import { differingFrom, type FileList, listOfDifferences, parseList, treeId } from "./file_list.ts";
import type { EvidenceFolder } from "./folder.ts";
import { type CodeState, PATHS } from "./format.ts";

/** The others are many, and each is close to the head: they list only where they differ from it. */
const LISTED_IN_FULL = ["base", "green", "red"];

export class CodeArchive {
  readonly states: CodeState[] = [];
  readonly #added = new Map<string, Promise<string>>();
  readonly #blobs = new Set<string>();
  #base: FileList = new Map();

  private constructor(
    private readonly folder: EvidenceFolder,
    private readonly store: Store,
    private readonly change: Change,
  ) {}

  static async open(folder: EvidenceFolder, store: Store, change: Change): Promise<CodeArchive> {
    const archive = new CodeArchive(folder, store, change);
    await archive.add("base", change.base.id);
    await archive.add("green", change.head.id);
    return archive;
  }

  /** Returns the state's name: the variant's, numbered if that had another tree before. */
  add(variant: string, tree: string): Promise<string> {
    const key = `${variant} ${tree}`;
    if (!this.#added.has(key)) this.#added.set(key, this.#store(variant, tree));
    return this.#added.get(key)!;
  }

  async #store(variant: string, tree: string): Promise<string> {
    const state: CodeState = { name: this.#freeName(fileNameFor(variant)), tree };
    this.states.push(state);
    if (!LISTED_IN_FULL.includes(variant)) state.over = "green";
    const from = (state.over ? this.change.head : this.change.base).id;
    const list = state.over
      ? listOfDifferences(await this.#git("diff-tree", "-r", from, tree))
      : await this.#git("ls-tree", "-r", tree);
    await this.folder.write(PATHS.list(state.name), list);
    const files = parseList(list);
    const rebuilt = state.over ? tree : treeId(files, tree);
    if (rebuilt !== tree) state.rebuildsAs = rebuilt;
    if (state.name === "base") {
      this.#base = files;
      return state.name;
    }
    const diff = await this.#git("diff-tree", "-p", "-M", "--irreversible-delete", from, tree);
    await this.folder.write(PATHS.diff(state.name), diff);
    for (const [, { id }] of differingFrom(this.#base, files)) await this.#keepBlob(id);
    return state.name;
  }

  /** Content goes by its id, as an archive or another file system may not keep names and links. */
  async #keepBlob(id: string): Promise<void> {
    if (this.#blobs.has(id)) return;
    this.#blobs.add(id);
    await this.folder.write(PATHS.blob(id), await this.store.read(id));
  }

  #freeName(wanted: string): string {
    let name = wanted;
    for (let twin = 2; this.states.some((state) => state.name === name); twin++) {
      name = `${wanted}.${twin}`;
    }
    return name;
  }

  async #git(...args: string[]): Promise<string> {
    const output = await this.store.git.run(args);
    return output && `${output}\n`;
  }
}

/** A name that every file system takes, and that needs no quoting in a link or a shell. */
export function fileNameFor(variant: string): string {
  return variant.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 60);
}
