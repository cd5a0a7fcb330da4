// One table of options. It feeds the parser, the help and redgreen.json.
import { RedgreenError } from "../base/errors.ts";
import type { Options } from "./options.ts";

export interface OptionSpec {
  flag: string;
  short?: string;
  alias?: string;
  /** The value's name in the help. A switch has none. */
  value?: string;
  repeatable?: boolean;
  /** The help shows, and describes, its `--no-` form. */
  onByDefault?: boolean;
  /** In redgreen.json, the value is a path from the repository root. A `program` can also be a bare name, on PATH. */
  path?: true | "program";
  /** It says where or how fast the tests run, and changes no verdict. */
  local?: boolean;
  accepts?: Rule;
  help: string;
}

interface Rule {
  expected: string;
  read(text: string): string | number | undefined;
}

const oneOf = (choices: readonly string[]): Rule => ({
  expected: `one of ${choices.join(", ")}`,
  read: (text) => choices.includes(text) ? text : undefined,
});

const numberThat = (expected: string, fits: (value: number) => boolean): Rule => ({
  expected,
  read: (text) => /^\d+(\.\d+)?$/.test(text) && fits(Number(text)) ? Number(text) : undefined,
});

const wholeNumber = (least: number, most = Infinity): Rule =>
  numberThat(
    `a whole number ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );

const SHARD: Rule = {
  expected: "K/N with K from 1 to N, such as 2/4",
  read(text) {
    const [, index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
    return index >= 1 && index <= total ? `${index}/${total}` : undefined;
  },
};

// deno-fmt-ignore
export const OPTION_GROUPS: Record<string, OptionSpec[]> = {
  "The change": [
    { flag: "repo", short: "C", value: "DIR", help: "The repository, or any folder in it" },
    { flag: "base", value: "REF", help: "Compare with the merge base of REF" },
    { flag: "head", value: "REF", help: "Judge this commit, not the working tree" },
    { flag: "staged", help: "Judge the index" },
    { flag: "exact-base", help: "Compare with the base itself, not the merge base" },
  ],
  "Files and tests": [
    { flag: "test", value: "FILE[::NAME]", repeatable: true, help: "Judge these tests, changed or not" },
    { flag: "test-glob", value: "GLOB", repeatable: true, help: "Treat these files as tests" },
    { flag: "source-glob", value: "GLOB", repeatable: true, help: "Treat these files as the fix" },
    { flag: "keep", value: "GLOB", repeatable: true, help: "Never revert these files" },
    { flag: "copy", value: "GLOB", repeatable: true, help: "Bring these git-ignored files along" },
  ],
  "Running": [
    { flag: "runner", short: "r", value: "NAME", repeatable: true, help: "Use this runner (default: detected per file)" },
    { flag: "exec", value: "PREFIX", help: 'How the runner starts, e.g. "uv run pytest"' },
    { flag: "python", value: "PATH", path: "program", local: true, help: "The interpreter (default: .venv, venv, PATH)" },
    { flag: "cmd", value: "COMMAND", help: "Any shell command; {files} is the test files" },
    { flag: "junit", value: "GLOB", help: "The JUnit XML that --cmd writes" },
    { flag: "setup", value: "COMMAND", help: "Run this in the workspace before the tests" },
    { flag: "repeat", value: "N", accepts: wholeNumber(1, 10), help: "Runs of each side (default: 1; 2 with --out)" },
    { flag: "timeout", alias: "timeout-seconds", value: "SECONDS", accepts: numberThat("a number of seconds above 0 and up to 1000000", (value) => value > 0 && value <= 1e6), help: "Limit for one run (default: 1800; mutate: 300)" },
    { flag: "jobs", short: "j", value: "N", accepts: wholeNumber(1), local: true, help: "Runs at once (default: 1; mutants: the cores)" },
    { flag: "keep-worktree", local: true, help: "Leave the workspaces as they ran" },
    { flag: "cache", onByDefault: true, local: true, help: "Use throw-away workspaces" },
  ],
  "The gate": [
    { flag: "require", value: "WHICH", accepts: oneOf(["all", "useful", "any"]), help: "Tests that must catch: all (default), useful, any" },
    { flag: "old-tests", value: "WHAT", accepts: oneOf(["report", "block", "off"]), help: "If silenced or weakened: report (default), block, off" },
    { flag: "refactor", help: "Behaviour is unchanged: the old tests must pass" },
    { flag: "strict", help: "Fail on needs-build" },
    { flag: "require-assertion", help: "Only a failed assertion is a catch" },
  ],
  "Hunks and mutants": [
    { flag: "hunks", help: "Also revert each hunk of the fix alone" },
    { flag: "mutate", help: "Also mutate the changed lines" },
    { flag: "max-mutants", value: "N", accepts: wholeNumber(0), help: "The budget (default: 20; 0 is no limit)" },
    { flag: "all-mutants", help: "Also mutate logs and wording, and try equivalents" },
    { flag: "changed-tests-only", help: "Do not try survivors on the rest of the suite" },
    { flag: "warm", onByDefault: true, local: true, help: "Start a fresh process for every mutant" },
    { flag: "failure-threshold", value: "WHEN", accepts: oneOf(["baseline", "survivors", "score"]), help: "Fail on baseline (default), survivors or score" },
    { flag: "min-score", value: "N", accepts: numberThat("a number from 0 to 100", (value) => value <= 100), help: "The lowest mutation score that passes" },
    { flag: "shard", value: "K/N", accepts: SHARD, help: "This machine's share of mutants and hunks, or commits" },
  ],
  "Audit": [
    { flag: "last", value: "N", accepts: wholeNumber(1), local: true, help: "Only the last N commits (default: 50 without A..B)" },
    { flag: "tasks", value: "FILE", path: true, local: true, help: "Write the proven fixes as SWE-bench tasks" },
  ],
  "Output": [
    { flag: "format", value: "text|md|json", accepts: oneOf(["text", "md", "json"]), help: "For stdout (default: text on a terminal, or md)" },
    { flag: "json", value: "FILE", path: true, help: "Also write the JSON report" },
    { flag: "markdown", value: "FILE", path: true, help: "Also write the Markdown report" },
    { flag: "html", value: "FILE", path: true, help: "Also write a self-contained web page" },
    { flag: "sarif", value: "FILE", path: true, help: "Also write SARIF, for code scanning" },
    { flag: "out", value: "DIR", path: true, help: "Write an evidence folder" },
    { flag: "quiet", short: "q", help: "No progress and no runner output" },
    { flag: "verbose", help: "On a terminal, keep all runner output" },
    { flag: "all", help: "With clean: every repository's workspaces" },
  ],
};

export const OPTION_SPECS: OptionSpec[] = Object.values(OPTION_GROUPS).flat();

export function keyOf(spec: OptionSpec): keyof Options {
  return spec.flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase()) as keyof Options;
}

/** Checks one value of an option. `label` says where it was written. */
export function readValue(spec: OptionSpec, text: string, label: string): string | number {
  const expected = spec.accepts?.expected ?? `a value: --${spec.flag} ${spec.value}`;
  if (text === "") throw new RedgreenError(`Cannot use ${label}: it needs ${expected}.`);
  const value = spec.accepts ? spec.accepts.read(text) : text;
  if (value !== undefined) return value;
  throw new RedgreenError(`Cannot use "${text}" for ${label}: give ${expected}.`);
}
