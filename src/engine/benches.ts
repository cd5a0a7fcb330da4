// The benches of one change. Each opens when it is first needed, and stays for the next experiment.
import { LentFolders } from "../workspace/lent_folders.ts";
import type { Storage } from "../workspace/storage.ts";
import { Bench, type BenchSource } from "./bench.ts";
import { type ClashingChange, clashTest } from "./clashes.ts";
import type { Context } from "./context.ts";
import type { Reaction } from "./reaction.ts";

/** What the runs of tests showed besides their results. */
export interface BenchNotes {
  warnings: string[];
  /** The version of each tool that took part. */
  tools: Record<string, string>;
  /** Where each workspace is. */
  workspaces: Record<string, string>;
}

export class Benches implements AsyncDisposable {
  readonly #opened = new Map<string, Promise<Bench>>();
  readonly #resources = new AsyncDisposableStack();
  readonly #notes: BenchNotes = { warnings: [], tools: {}, workspaces: {} };
  readonly #source: BenchSource;

  constructor(
    readonly context: Context,
    { repository, store, cache }: Storage,
    private readonly change: ClashingChange,
    onRun: BenchSource["onRun"] = () => Promise.resolve(),
  ) {
    this.#source = {
      context,
      options: context.options,
      repository,
      store,
      cache,
      change,
      lent: new LentFolders(repository.root, cache.folder, store.folder),
      onRun,
      onTools: (tools) => Object.assign(this.#notes.tools, tools),
      warn: (message) => this.#notes.warnings.push(message),
    };
  }

  async notes(): Promise<BenchNotes> {
    const notes = structuredClone(this.#notes);
    return { ...notes, warnings: [...notes.warnings, ...await this.#source.lent.warnings()] };
  }

  named(name: string): Promise<Bench> {
    if (!this.#opened.has(name)) this.#opened.set(name, this.#open(name));
    return this.#opened.get(name)!;
  }

  /** Says of a failure among other runs whether it has to be seen again alone. */
  clashTest(): Promise<(reaction: Reaction) => boolean> {
    return clashTest(this.change, this.context.options.cmd);
  }

  async #open(name: string): Promise<Bench> {
    const bench = this.#resources.use(await Bench.open(this.#source, name));
    this.#notes.workspaces[name] = bench.workspace.root;
    return bench;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#resources.disposeAsync();
  }
}
