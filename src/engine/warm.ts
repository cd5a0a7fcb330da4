// A runner's optional way to try mutants without a fresh process, or a build, for each.
// It must put every mutant in the class that the plain way does: detected, undetected or unviable.
import type { Command, Worker } from "../base/process.ts";
import type { Mutant } from "../model/mutant.ts";
import type { CaseResult, Job, Results } from "./runner.ts";

/** The workspace holds the head, and is the warm path's own until that is disposed. */
export interface WarmJob extends Job {
  mutants: Mutant[];
  /** Leads to a folder that is emptied before each attempt. A worker gets it only if it asks. */
  temporaryEnv: Record<string, string>;
  /** Runs tests within a limit of their own. */
  execWithin(command: Command, limitMs: number): ReturnType<Job["exec"]>;
  /** Has no time limit. It is killed with the bench, if it still runs then. */
  startWorker(command: Command): Worker;
}

export interface WarmPath extends AsyncDisposable {
  /** Runs the job's targets unmutated, within `limitMs`. Called once, before any attempt. */
  baseline(): Promise<Baseline>;
  /**
   * Runs these cases of the baseline on one mutant, likeliest killer first, and may stop at the
   * first failure. No mutant may see what another run did to the process or the workspace. Gives
   * undefined to leave this mutant to the plain way. With no cases, it only shows whether the
   * mutant builds. With no mutant, it is the control that shows a failure to be the mutant's doing.
   */
  attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined>;
}

export interface Baseline {
  /** If anything in them went wrong, the plain way takes over. */
  results: Results;
  /**
   * By mutant id, the cases that can reach it. An empty list claims that none can. A mutant is
   * left out where that is not certain, as in code that runs on import or in a subprocess: it
   * is then attempted with all cases.
   */
  reach: Map<string, CaseResult[]>;
  /** All tests share the code's state, so a survivor has to meet them all, in their usual order. */
  sharesState?: boolean;
}
