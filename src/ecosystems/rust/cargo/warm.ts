// Cargo's part in switching mutants at run time.
import type { WarmJob } from "../../../engine/runner.ts";
import type {
  BuiltTests,
  Fault,
  SwitchingCompiler,
  TestProgram,
} from "../../../engine/switching/compiler.ts";
import type { Choice, RewrittenFile } from "../../../engine/switching/rewritten_file.ts";
import type { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import type { Mutant } from "../../../model/mutant.ts";
import type { CaseResult, Results } from "../../../model/results.ts";
import { moduleOf } from "../syntax/modules.ts";
import { updateFileTimes } from "./freshness.ts";
import { prepare } from "./prepared.ts";
import { type Ready, runBatch, type RunContext } from "./run_batch.ts";
import { isLintCheck, switchable } from "./switchable.ts";

/** The compiler stops after each phase that has errors: names, types, borrows, lints. */
const MOST_BUILDS = 8;

export class CargoCompiler implements SwitchingCompiler {
  #builds = 0;
  #deniesUnused = false;

  constructor(private readonly job: WarmJob, private readonly tools: Results["tools"]) {}

  async rewrite(
    path: string,
    text: string,
    choices: Choice[],
    files: SwitchFiles,
  ): Promise<RewrittenFile | undefined> {
    const module = await moduleOf(path, this.job.head);
    // The compiler runs a procedural macro, and what that made is not made again.
    if (!module || module.crate.isMacro) return undefined;
    const safe = choices.filter(({ mutant }) =>
      !this.#deniesUnused || !mayLeaveUnused(mutant, text)
    );
    return await switchable(text, safe, files, !this.#deniesUnused);
  }

  async build(written: string[]): Promise<BuiltTests | undefined> {
    const { job, tools } = this;
    if (++this.#builds > MOST_BUILDS) return undefined;
    await updateFileTimes(job.workspace, written);
    const { context, ready, results, foreignCode } = await prepare({
      ...job,
      workspace: { ...job.workspace, isHead: false },
      launcher: { ...job.launcher, print() {} },
    });
    if (results.ended || foreignCode) return undefined;
    return {
      results: { ...results, tools },
      programs: ready.map((each) => programOf(each, context)),
    };
  }

  interpret(faults: Fault[]): Fault[] {
    // An error without a code may be one of syntax, which spills over into the code around it.
    const uncoded = faults.filter(({ problem }) => !/^\w+: /.test(problem.message))
      .map((fault) => ({ ...fault, isMutant: false }));
    const trusted = uncoded.length > 0 ? uncoded : faults;
    this.#deniesUnused ||= trusted.some(isLintCheck);
    return trusted;
  }

  /** This rules out the features that do not build at the head either. */
  async learnFromHead(written: string[]): Promise<boolean> {
    await updateFileTimes(this.job.workspace, written);
    return (await prepare(this.job)).results.problems.length === 0;
  }
}

function programOf(ready: Ready, context: RunContext): TestProgram {
  return {
    isSlow: ready.binary.doctests,
    run: async (job, cases) => ({
      ...await runBatch({ ...context, job }, cases ? narrowed(ready, cases) : ready),
      problems: [],
    }),
  };
}

function narrowed(ready: Ready, cases: CaseResult[]): Ready {
  const keys = new Set(cases.map(({ file, name }) => `${file}\0${name}`));
  const wanted = [...ready.wanted].filter(([, namings]) =>
    namings.some(({ file, name }) => keys.has(`${file}\0${name}`))
  );
  return { ...ready, wanted: new Map(wanted) };
}

/** Whether it takes away a word, which may have been the only use of something. */
function mayLeaveUnused({ edit }: Mutant, source: string): boolean {
  const wordsIn = (code: string): string[] =>
    (code.match(/\b[\p{L}_][\p{L}\d_]*/gu) ?? []).filter((word) => !/^(true|false)$/.test(word));
  const kept = new Set(wordsIn(edit.text));
  return wordsIn(source.slice(edit.start, edit.end)).some((word) => !kept.has(word));
}
