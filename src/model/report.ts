// The JSON report. Every other format is rendered from it.

/** What a run of redgreen found. Fields are only ever added to it. */
export interface Report extends Conclusion {
  schema: 1;
  tool: { name: "redgreen"; version: string };
  /** The question that was asked. */
  command: "check" | "mutate";
  error: { message: string } | null;
  /** Null only where an error came before the change was read. */
  change: ChangeReport | null;
  /** The rules that the outcome follows from. */
  gate: Gate | null;
  tests: TestReport[];
  /** What became of the tests that the change took away or altered. Earlier versions leave it out. */
  oldTests?: OldTestReport[];
  hunks: HunkReport[];
  /** Null unless mutants were asked for. */
  mutation: MutationReport | null;
  /** With hunks, mutants or `--html`: the fix, without its tests, hunk by hunk. */
  diff?: DiffHunk[];
  /** With `diff`: the head's text of each file in it, unless that is binary or above 1 MB. */
  sources?: Record<string, string>;
  /** Under `--shard`: what `merge` needs to know. */
  shard?: ShardReport;
  warnings: string[];
  /** The command that makes this report again. */
  reproduce: string | null;
  /** Under `--keep-worktree`, where each workspace is. */
  workspaces?: Record<string, string>;
  environment: Environment;
}

/** Whether the gate holds. */
export type Outcome = "pass" | "fail" | "error" | "no-tests" | "nothing";

/** What the red and green runs showed. */
export type Finding =
  | "unstable"
  | "fix_fails"
  | "inconclusive"
  | "regression_observed"
  | "not_demonstrated";

/** The options that decide the outcome. */
export interface Gate {
  require: "all" | "useful" | "any";
  strict: boolean;
  requireAssertion: boolean;
  /** Left out for the default, `report`. */
  oldTests?: "block" | "off";
  /** Set where the author says that behaviour is unchanged. */
  refactor?: true;
}

/** The change that was judged. */
export interface ChangeReport {
  /** As the user named it: "main..HEAD", "the working tree against HEAD". */
  description: string;
  /** A commit; for a root commit, the empty tree. */
  base: string;
  /** Null for the working tree or the index. */
  head: string | null;
  /** The id of the tree that was tested. */
  tree: string;
  files: FileReport[];
}

/** One changed file. */
export interface FileReport {
  path: string;
  /** After a rename, where it was. */
  oldPath?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  role: FileRole;
}

/** `fix` is reverted for the red run, `mixed` in part, `test` and `kept` never. */
export type FileRole = "test" | "fix" | "mixed" | "kept";

/** Why a test was run. */
export type TestRole = "changed" | "affected" | "selected" | "guard" | "context";

/** What a test does with the fix and without it. */
export type Verdict =
  | "caught"
  | "not-caught"
  | "needs-build"
  | "fails-with-fix"
  | "unstable"
  | "did-not-run";

/** How a test failed. */
export type FailureKind = "assertion" | "exception" | "timeout" | "crash" | "exit" | "build";

/** A verdict and its grounds. */
export interface Judgement {
  verdict: Verdict;
  /** How it failed without the fix. Null if it did not. */
  red: FailureKind | null;
  reason: string;
  /** Set where it cannot be built or imported on either side. */
  setUpProblem?: true;
}

/** One row, title or subtest of a test. */
export interface CaseReport extends Judgement {
  name: string;
}

/** One test definition in the source. */
export interface TestReport extends Judgement {
  runner: string;
  file: string;
  /** From 1. */
  line: number;
  name: string;
  role: TestRole;
  /** Whether this test keeps the gate from passing. */
  blocks: boolean;
  /** False: shown never to load a changed file. Null: not measured. */
  loadsFix: boolean | null;
  cases: CaseReport[];
  /** Under `--require useful`, of a `not-caught` test: the defect in the changed lines that it notices. */
  notices?: { mutant?: MutantReport; hunk?: HunkPlace };
  /** Under `--require useful`: it is skipped here, as it was at the base. */
  skippedAtBase?: true;
}

/** A test of the base that the change takes away or alters, and how it fares on the new code. */
export interface OldTestReport {
  runner: string;
  /** This, `line` and `name` are as at the base. */
  file: string;
  line: number;
  name: string;
  /** What the change did to it. */
  how: "deleted" | "skipped" | "deselected" | "edited" | "snapshot" | "helper";
  status: "silenced" | "updated" | "obsolete" | "dropped" | "weakened" | "did-not-run";
  /** Its failure on the new code, or else what is known of it. */
  reason: string;
  /** Whether it keeps the gate from passing. */
  blocks: boolean;
  /** Set where it would block, but for a commit's `Redgreen-Allow` trailer. */
  allowed?: true;
  /** The rows or subtests that have this status, where it has any. */
  cases?: string[];
  /** The test of the head that stands in its place. */
  successor?: { file: string; line: number; name: string };
  /** Where it failed and has a successor: the lines that differ, in it, its snapshot or its helper. */
  expectation?: { file: string; before: string[]; after: string[] };
  /** For `weakened`: a mutant that it kills, and no test of the head does. */
  mutant?: MutantReport;
}

/** Where a hunk lies in the head. One that only removes lines points at the line after the gap. */
export interface HunkPlace {
  file: string;
  line: number;
  endLine: number;
}

/** The lines of one hunk. Both lists are empty where a file changed in some other way. */
export interface DiffHunk extends HunkPlace {
  removed: string[];
  added: string[];
}

/** What happened when one hunk of the fix was reverted alone. */
export interface HunkReport extends HunkPlace {
  status: "guarded" | "unguarded" | "entangled";
  guardedBy: string[];
  /** The first failure or build error. Empty for an unguarded hunk. */
  reason: string;
}

/** The mutants of the changed lines. */
export interface MutationReport {
  /** The percentage that the tests noticed. Null where there is nothing to count. */
  score: number | null;
  mutants: MutantReport[];
  /** Why the tests fail without any mutant. Null if they pass. */
  baselineFailure: string | null;
  /** How many mutants were skipped as over the budget. */
  leftOut: number;
  /** How many mutants the rules kept out of `mutants`, by reason. */
  omitted?: Partial<Record<Omission, number>>;
  /** When mutants fail the gate. */
  threshold: "baseline" | "survivors" | "score";
  minScore: number | null;
}

/** Why a mutant is not worth trying. */
export type Omission = "equivalent" | "logging" | "wording" | "duplicate" | "endless";

/** One machine's share of the mutants and hunks. */
export interface ShardReport {
  /** From 1. */
  index: number;
  total: number;
  /** The command of the whole run. All shards must agree on it. */
  command: string;
  /** What the red and green runs alone conclude. Null for `mutate`. */
  check: Conclusion | null;
}

/** What a report comes to. */
export interface Conclusion {
  outcome: Outcome;
  /** What was observed, whatever the gate. Null when no red run was made. */
  finding: Finding | null;
  summary: string;
  /** What to do next. */
  advice: string;
}

/** One small defect, and whether a test noticed it. */
export interface MutantReport {
  id: string;
  file: string;
  line: number;
  /** From 1, in UTF-16 units. */
  column: number;
  endLine: number;
  /** The first column after `original`. */
  endColumn: number;
  operator: string;
  original: string;
  replacement: string;
  status: "killed" | "timeout" | "survived" | "no-coverage" | "unviable" | "skipped";
  /** The first test that noticed it. Others may too. */
  killedBy: string[];
  /** The failure, the build error, or why it was skipped or not reached. May be empty. */
  reason: string;
  /** Of a survivor: the test that came nearest to noticing it. */
  nearest?: string;
  /** Of a survivor: what would tell it from the original, as in "`a` equal to `b`". */
  input?: string;
  /** Of a survivor, where that was seen: whether some test has that input. */
  differs?: boolean;
  /** Of a survivor: the lower, the more it says. */
  rank?: number;
  /** Of a survivor: such survivors are more often harmless than not, so reports fold it. */
  doubtful?: boolean;
  /** Of a survivor: the branch that it skips or, if no test reaches it, the block around it. */
  covers?: Lines;
}

/** From 1, both included. */
export interface Lines {
  line: number;
  endLine: number;
}

/** Where the tests ran. A verdict holds for this environment. */
export interface Environment {
  os: string;
  timeZone: string;
  tools: Record<string, string>;
}

/** The exit status of each outcome. */
export const EXIT_STATUS: Record<Outcome, number> = {
  "pass": 0,
  "fail": 1,
  "error": 2,
  "no-tests": 3,
  "nothing": 3,
};
