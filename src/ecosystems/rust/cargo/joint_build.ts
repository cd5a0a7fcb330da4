// Builds the tests once with all the mutants that can be switched at run time.
import { join } from "@std/path";
import type { WarmJob } from "../../../engine/runner.ts";
import type { Mutant } from "../../../model/mutant.ts";
import type { Problem } from "../../../model/results.ts";
import { moduleOf } from "../syntax/modules.ts";
import { keepTimesHonest } from "./freshness.ts";
import { prepare, type Prepared } from "./prepared.ts";
import { bodiesIn, type Body, type Region, switchable, type Wires } from "./switchable.ts";

/** The compiler stops after each phase that has errors: names, types, borrows, lints. */
const MOST_BUILDS = 8;

export class JointBuild {
  /** By path. */
  readonly #bodies = new Map<string, Body[]>();
  readonly #texts = new Map<string, string>();
  /** By mutant id, why it does not build. */
  readonly unviable = new Map<string, Problem>();
  #withCanary = true;
  #knowsHead = false;

  constructor(private readonly job: WarmJob, private readonly wires: Wires) {}

  get bodies(): Body[] {
    return [...this.#bodies.values()].flat().filter(({ arms }) => arms.length > 0);
  }

  /** Undefined if nothing can be gained, or the errors cannot be pinned on any function. */
  async run(): Promise<Prepared | undefined> {
    const { job } = this;
    const numbered = job.mutants.map((mutant, index) => ({ mutant, number: index + 1 }));
    for (const [path, own] of Map.groupBy(numbered, ({ mutant }) => mutant.edit.path)) {
      const module = await moduleOf(path, job.head);
      // The compiler runs a procedural macro, and what that made is not made again.
      if (!module || module.crate.isMacro) continue;
      const text = (await job.head.text(path))!;
      this.#texts.set(path, text);
      this.#bodies.set(path, await bodiesIn(text, own));
    }
    if (this.bodies.length === 0) return undefined;
    for (let round = 1; round <= MOST_BUILDS; round++) {
      const regions = await this.#write(this.bodies);
      const prepared = await prepare({
        ...job,
        workspace: { ...job.workspace, isHead: false },
        launcher: { ...job.launcher, print() {} },
      });
      const { problems, ended } = prepared.results;
      if (ended) return undefined;
      if (problems.length === 0) return prepared;
      if (!this.#learnFrom(problems, regions) && !await this.#learnFromHead()) return undefined;
    }
  }

  /** Builds the head once, which rules out the features that do not build there either. */
  async #learnFromHead(): Promise<boolean> {
    if (this.#knowsHead) return false;
    this.#knowsHead = true;
    await this.#write([]);
    return (await prepare(this.job)).results.problems.length === 0;
  }

  async #write(chosen: Body[]): Promise<Map<string, Region[]>> {
    const { job, wires } = this;
    const regions = new Map<string, Region[]>();
    for (const [path, bodies] of this.#bodies) {
      const live = bodies.filter((body) => chosen.includes(body));
      const rewritten = switchable(this.#texts.get(path)!, live, wires, this.#withCanary);
      await Deno.writeTextFile(join(job.workspace.root, path), rewritten.text);
      regions.set(path, rewritten.regions);
    }
    await keepTimesHonest(job.workspace, [...regions.keys()]);
    return regions;
  }

  /** Takes out what does not build. Says whether there was any such thing. */
  #learnFrom(problems: Problem[], regions: Map<string, Region[]>): boolean {
    const placed = problems.flatMap((problem) => {
      const { file = "", line = 0 } = problem.at ?? {};
      const region = regions.get(file)?.find(({ firstLine, lastLine }) =>
        firstLine <= line && line <= lastLine
      );
      return region ? [{ ...region, problem }] : [];
    });
    // An error without a code may be one of syntax, which spills over into the code around it.
    const uncoded = placed.filter(({ problem }) => !/^\w+: /.test(problem.message));
    const trusted = uncoded.length > 0 ? uncoded : placed;
    for (const { body, subject } of trusted) {
      if (subject === undefined) body.arms = [];
    }
    for (const { body, subject, problem } of trusted) {
      if (typeof subject !== "object" || !body.arms.includes(subject)) continue;
      if (uncoded.length === 0) this.unviable.set(subject.mutant.id, { ...problem, at: undefined });
      body.arms = body.arms.filter((arm) => arm !== subject);
    }
    if (trusted.some(({ subject }) => subject === "canary")) {
      this.#withCanary = false;
      for (const body of this.bodies) {
        body.arms = body.arms.filter(({ mutant }) =>
          !mayLeaveUnused(mutant, this.#texts.get(mutant.edit.path)!)
        );
      }
    }
    return placed.length > 0;
  }
}

/** Whether it takes away a word, which may have been the only use of something. */
function mayLeaveUnused({ edit }: Mutant, source: string): boolean {
  const wordsIn = (code: string): string[] =>
    (code.match(/\b[\p{L}_][\p{L}\d_]*/gu) ?? []).filter((word) => !/^(true|false)$/.test(word));
  const kept = new Set(wordsIn(edit.text));
  return wordsIn(source.slice(edit.start, edit.end)).some((word) => !kept.has(word));
}
