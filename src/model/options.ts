// What a user can ask for, and the defaults.
import { RedgreenError } from "../base/errors.ts";

/** Every option of a run, named after its flag. */
export interface Options {
  repo: string;
  /** `A..B`, `A..` or one commit. */
  range?: string;
  base?: string;
  head?: string;
  staged: boolean;
  exactBase: boolean;
  runner: string[];
  exec?: string;
  python?: string;
  cmd?: string;
  junit?: string;
  setup?: string;
  /** What follows `--` on the command line. */
  runnerArgs: string[];
  test: string[];
  testGlob: string[];
  sourceGlob: string[];
  keep: string[];
  copy: string[];
  require: "all" | "useful" | "any";
  oldTests: "report" | "block" | "off";
  refactor: boolean;
  strict: boolean;
  requireAssertion: boolean;
  repeat: number;
  /** In seconds. */
  timeout: number;
  jobs?: number;
  hunks: boolean;
  mutate: boolean;
  maxMutants: number;
  allMutants: boolean;
  changedTestsOnly: boolean;
  /** Whether a runner may try mutants without a fresh process for each. */
  warm: boolean;
  failureThreshold: "baseline" | "survivors" | "score";
  minScore?: number;
  /** `K/N`. */
  shard?: string;
  /** Of `audit`: how many commits, and where to write the proven fixes. */
  last?: number;
  tasks?: string;

  format?: "text" | "md" | "json";
  json?: string;
  markdown?: string;
  html?: string;
  sarif?: string;
  out?: string;
  keepWorktree: boolean;
  cache: boolean;
  quiet: boolean;
  verbose: boolean;
  all: boolean;
}

/** The options that someone gave, before defaults. */
export type Settings = Partial<Options>;

export type Question = "check" | "mutate";

/** Fills in what was not given: first what other options imply, then the defaults. */
export function resolveOptions(question: Question, settings: Settings): Options {
  const given: Settings = Object.fromEntries(
    Object.entries(settings).filter(([, value]) => value !== undefined),
  );
  const selects = (given.test?.length ?? 0) > 0;
  const options: Options = {
    repo: ".",
    staged: false,
    exactBase: false,
    runner: [],
    runnerArgs: [],
    test: [],
    testGlob: [],
    sourceGlob: [],
    keep: [],
    copy: [],
    require: selects ? "any" : "all",
    strict: selects || given.requireAssertion === true,
    requireAssertion: false,
    oldTests: "report",
    refactor: false,
    repeat: given.out === undefined ? 1 : 2,
    timeout: question === "mutate" ? 300 : 1800,
    hunks: false,
    mutate: false,
    maxMutants: 20,
    allMutants: false,
    changedTestsOnly: false,
    warm: !Deno.env.get("REDGREEN_PLAIN"),
    failureThreshold: given.minScore === undefined ? "baseline" : "score",
    keepWorktree: false,
    cache: true,
    quiet: false,
    verbose: false,
    all: false,
    ...given,
  };
  const conflict = conflictIn(options);
  if (conflict) throw new RedgreenError(`Cannot use ${conflict}`);
  return options;
}

function conflictIn(options: Options): string | undefined {
  if (options.range && (options.base || options.head || options.staged)) {
    return "a range together with --base, --head or --staged: name the change in one way.";
  }
  if (options.staged && options.head) {
    return "--staged with --head: both name the new side. Drop one.";
  }
  if (options.refactor && options.oldTests === "off") {
    return "--refactor with --old-tests off: the old tests are what shows a refactor to be one. Drop one.";
  }
  if (options.junit && !options.cmd) {
    return "--junit without --cmd: give the command that writes the XML.";
  }
  if (options.requireAssertion && options.cmd && !options.junit) {
    return "--require-assertion with --cmd alone: an exit status does not tell an assertion " +
      "from a crash. Add --junit GLOB.";
  }
  if (options.failureThreshold === "score" && options.minScore === undefined) {
    return "--failure-threshold score without --min-score: give the lowest score that passes.";
  }
}
