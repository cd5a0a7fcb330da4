// Gets a result for every test even when one of them ends the runner, by running the
// unreported ones again in smaller groups.
import type { CaseResult, Problem, Results } from "../model/results.ts";
import type { TestDefinition } from "../syntax/language.ts";
import type { Bench, Order, Run } from "./bench.ts";
import { identify, isFinished, isInside, nameOf, type Owners } from "./cases.ts";
import type { Target } from "./runner.ts";
import type { Variant } from "./variant.ts";

/** Something that should get a result: a known case, else a test, else a whole file. */
export interface Wanted {
  file: string;
  definition?: TestDefinition;
  known?: { id: string; result: CaseResult };
}

export interface Outcome {
  result: CaseResult;
  /** The run that gave it, and what that run was asked for. */
  run: Run;
  targets: Target[];
}

/** All that is known of one variant, over as many runs as that took. */
export interface Outcomes {
  cases: Map<string, Outcome>;
  problems: Problem[];
  runs: Run[];
}

export interface Attempt {
  bench: Bench;
  variant: Variant;
  order: Order;
  wanted: Wanted[];
  owners: Owners;
  /** The order's run, where that has been made already. */
  first?: Run;
}

export async function runToTheEnd(attempt: Attempt): Promise<Outcomes> {
  const recovery = new Recovery(attempt);
  await recovery.settle(attempt.wanted, attempt.order.targets);
  return recovery.outcomes;
}

class Recovery {
  readonly outcomes: Outcomes = { cases: new Map(), problems: [], runs: [] };

  constructor(private readonly attempt: Attempt) {}

  async settle(wanted: Wanted[], targets = this.#targetsFor(wanted)): Promise<void> {
    const { bench, variant, order, first } = this.attempt;
    const run = first && this.outcomes.runs.length === 0
      ? first
      : await bench.run(variant, { ...order, targets });
    const reported = identify(run.results.cases);
    this.outcomes.runs.push(run);
    this.outcomes.problems.push(...run.results.problems);
    for (const [id, result] of reported) {
      if (!this.#isSettled(id)) this.outcomes.cases.set(id, { result, run, targets });
    }
    const { ended } = run.results;
    const { runsWholeFiles } = order.suite.runner;
    if (!ended) return;

    const open = this.#stillOpen(wanted, reported);
    const running = innermostRunning(run.results);
    const suspects = open.filter(({ known }) => known && running.has(reported.get(known.id)!));
    const suspected = new Set(suspects.map(unitOf));
    const involved = open.filter((each) => suspected.has(unitOf(each)));
    const others = open.filter((each) => !suspected.has(unitOf(each)));
    const nothingFinished = !run.results.cases.some(({ status }) => /passed|failed/.test(status));
    const wasAlone = running.size === 1 &&
      (new Set(wanted.map(unitOf)).size === 1 || nothingFinished);
    // Without a limit of its own, a run has used all of `--timeout`: no sense in doing so twice.
    const isFinal = wasAlone || (ended.kind === "timeout" && order.limitMs === undefined);
    for (const { known } of isFinal ? suspects : []) {
      const result: CaseResult = { ...reported.get(known!.id)!, status: "failed", failure: ended };
      this.outcomes.cases.set(known!.id, { result, run, targets });
    }
    if (runsWholeFiles && targets.length === 1) return;
    const groups = suspects.length > 0
      ? [...isFinal ? [] : halves(involved), others]
      : (nothingFinished && running.size === 0) || runsWholeFiles
      ? [...Map.groupBy(open, ({ file }) => file).values()]
      : halves(open);
    for (const group of groups) {
      const isSame = group.length === wanted.length && group.every((each) => wanted.includes(each));
      if (group.length > 0 && !isSame) await this.settle(group);
    }
  }

  #isSettled(id: string): boolean {
    const known = this.outcomes.cases.get(id);
    return known !== undefined && isFinished(known.result);
  }

  /** What has no result yet. A test gives way to its cases once the runner has named them. */
  #stillOpen(wanted: Wanted[], reported: Map<string, CaseResult>): Wanted[] {
    const { owners } = this.attempt;
    const byOwner = Map.groupBy(reported, ([, result]) => owners(result) ?? result.file);
    const blocked = new Set(this.outcomes.problems.flatMap(({ blocks }) => blocks));
    return wanted.flatMap((each): Wanted[] => {
      if (each.known) return [each];
      const named = byOwner.get(each.definition ?? each.file);
      return named?.map(([id, result]) => ({ ...each, known: { id, result } })) ?? [each];
    }).filter(({ file, known }) => !blocked.has(file) && !(known && this.#isSettled(known.id)))
      .filter(({ known }, _, all) => !known?.result.parent || !all.some(isChildOf(known.result)));
  }

  #targetsFor(wanted: Wanted[]): Target[] {
    const everyKnown = this.attempt.wanted.flatMap(({ known }) => known?.result ?? []);
    return [...Map.groupBy(wanted, ({ file }) => file)].map(([file, group]) => {
      const definitions = group.flatMap(({ definition }) => definition ?? []);
      const cases = group.flatMap(({ known }) => known?.result ?? []);
      // Namesakes stay together, or their order would no longer tell them apart.
      const names = new Set(cases.map(nameOf));
      const namesakes = everyKnown.filter((result) => names.has(nameOf(result)));
      return {
        file,
        tests: definitions.length === group.length ? [...new Set(definitions)] : undefined,
        cases: cases.length === group.length ? [...new Set([...namesakes, ...cases])] : undefined,
      };
    });
  }
}

/** The cases that were under way at the end, without the parents that only waited for them. */
function innermostRunning({ cases }: Results): Set<CaseResult> {
  const started = cases.filter(({ status }) => status === "started");
  return new Set(
    started.filter((result) => !result.parent || !started.some((other) => isInside(other, result))),
  );
}

function isChildOf(parent: CaseResult): (wanted: Wanted) => boolean {
  return ({ known }) => known !== undefined && isInside(known.result, parent);
}

/** Cases that the runner can only select together, such as subtests, share a unit. */
function unitOf(wanted: Wanted): unknown {
  return wanted.known?.result.handle ? `${wanted.file}\0${wanted.known.result.handle}` : wanted;
}

function halves(wanted: Wanted[]): Wanted[][] {
  const units = [...Map.groupBy(wanted, unitOf).values()];
  const middle = Math.ceil(units.length / 2);
  return [units.slice(0, middle).flat(), units.slice(middle).flat()];
}
