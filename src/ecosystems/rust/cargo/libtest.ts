// Reads the text of Rust's test harness, which has no other format on a stable compiler.
// A test's child processes write to the same stream, so the closing summary has the last word.

/** `announced` has its name printed and no result. `failed` may lack its output, after a crash. */
export type Mark = "announced" | "passed" | "failed" | "ignored";

export interface Entry {
  mark: Mark;
  /** Why it was ignored, or what matters of the output of a failure. */
  notes: string[];
}

const RUNNING = /^running (\d+) tests?$/;
const RESULT =
  /test (\S+|.+? \(line \d+\))(?: - (?:should panic|compile fail|compile))? \.\.\. (.*)$/;
const SUMMARY =
  /^test result: (?:ok|FAILED)\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const SECTION = /^---- (.+) stdout ----$/;
/** The lines that say how a test failed. */
const TELLING =
  /panicked at |^Error: |^error(\[\w+\])?: |^note: (test|panic) did not|^Test |^Couldn't compile/;

const LONGEST_LINE = 2000;
const LINES_AFTER_TELLING = 4;
const MOST_NOTES = 60;

/** One "running N tests" with its results. rustdoc can print several. */
interface Round {
  size: number;
  entries: Map<string, Entry>;
  /** The test whose output is being printed. */
  section?: { notes: string[]; linesToKeep: number };
  /** The names under the latest "failures:". */
  failures?: string[];
  summary?: { passed: number; failed: number };
}

export class Libtest {
  readonly #rounds: Round[] = [];

  /** Only lines about these tests are believed. */
  constructor(private readonly expected: ReadonlySet<string>) {}

  read(whole: string): void {
    const line = whole.slice(0, LONGEST_LINE);
    const round = this.#rounds.at(-1);
    const size = RUNNING.exec(line)?.[1];
    if (size !== undefined && (!round || round.summary)) {
      this.#rounds.push({ size: Number(size), entries: new Map() });
    } else if (round && !readSummary(round, line)) {
      if (line === "failures:") round.failures = [], round.summary = undefined;
      else if (round.failures) this.#readFailures(round, line);
      else this.#readResult(round, whole.slice(-LONGEST_LINE));
    }
  }

  get hasBegun(): boolean {
    return this.#rounds.length > 0;
  }

  /** How many failed by the harness's own count. Undefined unless it came to its end. */
  get failures(): number | undefined {
    if (!this.#rounds.at(-1)?.summary) return undefined;
    return this.#rounds.reduce((sum, { summary }) => sum + summary!.failed, 0);
  }

  /** In the order in which they were first printed. */
  entries(): Map<string, Entry> {
    return new Map(this.#rounds.flatMap((round) => [...settled(round)]));
  }

  #readResult(round: Round, line: string): void {
    const [, name = "", rest = ""] = RESULT.exec(line) ?? [];
    if (!this.expected.has(name)) return;
    const mark = rest === "ok"
      ? "passed"
      : rest === "FAILED"
      ? "failed"
      : /^ignored(,|$)/.test(rest)
      ? "ignored"
      : "announced";
    round.summary = undefined;
    round.entries.set(name, { mark, notes: mark === "ignored" ? [rest.slice(9)] : [] });
  }

  #readFailures(round: Round, line: string): void {
    const name = SECTION.exec(line)?.[1];
    if (name !== undefined) {
      round.section = { notes: [], linesToKeep: 0 };
      if (this.expected.has(name)) {
        round.entries.set(name, { mark: "failed", notes: round.section.notes });
      }
      return;
    }
    if (line.startsWith("    ") && this.expected.has(line.slice(4))) {
      if (!round.failures!.includes(line.slice(4))) round.failures!.push(line.slice(4));
    }
    const { section } = round;
    if (!section) return;
    if (TELLING.test(line)) section.linesToKeep = 1 + LINES_AFTER_TELLING;
    if (section.linesToKeep-- > 0) section.notes.push(line);
    if (section.notes.length > MOST_NOTES) section.notes.splice(MOST_NOTES / 2, 1);
  }
}

function readSummary(round: Round, line: string): boolean {
  const counts = SUMMARY.exec(line)?.slice(1).map(Number);
  if (counts?.reduce((sum, count) => sum + count) !== round.size) return false;
  round.summary = { passed: counts[0]!, failed: counts[1]! };
  return true;
}

/** The list of failures overrules the lines, and the counts decide those that were garbled. */
function settled({ entries, failures = [], summary }: Round): Map<string, Entry> {
  if (!summary) return entries;
  const failed = new Set(summary.failed > 0 ? failures : []);
  const others = [...entries].filter(([name, { mark }]) => !failed.has(name) && mark !== "ignored");
  const allPassed = failed.size === summary.failed && others.length === summary.passed;
  const result = new Map(entries);
  for (const name of failed) {
    result.set(name, { mark: "failed", notes: entries.get(name)?.notes ?? [] });
  }
  for (const [name, { mark }] of others) {
    const passed = allPassed || (mark === "passed" && summary.passed > 0);
    result.set(name, { mark: passed ? "passed" : "announced", notes: [] });
  }
  return result;
}
