// Puts the verdicts into one sentence, and says what to do next.
import { count, shorten, someOf } from "../base/words.ts";
import { findingOf, passes } from "./gate.ts";
import type { Conclusion, FileRole, Gate, TestReport, Verdict } from "./report.ts";

/** The conclusion for a change that has no fix to take away. */
export function concludeWithoutFix(files: { path: string; role: FileRole }[]): Conclusion {
  const others = files.filter(({ role }) => role === "fix").map(({ path }) => path);
  const besides = others.length > 0 ? `, and ${someOf(others)}, in which no fix shows` : "";
  const [summary, advice] = files.length === 0
    ? ["Nothing changed.", "Name a change, as in: redgreen main..HEAD"]
    : files.some(({ role }) => role === "kept")
    ? ["Every changed source file is kept, so there is no fix to take away.", "Narrow --keep."]
    : files.length > others.length
    ? [
      `Only tests changed${besides}, so there is no fix to take away.`,
      "If the fix is in an earlier commit, widen the range. If it is in one of these files, " +
      "name that with --source-glob. redgreen plan says how each was taken.",
    ]
    : [
      "Only prose, comments, metadata, dependencies or the settings of tools changed.",
      "There is nothing to do.",
    ];
  return { outcome: "nothing", finding: null, summary, advice };
}

export const WITHOUT_TESTS: Conclusion = {
  outcome: "no-tests",
  finding: null,
  summary: "Code changed, and no test did.",
  advice: "Add a test that fails without the change, or name an existing one with --test.",
};

export interface Wording {
  /** False where a comment cannot mark a test as a guard. */
  hasGuards?: boolean;
  /** The change adds something, so that there is no bug to catch. */
  isFeature?: boolean;
}

export function conclude(
  tests: TestReport[],
  gate: Gate,
  { hasGuards = true, isFeature }: Wording = {},
): Conclusion {
  const outcome = passes(tests, gate) ? "pass" : "fail";
  const advice = outcome === "pass"
    ? adviceOnPass(tests, isFeature)
    : adviceOnFailure(tests, hasGuards);
  return { outcome, finding: findingOf(tests, gate), summary: summarize(tests, isFeature), advice };
}

const FEATURE_PHRASES: Partial<typeof PHRASES> = {
  "caught": ["fails without the new code", "fail without the new code"],
  "needs-build": ["needs the new code to build", "need the new code to build"],
  "not-caught": ["passes without the new code", "pass without the new code"],
};

const PHRASES: Record<Verdict, [string, string]> = {
  "caught": ["catches the bug", "catch the bug"],
  "needs-build": ["needs the fix to build", "need the fix to build"],
  "not-caught": ["passes without the fix", "pass without the fix"],
  "fails-with-fix": ["fails with the fix", "fail with the fix"],
  "unstable": ["is unstable", "are unstable"],
  "did-not-run": ["gave no result", "gave no result"],
};

/** The tests that the change touched, and any others that decide the outcome. */
function worthCounting(tests: TestReport[]): TestReport[] {
  const isTouched = ({ role }: TestReport): boolean => role !== "affected" && role !== "context";
  const isEvidence = ({ verdict }: TestReport): boolean =>
    verdict === "caught" || verdict === "needs-build";
  const hasOwnEvidence = tests.some((test) => isTouched(test) && isEvidence(test));
  const telling = tests.filter((test) =>
    isTouched(test) || test.blocks || (!hasOwnEvidence && isEvidence(test))
  );
  return telling.length > 0 ? telling : tests;
}

export function summarize(all: TestReport[], isFeature = false): string {
  if (all.length === 0) return "The runner reported no test.";
  const tests = worthCounting(all);
  const parts = Object.entries({ ...PHRASES, ...isFeature && FEATURE_PHRASES }).flatMap(
    ([verdict, [one, many]]) => {
      const amount = tests.filter((test) => test.verdict === verdict).length;
      return amount === 0 ? [] : [{ amount, phrase: amount === 1 ? one : many }];
    },
  ).map(({ amount, phrase }, index) => `${index === 0 ? count(amount, "test") : amount} ${phrase}`);
  const blocker = tests.find(({ verdict, role }) =>
    verdict === "did-not-run" && (role === "changed" || role === "selected")
  );
  const cause = blocker ? ` (${blocker.name}: ${shorten(blocker.reason, 200)})` : "";
  return `${parts.join(", ")}${cause}.`;
}

function adviceOnPass(tests: TestReport[], isFeature = false): string {
  if (isFeature) return "The tests use the new code. To see how well they check it, add --mutate.";
  return tests.some(({ verdict }) => verdict === "caught")
    ? "Check that the failures without the fix are the bug that the change means to fix."
    : "This shows only that the tests use new code. For a bug fix, add a test that the old code can run.";
}

function adviceOnFailure(tests: TestReport[], hasGuards: boolean): string {
  const blocking = tests.filter(({ blocks }) => blocks);
  const pool = blocking.length > 0 ? blocking : tests.filter(({ role }) => role !== "context");
  for (const [verdict, advise] of ADVICE) {
    const found = pool.filter((test) => test.verdict === verdict);
    if (found[0]) return advise(found[0], subjectOf(found), hasGuards);
  }
  return "Add a test that fails without the change.";
}

function subjectOf([first, ...others]: TestReport[]): string {
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return `"${shorten(first!.name, 80)}"${more}`;
}

export const SET_UP_ADVICE =
  "Install the project's dependencies, build it with --setup, or bring ignored files with --copy.";

const ADVICE: [Verdict, (test: TestReport, subject: string, hasGuards: boolean) => string][] = [
  ["unstable", (_, subject) => `Make ${subject} give the same result on every run.`],
  ["fails-with-fix", (_, subject) => `Make ${subject} pass with the fix.`],
  [
    "did-not-run",
    ({ setUpProblem }, subject) =>
      setUpProblem
        ? SET_UP_ADVICE
        : `Find out why ${subject} gave no result: --keep-worktree leaves the workspaces to look at.`,
  ],
  [
    "not-caught",
    ({ loadsFix, blocks }, subject, hasGuards) =>
      loadsFix === false
        ? `Make ${subject} load the changed code: is it mocked, or built by a step that needs --setup?`
        : blocks && hasGuards
        ? `Make ${subject} fail without the fix, or comment "redgreen: guard" on what protects old behaviour.`
        : "Add a test that fails without the change.",
  ],
  [
    "needs-build",
    (_, subject) =>
      `Write ${subject} against code that the base has too, or allow this with --no-strict.`,
  ],
];
