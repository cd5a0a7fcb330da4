// The benches of one change. Each opens when it is first needed, and stays for the next experiment.
import { LentFolders } from "../workspace/lent_folders.ts";
import type { Storage } from "../workspace/storage.ts";
import { Bench, type BenchSource } from "./bench.ts";
import type { Benches, View } from "./benches.ts";
import { type ClashingChange, clashTest } from "./clashes.ts";
import type { Context } from "./context.ts";

/** What the runs of tests showed besides their results. */
export interface BenchNotes {
  warnings: string[];
  /** The version of each tool that took part. */
  tools: Record<string, string>;
  /** Where each workspace is. */
  workspaces: Record<string, string>;
}

export class BenchPool implements AsyncDisposable {
  readonly #opened = new Map<string, Promise<Bench>>();
  readonly #resources = new AsyncDisposableStack();
  readonly #notes: BenchNotes = { warnings: [], tools: {}, workspaces: {} };
  readonly #source: BenchSource;

  constructor(
    context: Context,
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
      prefix: "",
      onRun,
      onTools: (tools) => Object.assign(this.#notes.tools, tools),
      warn: (message) => this.#notes.warnings.push(message),
    };
  }

  async notes(): Promise<BenchNotes> {
    const notes = structuredClone(this.#notes);
    return { ...notes, warnings: [...notes.warnings, ...await this.#source.lent.warnings()] };
  }

  about({ change = this.change, options, prefix = "", workspaces = {} }: View = {}): Benches {
    const own = this.#source.context;
    const context = { ...own, options: { ...own.options, ...options } };
    const source = { ...this.#source, context, change, prefix };
    return {
      context,
      named: async (name) => (await this.#named(workspaces[name] ?? name)).about(source),
      clashTest: () => clashTest(change, context.options.cmd),
      about: (view) =>
        this.about({
          change,
          prefix,
          workspaces,
          ...view,
          options: { ...options, ...view.options },
        }),
    };
  }

  #named(name: string): Promise<Bench> {
    if (!this.#opened.has(name)) this.#opened.set(name, this.#open(name));
    return this.#opened.get(name)!;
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
