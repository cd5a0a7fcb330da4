// What redgreen needs of a test runner. A runner calls no git and decides no verdict.
import type { Command, Exit } from "../base/process.ts";
import type { Files } from "../git/tree.ts";
import type { Options } from "../model/options.ts";
import type { FailureKind } from "../model/report.ts";
import type { TestDefinition } from "../syntax/language.ts";
import type { WarmJob, WarmPath } from "./warm.ts";

export interface Runner {
  name: string;
  /** It gives one result for its whole run, and can neither pick nor name tests. */
  indivisible?: boolean;
  /** It runs a command of the user's, which can be given files but no tests or cases. */
  runsWholeFiles?: boolean;
  /** Whether this runner can run a test file, and from which folder. */
  detect(file: string, files: Files): Promise<Detection | undefined>;
  /**
   * The files to run for a change to this source file, given the project's files with tests. By
   * default, all of those.
   */
  suiteAround?(source: string, testFiles: string[], files: Files): Promise<string[]>;
  /** The command as a person would type it, for `plan`. Starts nothing. */
  describe(request: Request): Promise<string[]>;
  /** Throws a RedgreenError if the runner is missing. Whatever the tests do is a result. */
  run(job: Job): Promise<Results>;
  /** A quicker way to try many mutants. Undefined where this project allows none. */
  warm?(job: WarmJob): Promise<WarmPath | undefined>;
}

export interface Detection {
  /** The folder of the nearest manifest, as a repository path. */
  project: string;
  /**
   * The highest wins: 3 the file itself names the runner, 2 the project does, 1 a fair guess,
   * 0 only if `--runner` asks for it.
   */
  confidence: 0 | 1 | 2 | 3;
}

/** The tests of one project that one runner runs together. */
export interface Suite {
  runner: Runner;
  project: string;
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
  /** The head's files. */
  files: Files;
  options: Options;
  /** `--exec` as words. */
  prefix?: string[];
}

/** The folders of the workspace that a run happens in. */
export interface Folders {
  /** The top of the scratch checkout. */
  root: string;
  /** Lasts from run to run, for build caches. */
  state: string;
  /** Empty at the start of each run, for plug-ins and reports. */
  scratch: string;
}

export interface Job extends Request, Folders {
  /** The changed source files, for `loadsFix` and `foreignCode`. */
  watched: string[];
  /** The workspace holds the head as it is, so that a failure to start is the set-up's fault. */
  unedited: boolean;
  /** Only the names are wanted. A runner that can list cases without running them does so. */
  listOnly: boolean;
  /** The first failure settles the matter, so the runner may stop there. */
  failFast: boolean;
  /** The time that the tests get, without their build. */
  limitMs: number;
  /** The environment that commands get. */
  env: Record<string, string | undefined>;
  /** Runs tests, within `limitMs`. */
  exec(command: Command): Promise<Exit>;
  /** Runs a build or a query. It gets the whole `--timeout`, and is not timed as a test. */
  build(command: Command): Promise<Exit>;
  /** Shows a line of progress for a command whose own output is only for machines. */
  print(line: string): void;
}

export interface Results {
  /** In the order in which their source defines them. */
  cases: CaseResult[];
  problems: Problem[];
  /** Set where the runner did not reach its normal end, so that cases may be missing. */
  ended?: Failure & { kind: "crash" | "timeout" };
  /** Versions for the report: `{ pytest: "9.1.1", python: "3.12.1" }`. */
  tools?: Record<string, string>;
}

/**
 * `started` began and never finished. `listed` is known to exist, and did not begin. `xfailed`
 * failed as expected, and `xpassed` was expected to fail. `flaky` both failed and passed, as the
 * runner retried it.
 */
export type Status =
  | "passed"
  | "failed"
  | "skipped"
  | "xfailed"
  | "xpassed"
  | "flaky"
  | "started"
  | "listed";

export interface CaseResult {
  /** A repository path. */
  file: string;
  /** The same in every run of this case: `TestA::test_b[-1]`, `outer › adds 1`, `TestB/empty`. */
  name: string;
  /** Its test's name: `name` without the row or the subtest. */
  test: string;
  /** Any line within its definition in `file`, from 1, where the runner knows one. */
  line?: number;
  /** Where its definition is, if in another file than `file`: an inherited test method. */
  definedIn?: string;
  status: Status;
  failure?: Failure;
  /** What its row holds, where the runner can tell that reliably: equal rows have equal keys. */
  key?: string;
  /** Its place among its test's cases says nothing of its row's place in the source. */
  unordered?: boolean;
  /**
   * It has subtests. They are cases too, named after it with `/`, ` › `, ` (` or ` [` in between.
   * It has `failed` only if it failed in its own code.
   */
  parent?: boolean;
  /** The runner's own way to select it again. */
  handle?: string;
  /** Whether it loaded any of `Job.watched`. Undefined where that was not measured. */
  loadsFix?: boolean;
  /** The path of a watched module that was loaded from outside the workspace. */
  foreignCode?: string;
  durationMs?: number;
}

export interface Failure {
  kind: FailureKind;
  /** Its first line goes into the report. */
  message: string;
  /** The export, attribute or parameter that test code asked for, and that does not exist. */
  missingName?: string;
  /** Of a bare command: a compiler's error in its output. A mutant or a hunk then did not build. */
  buildError?: string;
}

/** Code that could not be compiled or imported, so that tests could not start. */
export interface Problem {
  message: string;
  /** The test files that it stopped. */
  blocks: string[];
  /** Where the compiler points: a repository path, and a line and column from 1. */
  at?: { file: string; line: number; column?: number };
}

/** A package manager's world: it lends a workspace the dependencies that the user installed. */
export interface Ecosystem {
  runners: Runner[];
  /** Whether a project needs it, when the tests are run by `--cmd`. */
  isUsedBy(files: Files): boolean;
  /** .gitignore patterns for what it puts in the workspace and wants to find again. */
  spare: string[];
  /** Runs after every restore, before `--setup`. Returns the variables that commands need. */
  prepare(site: Site): Promise<Record<string, string | undefined>>;
}

export interface Site extends Folders {
  checkout: string;
  /** The head's files. */
  files: Files;
  options: Options;
  /** The projects whose tests will run. */
  projects: string[];
  /** The changed source files. */
  watched: string[];
  /** The tracked files that the restore wrote or removed. */
  touched: string[];
  /** The environment so far. */
  env: Record<string, string | undefined>;
  build(command: Command): Promise<Exit>;
  warn(message: string): void;
}
