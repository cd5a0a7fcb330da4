// Builds the tests with all mutants in them, and again without those that do not compile.
import { join } from "@std/path";
import type { Mutant } from "../../model/mutant.ts";
import type { Problem } from "../../model/results.ts";
import type { WarmJob } from "../runner.ts";
import type { BuiltTests, Fault, SwitchingCompiler } from "./compiler.ts";
import type { Choice, RewrittenFile } from "./rewritten_file.ts";
import type { SwitchFiles } from "./switch_files.ts";

export interface MutantBuild extends BuiltTests {
  /** By mutant id, for those that are in the build. */
  switched: Map<string, { number: number; mark: number }>;
  /** By mutant id, why it does not build. */
  unviable: Map<string, Problem>;
}

/** Spares a later build of the same mutants the failures of the first. */
const excludedBefore = new WeakMap<Mutant[], Set<number>>();

/** Undefined if no mutant can be switched, or a build fails through no mutant's fault. */
export async function buildWithMutants(
  job: WarmJob,
  compiler: SwitchingCompiler,
  files: SwitchFiles,
): Promise<MutantBuild | undefined> {
  const all = job.mutants.map((mutant, index) => ({ mutant, number: index + 1 }));
  const excluded = new Set(excludedBefore.get(job.mutants));
  const unviable = new Map<string, Problem>();
  let hasBuiltHead = false;

  // The workspace's own files are rewritten, so that a test which builds a program gets them too.
  const write = async (
    isWanted: (choice: Choice) => boolean,
  ): Promise<Map<string, RewrittenFile>> => {
    const written = new Map<string, RewrittenFile>();
    for (const [path, choices] of Map.groupBy(all, ({ mutant }) => mutant.edit.path)) {
      const text = (await job.head.text(path))!;
      const file = await compiler.rewrite(path, text, choices.filter(isWanted), files);
      if (!file) continue;
      await Deno.writeTextFile(join(job.workspace.root, path), file.text);
      written.set(path, file);
    }
    return written;
  };

  for (let isFirst = true;; isFirst = false) {
    const written = await write(({ number }) => !excluded.has(number));
    const marks = written.values().flatMap((file) => file.marks).toArray();
    if (isFirst && marks.length === 0) return undefined;
    const built = await compiler.build([...written.keys()]);
    if (!built) return undefined;
    if (built.results.problems.length === 0) {
      const switched = new Map(
        marks.map(([number, mark]) => [job.mutants[number - 1]!.id, { number, mark }]),
      );
      excludedBefore.set(job.mutants, excluded);
      return { ...built, switched, unviable };
    }
    const faults = faultsAmong(built.results.problems, written);
    if (faults.length > 0) {
      exclude(compiler.interpret?.(faults) ?? faults, excluded, unviable);
      continue;
    }
    if (hasBuiltHead || !compiler.learnFromHead) return undefined;
    hasBuiltHead = true;
    const restored = await write(() => false);
    if (!await compiler.learnFromHead([...restored.keys()])) return undefined;
  }
}

function faultsAmong(problems: Problem[], written: Map<string, RewrittenFile>): Fault[] {
  return problems.flatMap((problem) => {
    const subject = problem.at && written.get(problem.at.file)?.subjectAt(problem.at.line);
    return subject ? { ...subject, problem } : [];
  });
}

/** An error in shared code is ours, and the mutants beside it may have theirs for the same cause. */
function exclude(faults: Fault[], excluded: Set<number>, unviable: Map<string, Problem>): void {
  const sharedFirst = faults.toSorted((a, b) => Number(a.isMutant) - Number(b.isMutant));
  for (const { choices, isMutant, problem } of sharedFirst) {
    for (const { mutant, number } of choices) {
      if (isMutant && !excluded.has(number)) unviable.set(mutant.id, { ...problem, at: undefined });
      excluded.add(number);
    }
  }
}
