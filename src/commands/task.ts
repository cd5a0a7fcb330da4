// What every stage of one run shares: the options, the repository, and our own places to write.
import { resolve } from "@std/path";
import { type Progress, SILENT } from "../base/progress.ts";
import type { ObservedTest } from "../check/observer.ts";
import type { Run } from "../engine/bench.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { Store } from "../git/store.ts";
import { overConfig, readConfigFile } from "../model/config_file.ts";
import { type Options, type Question, resolveOptions, type Settings } from "../model/options.ts";
import { Cache, removeFolder } from "../workspace/cache.ts";
import { withTestCommands } from "./test_command.ts";

/** How the caller follows and stops a run. */
export interface Controls {
  progress?: Progress;
  signal?: AbortSignal;
}

/** A question about a repository, with every option settled. */
export interface Task {
  question: Question;
  options: Options;
  repository: Repository;
  /** What redgreen.json says. */
  config: Settings;
}

/** `config` stands in for the checkout's redgreen.json. */
export async function resolveTask(
  question: Question,
  settings: Settings,
  config?: Settings,
): Promise<Task> {
  const repository = await openRepository(resolve(settings.repo ?? "."));
  const folders = [Deno.cwd(), resolve(repository.root, repository.folder), repository.root];
  const [stored = {}, given = {}] = await Promise.all(
    [config ?? await readConfigFile(repository.root), settings]
      .map((each) => question === "mutate" ? withTestCommands(each, folders) : each),
  );
  const options = resolveOptions(question, overConfig(stored, given));
  return { question, repository, options, config: stored };
}

export class Session implements AsyncDisposable {
  readonly question: Question;
  readonly options: Options;
  readonly repository: Repository;
  readonly config: Settings;
  readonly progress: Progress;
  readonly signal: AbortSignal;
  readonly warnings = new Set<string>();
  /** The version of each tool that took part. */
  readonly tools: Record<string, string>;
  /** Where the workspaces are, under `--keep-worktree`. */
  readonly keptWorkspaces: Record<string, string> = {};
  /** What the verdicts follow from. */
  readonly observed: ObservedTest[] = [];
  /** Each hears of every run of tests as it ends. */
  readonly runListeners: ((run: Run) => Promise<void>)[] = [];

  private constructor(
    task: Task,
    controls: Controls,
    readonly cache: Cache,
    readonly store: Store,
    private readonly resources: AsyncDisposableStack,
  ) {
    this.question = task.question;
    this.options = task.options;
    this.repository = task.repository;
    this.config = task.config;
    this.progress = controls.progress ?? SILENT;
    this.signal = controls.signal ?? new AbortController().signal;
    this.tools = { git: task.repository.gitVersion };
  }

  static async open(task: Task, controls: Controls = {}): Promise<Session> {
    const { options, repository } = task;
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
    return new Session(task, controls, cache, store, resources.move());
  }

  /** Keeps something open until the session ends. */
  own<Resource extends AsyncDisposable>(resource: Resource): Resource {
    return this.resources.use(resource);
  }

  readonly warn = (message: string): void => void this.warnings.add(message);

  [Symbol.asyncDispose](): Promise<void> {
    return this.resources.disposeAsync();
  }
}
