// From what was seen of a case to its verdict, and from a test's cases to its own. All pure.
import { shorten } from "../base/words.ts";
import { blocks } from "./gate.ts";
import type {
  CaseReport,
  FailureKind,
  Gate,
  Judgement,
  TestReport,
  TestRole,
  Verdict,
} from "./report.ts";

/** What one run showed of one case. */
export type Observation = Sighting & {
  /** The run that showed it, and the case's id there if that run reported it. */
  source?: { run: object; id?: string };
  /** It has no result because its tries within this one run disagree. */
  flaky?: boolean;
  /** It has no result because a runner that reached its normal end left it out. */
  unreported?: boolean;
  /** It has no result because it is skipped, or expected to fail. */
  skipped?: boolean;
  /** It has no result because the runner failed, with these words, before any test started. */
  startFailure?: string;
  /** The name that the case had in that run, if another. */
  as?: string;
};

type Sighting =
  | { status: "passed" }
  | { status: "failed"; kind: FailureKind; message: string }
  /** No result that can be trusted. `message` ends the sentence "It …". */
  | { status: "unknown"; message: string };

/** One observation for each repeat of each side. */
export interface Observations {
  green: Observation[];
  red: Observation[];
}

/** All that a test's verdict follows from. */
export interface ObservedTest extends
  Pick<
    TestReport,
    "runner" | "file" | "line" | "name" | "role" | "loadsFix" | "notices" | "skippedAtBase"
  > {
  cases: ({ name: string } & Observations)[];
  /** Why it seemed at first to fail without the fix. It ends the reason of a `not-caught`. */
  note?: string;
  /** Of a `guard`: the role that it has without its comment. */
  unguardedRole?: TestRole;
}

const SIDES = { green: "with the fix", red: "without the fix" } as const;

export function judgeCase(seen: Observations, requireAssertion: boolean): Judgement {
  for (const side of ["green", "red"] as const) {
    const flaky = seen[side].find((each) => each.flaky);
    if (flaky?.status === "unknown") {
      return { verdict: "unstable", red: null, reason: `${SIDES[side]}, it ${flaky.message}` };
    }
    const ways = seen[side].map(wayOf);
    if (new Set(ways).size === 1 || ways.length === 0) continue;
    const reason = `its runs ${SIDES[side]} disagree: ${ways.join(", then ")}`;
    return { verdict: "unstable", red: null, reason };
  }
  const notRun: Observation = { status: "unknown", message: "was not run" };
  const [green = notRun, red = notRun] = [seen.green[0], seen.red[0]];
  if (isUnbuilt(green) && isUnbuilt(red)) {
    const reason =
      `a set-up problem: it cannot be built or imported on either side: ${green.message}`;
    return { verdict: "did-not-run", red: "build", reason, setUpProblem: true };
  }
  const [verdict, reason] = weigh(green, red, requireAssertion);
  return { verdict, red: red.status === "failed" ? red.kind : null, reason };
}

function isUnbuilt(seen: Observation): seen is Observation & { status: "failed" } {
  return seen.status === "failed" && seen.kind === "build";
}

function wayOf(observation: Observation): string {
  if (observation.status === "failed") return `failed (${observation.kind})`;
  return observation.status === "passed" ? "passed" : "no result";
}

function weigh(green: Observation, red: Observation, onlyAssertions: boolean): [Verdict, string] {
  if (green.status === "unknown") return ["did-not-run", `${SIDES.green}, it ${green.message}`];
  if (green.status === "failed") {
    if (green.kind === "timeout") {
      return ["did-not-run", `${SIDES.green}, it timed out: ${green.message}`];
    }
    if (onlyAssertions && green.kind !== "assertion") return noAssertion("green", green);
    if (onlyAssertions && red.status === "failed" && red.kind !== "assertion") {
      return noAssertion("red", red);
    }
    return ["fails-with-fix", green.message];
  }
  if (red.status === "unknown") return ["did-not-run", `${SIDES.red}, it ${red.message}`];
  if (red.status === "passed") return ["not-caught", "passes without the fix too"];
  if (onlyAssertions && red.kind !== "assertion") return noAssertion("red", red);
  return [red.kind === "build" ? "needs-build" : "caught", red.message];
}

function noAssertion(
  side: keyof typeof SIDES,
  { kind, message }: { kind: FailureKind; message: string },
): [Verdict, string] {
  return ["did-not-run", `${SIDES[side]}, it failed by ${kind}, not by an assertion: ${message}`];
}

/** A test takes the most telling verdict among its cases. */
export function judgeTest(cases: CaseReport[], role: TestRole): Judgement {
  const order: Verdict[] = ["unstable", "fails-with-fix"];
  if (role === "selected") order.push("did-not-run");
  order.push("caught", "needs-build", "not-caught", "did-not-run");
  const rank = ({ verdict, red }: CaseReport): number =>
    // Among failures with the fix, one that the fix brought about says most.
    order.indexOf(verdict) * 2 + Number(verdict === "fails-with-fix" && red !== null);
  const { name: _name, ...judgement } = cases.reduce((best, each) =>
    rank(each) < rank(best) ? each : best
  );
  return judgement;
}

/** The verdict of a test, from nothing but what was observed of it. */
export function verdictOf(test: ObservedTest, gate: Gate): TestReport {
  const { runner, file, line, name, role, notices, skippedAtBase } = test;
  const cases = test.cases.map((each) => ({
    name: each.name,
    ...judgeCase(each, gate.requireAssertion),
  }));
  const judgement = judgeTest(cases, role);
  const isMissed = judgement.verdict === "not-caught";
  if (isMissed && notices) judgement.reason += `, but notices ${defectIn(notices)}`;
  else if (isMissed && test.note) judgement.reason += `, ${test.note}`;
  else if (isMissed && test.loadsFix === false) {
    judgement.reason += ", and never loads a changed file: is that mocked, or built by a step " +
      "that needs --setup?";
  }
  const loadsFix = test.loadsFix === false && judgement.red !== null ? null : test.loadsFix;
  if (skippedAtBase) judgement.reason += " (as it was at the base)";
  const excuses = { ...notices && { notices }, ...skippedAtBase && { skippedAtBase } };
  const blocking = blocks({ role, ...judgement, ...excuses }, gate);
  return {
    runner,
    file,
    line,
    name,
    role,
    ...judgement,
    blocks: blocking,
    loadsFix,
    cases,
    ...excuses,
  };
}

export function defectIn({ mutant, hunk }: NonNullable<TestReport["notices"]>): string {
  if (!mutant) return `when ${hunk!.file}:${hunk!.line} is reverted`;
  const [original, replacement] = [mutant.original, mutant.replacement].map((code) =>
    shorten(code.replace(/\s+/g, " "), 40)
  );
  return `when "${original}" ${
    replacement ? `becomes "${replacement}"` : "is dropped"
  } at ${mutant.file}:${mutant.line}`;
}

/** The comment excuses passing on both sides, and nothing else. */
export function withoutGuard({ unguardedRole, ...test }: ObservedTest): ObservedTest {
  return { ...test, role: unguardedRole ?? test.role };
}

/** Runners name the test that noticed a defect by its definition, or by the title that it computes. */
export function isNamedAmong(
  test: { name: string; cases: { name: string }[] },
  names: string[],
): boolean {
  return [test, ...test.cases].some(({ name }) => names.includes(name));
}
