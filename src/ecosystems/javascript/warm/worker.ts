// A runner that stays alive, and runs one test file on each request.
import { join } from "@std/path";
import type { Command, Worker } from "../../../base/process.ts";
import { abnormalEnd } from "../../../engine/ending.ts";
import type { Job, Target, WarmJob } from "../../../engine/runner.ts";
import type { Results } from "../../../model/results.ts";
import { type Event, parseEvents, planFor, pluginFolder } from "../events.ts";

/** What a worker says of a file that it has run. */
export interface Served {
  event: "served";
  /** For each probe, the ids of the cases that hit it. The empty id stands for all. */
  hits: [number, string[]][];
  /** Mutated code was loaded before the probes could be heard. */
  missedHits?: boolean;
  /** What it left in the process that is to run the next file, and that may bend its result. */
  residue?: string;
  /** It wrote files or started processes, which no new worker would undo. */
  outreaching: boolean;
  /** Only a plain run can be trusted, as after an unhandled error. */
  doubtful?: boolean;
  /** The whole runner has to be started anew. */
  spent?: boolean;
}

export interface FileRun {
  events: Event[];
  /** Its process held the residue of an earlier run. */
  inherited: boolean;
  /** Missing if the run hung or crashed. */
  served?: Served;
  ended?: Results["ended"];
}

export interface Request {
  target: Target;
  mode?: Job["mode"];
  /** No process with the residue of other tests may run these. */
  fresh?: boolean;
}

/** Where tests run: in the runner's own process, or in a child that it can replace. */
export type Layout = "in-process" | "in-child";

export class WarmWorker implements AsyncDisposable {
  #process?: Worker;
  #onSignal?: () => void;
  /** Absolute paths that were written since the last request. */
  readonly #changed = new Set<string>();
  #hasResidue = false;
  /** The runner's `begin` event. */
  opening: Event[] = [];

  constructor(
    private readonly job: WarmJob,
    private readonly command: Command,
    private readonly layout: Layout,
  ) {}

  noteChange(path: string): void {
    this.#changed.add(path);
  }

  /** Says whether it is ready. */
  async start(): Promise<boolean> {
    if (this.#process) return true;
    this.#takeEvents();
    this.#hasResidue = false;
    this.#process = this.job.startWorker({
      ...this.command,
      env: {
        ...this.command.env,
        REDGREEN_SERVE: "1",
        REDGREEN_TEMPORARY: JSON.stringify(this.job.temporaryEnv),
      },
      onLine: (line) => /^redgreen:(ready|served)$/.test(line) && this.#onSignal?.(),
    });
    const ended = await this.#nextSignal(this.job.launcher.limitMs);
    this.opening = this.#takeEvents().filter(({ event }) => event === "begin");
    return ended === undefined;
  }

  /** Undefined if the runner does not start. That has a time limit of its own. */
  async run(
    { target, fresh: asked, mode = "run" }: Request,
    limitMs: number,
  ): Promise<FileRun | undefined> {
    const fresh = asked && this.#hasResidue;
    if (fresh && this.layout === "in-process") await this.stop();
    if (!await this.start()) return undefined;
    const inherited = this.#hasResidue && !fresh;
    const { workspace } = this.job;
    const plan = planFor({ workspace, targets: [target], mode });
    Deno.writeTextFileSync(join(pluginFolder(this.job), "plan.json"), JSON.stringify(plan));
    const signalled = this.#nextSignal(limitMs);
    const request = { file: join(workspace.root, target.file), changed: [...this.#changed], fresh };
    this.#changed.clear();
    await this.#process!.send(JSON.stringify(request));
    const ended = await signalled;
    const events = this.#takeEvents();
    const served = (events as (Event | Served)[]).find((each) => each.event === "served");
    this.#hasResidue = served?.residue !== undefined;
    if (served?.spent) await this.stop();
    if (served && !ended) return { events, inherited, served };
    return {
      events,
      inherited,
      ended: ended ?? { kind: "crash", message: "the test process ended" },
    };
  }

  /** Resolves with how the process ended, if it did so instead. */
  async #nextSignal(limitMs: number): Promise<Results["ended"]> {
    const process = this.#process!;
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      process.kill();
    }, Math.min(limitMs, 2 ** 31 - 1));
    const signalled = new Promise<void>((resolve) => this.#onSignal = resolve);
    const exit = await Promise.race([signalled, process.exit]).finally(() => clearTimeout(timer));
    if (!exit && !timedOut) return undefined;
    this.#process = undefined;
    return abnormalEnd({ ...await process.exit, timedOut, durationMs: limitMs });
  }

  #takeEvents(): Event[] {
    const path = join(pluginFolder(this.job), "events.jsonl");
    const events = parseEvents(Deno.readTextFileSync(path));
    Deno.truncateSync(path);
    return events;
  }

  async stop(): Promise<void> {
    const process = this.#process;
    this.#process = undefined;
    process?.kill();
    await process?.exit.catch(() => {});
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}
