// Tries some mutants on one stage's tests, each in the quickest way that gives a sure answer.
import type { Progress } from "../base/progress.ts";
import { applyEdit } from "../base/text_edit.ts";
import type { Change } from "../change/change.ts";
import type { Reaction } from "../engine/reaction.ts";
import { discountTextReaders, type Trial } from "../engine/source_text/text_readers.ts";
import type { Runner } from "../engine/runner.ts";
import type { TesterPool } from "../engine/tester_pool.ts";
import type { Variant } from "../engine/variant.ts";
import type { Mutant } from "../model/mutant.ts";
import type { CaseResult } from "../model/results.ts";
import { codeToMutate } from "./changed_lines.ts";
import type { FlakyTests, Kill } from "./flaky_tests.ts";
import { promiseFor } from "./likely_killers.ts";

/** What one stage showed of a mutant. */
export interface Sighting {
  reaction: Reaction;
  /** Undefined where that is not known, as with the next. */
  isReached?: boolean;
  /** Some test has the input that tells it from the original. */
  differs?: boolean;
  /** The test that came nearest, and whether more than its being there speaks for it. */
  nearest?: { test: string; isLikely: boolean };
}

/** All that a warm path must be ready to try for these mutants. */
export function forWarmPath(mutants: Mutant[], { warmTakesAnyEdit }: Runner): Mutant[] {
  const warm = mutants.filter(({ movesLines }) => warmTakesAnyEdit || !movesLines);
  return [...warm, ...warm.flatMap((mutant) => detectorOf(mutant) ?? [])];
}

function detectorOf(mutant: Mutant): Mutant | undefined {
  return mutant.detector && { ...mutant, id: `${mutant.id}-detector`, edit: mutant.detector };
}

export class StageRun {
  readonly warnings: string[] = [];
  readonly #seen = new Map<Mutant, Sighting>();
  /** Kept, as a tester knows it only until its first plain run. */
  readonly #reaching: Map<Mutant, CaseResult[]>;
  readonly #promises = new Map<Mutant, (result: CaseResult) => number>();

  /** `offered` is what `forWarmPath` gave for the mutants, or for more than these. */
  constructor(
    private readonly change: Change,
    private readonly progress: Progress,
    private readonly pool: TesterPool,
    private readonly mutants: Mutant[],
    private readonly offered: Mutant[],
    private readonly flaky: FlakyTests,
  ) {
    this.#reaching = new Map(mutants.map((mutant) => [mutant, pool.lead.reaching(mutant)]));
  }

  async run(): Promise<Map<Mutant, Sighting>> {
    const { change, pool, mutants } = this;
    for (const [path, inFile] of Map.groupBy(mutants, ({ edit }) => edit.path)) {
      const { source } = await codeToMutate(change, path);
      for (const mutant of inFile) this.#promises.set(mutant, promiseFor(mutant, source!));
    }
    if (pool.lead.isWarm) {
      const offered = new Set(this.offered);
      await pool.tryEach(
        mutants.filter((mutant) => offered.has(mutant)),
        (tester, mutant) => tester.attempt(mutant, this.#promises.get(mutant)!),
        (mutant, reaction) => this.#record(mutant, reaction),
      );
      await this.#tryDetectors();
    }
    const those = (isWanted: (reaction?: Reaction) => unknown): Mutant[][] =>
      mutants.filter((each) => isWanted(this.#seen.get(each)?.reaction)).map((each) => [each]);
    const partial = (): Mutant[][] => those((reaction) => reaction?.isPartial);
    // A test that does not reach a survivor can fail only by what another leaves behind. That is
    // rare, so survivors meet those tests together, and alone only if something then fails.
    const groups = await this.#inGroups(partial().flat());
    const unanswered = those((reaction) => !reaction);
    await this.#tryOnAllTests([...groups, ...unanswered], groups.length > 0 ? "passed" : undefined);
    await this.#tryOnAllTests(partial(), "passed");
    await this.#tryOnAllTests(those((reaction) => reaction?.isUnconfirmed), "timeout");
    const trials = await Promise.all([...this.#seen.keys()].map((each) => this.#trialOf(each)));
    this.flaky.suspect(pool.failedUnmutated);
    await this.flaky.discount(pool.lead, trials);
    this.warnings.push(...await discountTextReaders(change, pool, trials));
    for (const { mutant, reaction } of trials) this.#seen.get(mutant)!.reaction = reaction;
    return this.#seen;
  }

  #record(mutant: Mutant, reaction: Reaction): void {
    const known = this.#seen.get(mutant) ??
      { isReached: this.pool.lead.reaches(mutant), nearest: this.#nearest(mutant) };
    this.#seen.set(mutant, { ...known, reaction });
    this.progress.advance("Mutants", this.#seen.size, this.mutants.length);
  }

  /** Of the tests that come to it, or else to the closest mutant, the one that is named after it. */
  #nearest(mutant: Mutant): Sighting["nearest"] {
    const { lead } = this.pool;
    const distance = ({ line }: Mutant): number => Math.abs(line - mutant.line);
    const closest = this.mutants.filter(({ edit }) => edit.path === mutant.edit.path)
      .toSorted((a, b) => distance(a) - distance(b));
    const firstOf = (casesOf: (mutant: Mutant) => CaseResult[]): CaseResult[] | undefined =>
      closest.values().map(casesOf).find(({ length }) => length > 0);
    const calling = firstOf((each) => lead.calling(each));
    const near = calling ?? firstOf((each) => lead.reaching(each)) ?? [...lead.passing.values()];
    const promise = this.#promises.get(mutant)!;
    const [best] = near.toSorted((a, b) => promise(b) - promise(a));
    return best && { test: best.test, isLikely: calling !== undefined || promise(best) > 0 };
  }

  #survivors(): Mutant[] {
    return this.mutants.filter((mutant) => this.#seen.get(mutant)?.reaction.kind === "passed");
  }

  async #tryDetectors(): Promise<void> {
    await this.pool.tryEach(this.#survivors(), async (tester, mutant) => {
      const sighting = this.#seen.get(mutant)!;
      const detector = this.offered.find(({ edit }) => edit === mutant.detector);
      if (detector && sighting.isReached !== false) {
        sighting.differs = await tester.setsOff(detector, mutant);
      }
      return undefined;
    }, () => {});
  }

  /** Groups in which the mutants pass the tests that reach them, together as they do alone. */
  async #inGroups(survivors: Mutant[]): Promise<Mutant[][]> {
    const { lead } = this.pool;
    const groups: Mutant[][] = [];
    const add = async (group: Mutant[]): Promise<void> => {
      const only = group.flatMap((mutant) => this.#reaching.get(mutant)!);
      const passes = new Set(only).size === only.length ||
        (await lead.run(variantOf(group), "fail-fast", { only })).kind === "passed";
      if (passes) return void groups.push(group);
      // Neighbours are the likeliest to bear on each other.
      for (const half of [0, 1]) await add(group.filter((_, index) => index % 2 === half));
    };
    for (const group of withoutOverlap(survivors)) await add(group);
    // Only until its first plain run can a tester take the warm way.
    return groups.toSorted((a, b) => a.length - b.length);
  }

  /** A group that fails stays as it was. */
  #tryOnAllTests(groups: Mutant[][], expected?: "passed" | "timeout"): Promise<void> {
    return this.pool.tryEach(
      groups,
      async (tester, group) => {
        const [first] = group;
        const mayBeWarm = group.length === 1 && this.#seen.get(first!)?.reaction.isPartial;
        const reaction = (mayBeWarm ? await tester.attemptAll(first!) : undefined) ??
          await tester.run(variantOf(group), "fail-fast");
        return group.length === 1 || reaction.kind === "passed" ? reaction : undefined;
      },
      (group, reaction) => group.forEach((mutant) => this.#record(mutant, reaction)),
      expected,
    );
  }

  async #trialOf(mutant: Mutant): Promise<Trial & Kill & { mutant: Mutant }> {
    const { edit, line, endLine } = mutant;
    const head = (await this.change.head.text(edit.path))!;
    return {
      mutant,
      variant: variantOf([mutant]),
      reaching: this.#reaching.get(mutant)!,
      path: edit.path,
      lines: { start: line - 1, end: endLine },
      text: () => applyEdit(head, edit),
      reaction: this.#seen.get(mutant)!.reaction,
    };
  }
}

/** As few groups as may be, in each of which no two mutants edit the same code. */
function withoutOverlap(mutants: Mutant[]): Mutant[][] {
  const groups: Mutant[][] = [];
  for (const mutant of mutants.toSorted((a, b) => a.edit.start - b.edit.start)) {
    const { path, start } = mutant.edit;
    const free = groups.find((group) =>
      group.every(({ edit }) => edit.path !== path || edit.end < start)
    );
    if (free) free.push(mutant);
    else groups.push([mutant]);
  }
  return groups;
}

/** The last edit goes first, so that the offsets of the others still hold. */
function variantOf(mutants: Mutant[]): Variant {
  return {
    name: `mutant-${mutants[0]!.id}${mutants.length > 1 ? "-and-others" : ""}`,
    edits: mutants.map(({ edit }) => edit).toSorted((a, b) => b.start - a.start),
  };
}
