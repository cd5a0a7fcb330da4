// What one run of a test binary shows of each case.
import type { Exit } from "../../base/process.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import type { CaseResult, Failure, Results } from "../../model/results.ts";
import { ancestorsOf, ownerOf, type Selection } from "./selection.ts";
import { LOCATION, type LoggedTest, type TestLog } from "./test_log.ts";

/** Whether the message at this place in the source is only a remark, by `t.Log`. */
export type IsRemark = (file: string, line: number) => boolean;

export function resultsOf(
  log: TestLog,
  exit: Exit,
  selection: Selection,
  isRemark: IsRemark = () => false,
): Results {
  const tests = [...log.tests.values()];
  if (tests.length === 0 && !log.summary && exit.code === 0) {
    return { cases: leftOut(selection, "TestMain ended without running the tests"), problems: [] };
  }
  const parents = new Set(tests.flatMap(({ name }) => ancestorsOf(name)));
  const failed = tests.filter(({ status }) => status === "failed");
  const aboveFailure = new Set(failed.flatMap(({ name }) => ancestorsOf(name)));
  // As when TestMain finds a leaked goroutine: one of them is to blame, but not known which.
  const failsAfterwards = log.summary === "PASS" && (exit.code !== 0 || exit.timedOut);
  const isCutShort = !log.summary || tests.some(({ status }) => status === "started");
  const ended = isCutShort || failsAfterwards ? endingOf(exit, log) : undefined;
  const panicked = ended && RECOVERED.test(ended.message) ? log.lastFailed[0] : undefined;
  if (ended) ended.message = ended.message.replace(RECOVERED, "");

  const outcomeOf = (test: LoggedTest): Pick<CaseResult, "status" | "failure"> => {
    const { status } = test;
    if (test === panicked) {
      return { status, failure: { kind: "exception", message: ended!.message } };
    }
    if (status === "passed" && failsAfterwards) return { status: "started" };
    // Go does not say whether a test whose subtest failed has also failed in its own code.
    if (status === "failed" && aboveFailure.has(test.name)) return { status: "passed" };
    if (status !== "failed" && status !== "skipped") return { status };
    return { status, failure: failureOf(test, isRemark) };
  };
  const cases = tests.flatMap((test): CaseResult[] => {
    const { name, durationMs } = test;
    const owner = ownerOf(name, selection);
    const parent = parents.has(name) || undefined;
    return owner ? [{ ...owner, name, durationMs, parent, ...outcomeOf(test) }] : [];
  });
  return { cases, problems: [], ended };
}

export function leftOut({ owners }: Selection, message: string): CaseResult[] {
  const failure: Failure = { kind: "exit", message };
  return [...owners.values()]
    .map((owner) => ({ ...owner, name: owner.test, status: "skipped", failure: { ...failure } }));
}

/** The testing package passes on a panic in a test's own goroutine with this mark. */
const RECOVERED = / \[recovered(, repanicked)?\]$/;

function endingOf(exit: Exit, { summary }: TestLog): NonNullable<Results["ended"]> {
  if (exit.timedOut) return abnormalEnd(exit);
  // Under `--exec`, go test has merged the two streams.
  const [, first, mark = ""] = [exit.stderr, exit.stdout]
    .map((text) => FATAL.exec(text)).find(Boolean) ?? [];
  if (first) {
    const hangs = /^panic: test timed out after|^fatal error: all goroutines are asleep/.test(
      first,
    );
    return { kind: hangs ? "timeout" : "crash", message: `${first}${mark}` };
  }
  const said = exit.stderr.trim().split("\n");
  const ending = abnormalEnd({ ...exit, stdout: "", stderr: said[summary ? 0 : said.length - 1]! });
  return summary ? { ...ending, message: `after its tests passed, ${ending.message}` } : ending;
}

/** The first line of a panic, and the mark that may end its last. */
const FATAL =
  /^((?:panic|fatal error): .*?)(?:(?:\r?\n\t.*?)*?( \[recovered(?:, repanicked)?\]))?\r?$/m;

function failureOf({ messages }: LoggedTest, isRemark: IsRemark): Failure {
  const located = messages.filter((message) => LOCATION.test(message));
  const complaint = located.find((message) => {
    const [, file = "", line] = LOCATION.exec(message)!;
    return file.endsWith("_test.go") && !isRemark(file, Number(line));
  });
  return { kind: "assertion", message: gist(complaint ?? located.at(-1) ?? messages.at(-1) ?? "") };
}

/** One line. Diffs, examples and testify say what matters below their first. */
function gist(message: string): string {
  const text = message.replace(/\p{Cc}(?<![\n\t])/gu, "").trim();
  const [first = ""] = text.split("\n", 1);
  if (!first.trimEnd().endsWith(":")) return first;
  return text.replace(/Error Trace:.*?\n\s*Error:/s, "").replace(/\n\s*(Diff|Test):.*/s, "")
    .replace(/\s+/g, " ");
}
