// Runs the builds that a project declares, and learns whether its tests need the optional ones.
import { StartFailure } from "../base/errors.ts";
import { lastLines } from "../base/words.ts";
import type { Problem, Results } from "../model/results.ts";
import { faultIn, passingIn, troubledFilesIn } from "./reaction.ts";
import type { Build, Job, Suite } from "./runner.ts";

/** Returns what stopped the tests, if a build failed on anything but the head. */
export async function runBuilds(builds: Build[], job: Job): Promise<Problem[]> {
  for (const build of builds) {
    const exit = await job.launcher.build(build.command(job));
    if (exit.code === 0) continue;
    const how = exit.timedOut ? "ran out of time" : `exited with status ${exit.code}`;
    const summary = `\`${build.line}\`, from ${build.from}, ${how}`;
    const output = `${exit.stdout}\n${exit.stderr}`;
    if (job.workspace.isHead) {
      throw new StartFailure(
        `Cannot build the project: ${summary}`,
        "It runs in a fresh checkout: mend it, or name a command to run instead with --setup.",
        lastLines(output, 8),
      );
    }
    const errors = build.errorsIn(output);
    const blocks = job.targets.map(({ file }) => file);
    return (errors.length > 0 ? errors : [{ message: summary }])
      .map((error) => ({ ...error, blocks }));
  }
  return [];
}

/**
 * No workspace holds a build of the fix. So tests that pass without one do not use it, and are
 * spared its time. Once the builds have made a test pass, all later runs get them.
 */
export class BuildDemand {
  static readonly #ofSuite = new WeakMap<Suite, BuildDemand>();

  isShown = false;
  /** By test file: its run on the head, which shows whether it needs the builds. */
  readonly #onHead = new Map<string, Promise<unknown>>();

  static of(suite: Suite): BuildDemand {
    const demand = BuildDemand.#ofSuite.get(suite) ?? new BuildDemand();
    BuildDemand.#ofSuite.set(suite, demand);
    return demand;
  }

  /** Hears of a run of the head that had no builds. */
  notePassing(results: Results): void {
    const troubled = new Set(troubledFilesIn(results));
    for (const { file } of results.cases) {
      if (!troubled.has(file) && !this.#onHead.has(file)) this.#onHead.set(file, Promise.resolve());
    }
  }

  /** Runs some test files of a variant without the builds, with them, or both. */
  run<Run extends Outcome>(start: Start<Run>, files: string[], isHead: boolean): Promise<Run> {
    if (this.isShown) return start(true);
    const run = this.#tryWithout(start, isHead ? undefined : files);
    for (const file of isHead ? files : []) this.#onHead.set(file, run.catch(() => {}));
    return run;
  }

  /** `files` are given where the head's runs of them can settle the matter. */
  async #tryWithout<Run extends Outcome>(start: Start<Run>, files?: string[]): Promise<Run> {
    const bare = await start(false).catch(unlessStartFailure);
    if (bare && faultIn(bare.results) === undefined) return bare;
    await Promise.all(files?.map((file) => this.#onHead.get(file)) ?? []);
    if (this.isShown) return start(true);
    if (bare && files?.every((file) => this.#onHead.has(file))) return bare;
    // A test that loads and fails is not to be hidden behind a build that it may not need.
    const loaded = bare?.results.problems.length === 0 ? bare : undefined;
    const built = await (loaded ? start(true).catch(unlessStartFailure) : start(true));
    if (!built?.results.cases.length) return loaded ?? built!;
    this.isShown ||= !bare || passingIn(built.results).size > passingIn(bare.results).size ||
      built.results.problems.length < bare.results.problems.length;
    return built;
  }
}

type Outcome = { results: Results };
type Start<Run> = (withBuilds: boolean) => Promise<Run>;

function unlessStartFailure(error: unknown): undefined {
  if (!(error instanceof StartFailure)) throw error;
}
