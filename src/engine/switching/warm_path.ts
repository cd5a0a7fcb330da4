// The warm path of compiled languages: one build for all mutants, then a fresh process for each.
import type { Mutant } from "../../model/mutant.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import { Leftovers } from "../../workspace/leftovers.ts";
import { hasFailure, inTurn } from "../in_turn.ts";
import type { Baseline, Launcher, WarmJob, WarmPath } from "../runner.ts";
import { buildWithMutants, type MutantBuild } from "./build.ts";
import type { SwitchingCompiler, TestProgram } from "./compiler.ts";
import { SwitchFiles } from "./switch_files.ts";

export async function openSwitchingPath(
  job: WarmJob,
  compiler: SwitchingCompiler,
): Promise<WarmPath | undefined> {
  const files = await SwitchFiles.create(job.workspace.scratch);
  const build = await buildWithMutants(job, compiler, files);
  if (!build) return undefined;
  // What ran during the build has had its effect before any mutant is chosen.
  const early = await files.takeMarks();
  for (const [id, { mark }] of build.switched) if (early.has(mark)) build.switched.delete(id);
  return new SwitchingPath(job, files, build);
}

class SwitchingPath implements WarmPath {
  /** For the baseline's cases. Those of a program that ended abnormally have no entry. */
  readonly #programs = new Map<CaseResult, TestProgram>();
  readonly #failing = new Set<TestProgram>();
  readonly #leftovers: Leftovers;

  constructor(
    private readonly job: WarmJob,
    private readonly files: SwitchFiles,
    private readonly build: MutantBuild,
  ) {
    this.#leftovers = new Leftovers(job.workspace.root);
  }

  async baseline(): Promise<Baseline | undefined> {
    const { programs, switched, results: known } = this.build;
    const reachers = new Map<number, CaseResult[]>();
    const ran = await inTurn(programs, false, async (program) => {
      const results = await program.run(this.job);
      for (const mark of await this.files.takeMarks()) {
        reachers.set(mark, [...reachers.get(mark) ?? [], ...results.cases]);
      }
      if (hasFailure(results)) this.#failing.add(program);
      for (const result of results.ended ? [] : results.cases) this.#programs.set(result, program);
      return results;
    });
    return {
      results: { ...ran, cases: [...known.cases, ...ran.cases], tools: known.tools },
      reach: new Map(switched.entries().map(([id, { mark }]) => [id, reachers.get(mark) ?? []])),
      isReachWhole: true,
      keepsText: true,
    };
  }

  async attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    const { job, build } = this;
    const problem = mutant && build.unviable.get(mutant.id);
    if (problem) return { cases: [], problems: [{ ...problem }] };
    const number = mutant ? build.switched.get(mutant.id)?.number : 0;
    if (number === undefined || !cases.every((each) => this.#programs.has(each))) return undefined;
    if (cases.length > 0 && !await this.#leftovers.sweep()) return undefined;

    await this.files.choose(number);
    const inOrder = [...Map.groupBy(cases, (each) => this.#programs.get(each)!)]
      .sort(([a], [b]) => Number(a.isSlow ?? false) - Number(b.isSlow ?? false));
    const launcher: Launcher = {
      ...job.launcher,
      exec: (command) => job.execWithin(command, limitMs),
      print() {},
    };
    return await inTurn(inOrder, true, ([program, own]) => {
      // A case that always fails would stop the run before the others had their say.
      const mode = this.#failing.has(program) ? "run" : "fail-fast";
      return program.run({ ...job, mode, launcher }, own);
    });
  }

  /** The next restore of the workspace puts the source back. */
  async [Symbol.asyncDispose](): Promise<void> {}
}
