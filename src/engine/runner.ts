// What redgreen needs of a test runner. A runner calls no git and decides no verdict.
import type { Command, Exit, Worker } from "../base/process.ts";
import type { Files } from "../git/tree.ts";
import type { Mutant } from "../model/mutant.ts";
import type { Options } from "../model/options.ts";
import type { CaseResult, Problem, Results } from "../model/results.ts";
import type { ChangeOutline } from "../syntax/conventions.ts";
import type { TestDefinition } from "../syntax/language.ts";

export interface Runner {
  name: string;
  /** It gives one result for its whole run, and can neither pick nor name tests. */
  indivisible?: boolean;
  /** It runs a command of the user's, which can be given files but no tests or cases. */
  runsWholeFiles?: boolean;
  /** It supports the mode `discover`: its settings can leave out a test file that it is not given. */
  discovers?: boolean;
  /** Whether this runner can run a test file, and from which folder. */
  detect(file: string, files: Files): Promise<Detection | undefined>;
  /**
   * The files to run for a change to this source file, given the project's files with tests. By
   * default, all of those.
   */
  suiteAround?(source: string, testFiles: string[], files: Files): Promise<string[]>;
  /** The command as a person would type it, for `plan`. Starts nothing. */
  describe(request: Request): Promise<string[]>;
  /** What the project does before it starts the runner. `files` are those of the variant. */
  preparation?(request: Request, change: ChangeOutline, files: Files): Promise<Preparation>;
  /** What it takes from the project's own declarations, for `plan`. Runs no test and no build. */
  inferences?(request: Request, launcher: QueryLauncher): Promise<Inference[]>;
  /** Throws a RedgreenError if the runner is missing. Whatever the tests do is a result. */
  run(job: Job): Promise<Results>;
  /** A quicker way to try many mutants. Undefined where this project allows none. */
  warm?(job: WarmJob): Promise<WarmPath | undefined>;
  /** Its warm path can try a mutant that moves lines. */
  warmTakesAnyEdit?: boolean;
  /** Finds, among mutants that no test noticed, those that leave the build of the head as it is. */
  inspect?(job: Job, mutants: Mutant[]): Promise<Inspection>;
}

export type Inspection = Map<Mutant, "not built" | "same code">;

export interface Detection {
  /** The folder of the nearest manifest, as a repository path. */
  project: string;
  /**
   * The highest wins: 3 the file itself names the runner, 2 the project does, 1 a fair guess,
   * 0 only if `--runner` asks for it.
   */
  confidence: 0 | 1 | 2 | 3;
  /** Where a project starts the runner in several ways: names the one that is for this file. */
  profile?: string;
}

export interface Preparation {
  /** In their order. */
  builds: Build[];
  /** The git-ignored files that the project's test command names. */
  ignoredFiles: string[];
  /** Where the runner is given built tests: the repository path of a test file's, once it is built. */
  builtTestOf?(file: string, root: string): Promise<string | undefined>;
}

/** A build that the project declares, made anew in the workspace before each run. */
export interface Build {
  line: string;
  /** Where it is declared, in words. */
  from: string;
  /** The tests may not use its output, so it is made only if they fail without it. */
  isOnDemand: boolean;
  command(job: Job): Command;
  /** The errors in its output that have a place, so that a test which causes one can be cut out. */
  errorsIn(output: string): Pick<Problem, "message" | "at">[];
}

/** Something that no option said. */
export interface Inference {
  what: "script" | "configuration" | "variables" | "build" | "build if needed" | "interpreter";
  value: string;
  /** The file or the tool that said so. */
  from: string;
}

/** The tests of one project that one runner runs together. */
export interface Suite {
  runner: Runner;
  project: string;
  profile?: string;
}

/** What to run of one file. Running more does no harm; those results are dropped. */
export interface Target {
  file: string;
  /** Undefined for every test in the file. */
  tests?: TestDefinition[];
  /** Where given, exactly these cases of an earlier run, to isolate a crash or a hang. */
  cases?: CaseResult[];
}

export interface Request {
  /** The user's own checkout: where dependencies are installed. Never write there. */
  checkout: string;
  project: string;
  targets: Target[];
  /** The files of the change's head, whichever variant is being run. */
  head: Files;
  options: Options;
  /** `--exec` as words. */
  prefix?: string[];
}

export interface Job extends Request {
  workspace: JobWorkspace;
  /** The changed source files, for `loadsFix` and `foreignCode`. */
  fix: FixFile[];
  /**
   * Under `list` only the names are wanted, and a runner that can get them without running the
   * cases does so. Under `fail-fast` the first failure settles the matter, so it may stop there.
   * `discover` is `list`, but of the tests that the project's own test command would run: the
   * runner finds the files by its settings, among the targets. It leaves the others out, or
   * reports them as skipped.
   */
  mode: "run" | "list" | "discover" | "fail-fast";
  launcher: Launcher;
}

/** The scratch checkout that holds the variant. */
export interface JobWorkspace {
  root: string;
  /** Lasts from run to run, for build caches. */
  state: string;
  /** Empty at the start of each run, for plug-ins and reports. */
  scratch: string;
  /** It holds the head as it is, so that a failure to start is the set-up's fault. */
  isHead: boolean;
}

export interface FixFile {
  path: string;
  /** Where it is without the fix. It differs from `path` after a rename. */
  basePath: string;
}

/** Every path that a file of the fix has, on either side. */
export function pathsOf(fix: FixFile[]): string[] {
  return [...new Set(fix.flatMap(({ path, basePath }) => [path, basePath]))];
}

/** Undefined takes a variable out. */
export type Variables = Record<string, string | undefined>;

/** The one way in which a runner starts programs. */
export interface Launcher {
  /** The environment that commands get. */
  env: Variables;
  /** The time that the tests get, without their build. */
  limitMs: number;
  /** Runs tests, within `limitMs`. */
  exec(command: Command): Promise<Exit>;
  /** Runs a build or a query. It gets the whole `--timeout`, and is not timed as a test. */
  build(command: Command): Promise<Exit>;
  /** Shows a line of progress for a command whose own output is only for machines. */
  print(line: string): void;
}

export type QueryLauncher = Pick<Launcher, "env" | "build">;

/** The workspace holds the head, and is the warm path's own until that is disposed. */
export interface WarmJob extends Job {
  mutants: Mutant[];
  /** Leads to a folder that is emptied before each attempt. A worker gets it only if it asks. */
  temporaryEnv: Record<string, string>;
  /** Runs tests within a limit of their own. */
  execWithin(command: Command, limitMs: number): Promise<Exit>;
  /** Has no time limit. It is killed with the warm path, if it still runs then. */
  startWorker(command: Command): Worker;
}

/**
 * A runner's optional way to try mutants without a fresh process, or a build, for each. It must put
 * every mutant in the class that the plain path does: detected, undetected or unviable.
 */
export interface WarmPath extends AsyncDisposable {
  /**
   * Runs the job's targets unmutated, within `limitMs`. Called once, before any attempt. Gives
   * undefined to leave all mutants to the plain way.
   */
  baseline(): Promise<Baseline | undefined>;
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
  /** By mutant id, the cases that were seen to run its line, and started no process. */
  callers?: Map<string, CaseResult[]>;
  /** The results hold, but no attempt will be answered. */
  isSpent?: boolean;
  /** All tests share the code's state, so a survivor has to meet them all, in their usual order. */
  sharesState?: boolean;
  /** With each case that reaches a mutant, `reach` has all that share its process. */
  isReachWhole?: boolean;
  /** No attempt changes a source file, so no test can tell mutants apart by their text. */
  keepsText?: boolean;
}

/** Whether only the names of the cases are wanted. */
export function onlyLists(mode: Job["mode"]): boolean {
  return mode === "list" || mode === "discover";
}
