// What an ecosystem supplies to have its mutants built once and switched at run time.
import type { CaseResult, Problem, Results } from "../../model/results.ts";
import type { Job } from "../runner.ts";
import type { Choice, RewrittenFile, Subject } from "./rewritten_file.ts";
import type { SwitchFiles } from "./switch_files.ts";

export interface SwitchingCompiler {
  /**
   * The head's text of a file, with as many of these mutants as can be switched. Undefined for a
   * file that must never be touched.
   */
  rewrite(
    path: string,
    text: string,
    choices: Choice[],
    files: SwitchFiles,
  ): Promise<RewrittenFile | undefined>;
  /** Builds the tests after these files were written. Undefined leaves all to the plain path. */
  build(written: string[]): Promise<BuiltTests | undefined>;
  /** The faults to act on, where the compiler's errors cannot be taken as they stand. */
  interpret?(faults: Fault[]): Fault[];
  /**
   * Called once at most, with the head's text back in place, after errors that lie in no rewritten
   * code. Says whether another build may succeed.
   */
  learnFromHead?(written: string[]): Promise<boolean>;
}

/** An error in rewritten code. */
export interface Fault extends Subject {
  problem: Problem;
}

export interface BuiltTests {
  /** What is known without running anything. With any problem in it, the build has failed. */
  results: Results;
  programs: TestProgram[];
}

/** Tests that share a process: where one of them reaches a mutant, any may feel it. */
export interface TestProgram {
  /** Runs these cases of its first run, or else all that the job asks of it. */
  run(job: Job, cases?: CaseResult[]): Promise<Results>;
  /** It is left for last, even if it holds the likeliest killer. */
  isSlow?: boolean;
}
