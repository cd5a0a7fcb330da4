// What one run of a test runner reported.
import type { FailureKind } from "./report.ts";

export interface Results {
  /** In the order in which their source defines them. */
  cases: CaseResult[];
  problems: Problem[];
  /** Set where the runner did not reach its normal end, so that cases may be missing. */
  ended?: Failure & { kind: "crash" | "timeout" };
  /** Set where the runner chose to stop before some test files: why, and how to make it go on. */
  stoppedEarly?: string;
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
  /** Whether it loaded any file of the fix. Undefined where that was not measured. */
  loadsFix?: boolean;
  /** The path of a module of the fix that was loaded from outside the workspace. */
  foreignCode?: string;
  durationMs?: number;
}

export interface Failure {
  kind: FailureKind;
  /** Its first line goes into the report. */
  message: string;
  /** The export, attribute or parameter that test code asked for, and that does not exist. */
  missingName?: string;
  /**
   * The fields, keywords or options that the test gave, and that were refused as unknown. Without
   * it, they are read from `message`.
   */
  refusedNames?: string[];
  /** Of a bare command: a compiler's error in its output. A mutant or a hunk then did not build. */
  buildError?: string;
}

/** Tests could not start: code did not compile or import, or threw as their file loaded. */
export interface Problem {
  message: string;
  /** The test files that it stopped. */
  blocks: string[];
  /** Where the compiler points, or the statement that was being loaded. */
  at?: Position;
  /** The imports that led to `at`, innermost first. */
  importedAt?: Position[];
  /** Set where the code had built and imported, and threw when test code ran it. */
  thrown?: Failure;
}

/** A repository path, and a line and column from 1. */
export interface Position {
  file: string;
  line: number;
  column?: number;
}
