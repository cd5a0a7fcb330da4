// From what was seen of a test of the base to its status, and what those come to. All pure.
import { count, shorten } from "../base/words.ts";
import { conclude, summarize } from "./conclusion.ts";
import { findingOf } from "./gate.ts";
import type {
  Conclusion,
  Gate,
  MutantReport,
  OldTestReport,
  TestReport,
  Verdict,
} from "./report.ts";
import { defectIn, judgeCase, type Observation } from "./verdict.ts";

/** What stands in the place of an old case. */
export type Standing =
  | "gone"
  | "deselected"
  | "skipped"
  /** It passes on the old code and on the new. */
  | "passes"
  /** It passes on the new code only. */
  | "catches"
  /** It fails on the new code, so that nothing is hidden. */
  | "fails"
  | "unknown";

export interface OldCase {
  name: string;
  /** Empty where it passed on the new code, and so was not run on the old. */
  onBase: Observation[];
  onHead: Observation[];
  standing: Standing;
  /** It does not build for want of a name that the change removes. */
  lacksRemovedName?: boolean;
}

/** All that the status of an old test follows from. */
export interface ObservedOldTest extends
  Pick<
    OldTestReport,
    "runner" | "file" | "line" | "name" | "successor" | "expectation" | "mutant"
  > {
  /** What differs about it, where it still runs. */
  altered: "edited" | "snapshot" | "helper";
  cases: OldCase[];
  /** A trailer names it. */
  isAllowed?: boolean;
}

type Status = OldTestReport["status"];

const MOST_TELLING_FIRST: Status[] = [
  "silenced",
  "weakened",
  "updated",
  "obsolete",
  "dropped",
  "did-not-run",
];
const NO_LONGER_RUNS: Partial<Record<Standing, OldTestReport["how"]>> = {
  gone: "deleted",
  deselected: "deselected",
  skipped: "skipped",
};

export function passesOnHead({ onHead }: OldCase): boolean {
  return onHead.length > 0 && onHead.every(({ status }) => status === "passed");
}

/** Empty where there is nothing to tell of any. */
export function judgeOldTests(tests: ObservedOldTest[], gate: Gate): OldTestReport[] {
  return gate.oldTests === "off" ? [] : tests.flatMap((test) => judgeOldTest(test, gate) ?? []);
}

function judgeOldTest(test: ObservedOldTest, gate: Gate): OldTestReport | undefined {
  const judged = test.cases.map((each) => ({ ...each, ...statusOf(each, test.mutant) }));
  const status = MOST_TELLING_FIRST.find((status) => judged.some((each) => each.status === status));
  if (!status) return undefined;
  const own = judged.filter((each) => each.status === status);
  const { runner, file, line, name, successor, expectation, mutant } = test;
  const cases = own.map((each) => each.name).filter((each) => each !== name);
  const isAgainst = isAgainstGate(status, gate);
  return {
    runner,
    file,
    line,
    name,
    how: NO_LONGER_RUNS[own[0]!.standing] ?? test.altered,
    status,
    reason: own[0]!.reason!,
    blocks: isAgainst && !test.isAllowed,
    ...isAgainst && test.isAllowed && { allowed: true },
    ...cases.length > 0 && { cases },
    ...successor && { successor },
    ...expectation && (status === "updated" || status === "silenced") && { expectation },
    ...status === "weakened" && { mutant },
  };
}

function isAgainstGate(status: Status, { oldTests, refactor }: Gate): boolean {
  if (refactor && (status === "silenced" || status === "updated" || status === "obsolete")) {
    return true;
  }
  return oldTests === "block" && (status === "silenced" || status === "weakened");
}

function statusOf(
  old: OldCase,
  mutant: MutantReport | undefined,
): { status?: Status; reason?: string } {
  const { onBase, onHead, standing } = old;
  if (standing === "fails" || onHead[0]?.skipped && onBase[0]?.status !== "passed") return {};
  if (passesOnHead(old)) {
    if (mutant) {
      return {
        status: "weakened",
        reason: `it notices ${defectIn({ mutant })}, and no test does now`,
      };
    }
    return NO_LONGER_RUNS[standing]
      ? { status: "dropped", reason: "it still passes on the new code" }
      : {};
  }
  const { verdict, reason } = judgeCase({ green: onBase, red: onHead }, false);
  const hasFailed = verdict === "caught" || verdict === "needs-build";
  if (standing === "catches") return hasFailed ? { status: "updated", reason } : {};
  if (verdict === "needs-build" && old.lacksRemovedName) return { status: "obsolete", reason };
  if (verdict === "caught" && standing !== "unknown") return { status: "silenced", reason };
  return { status: "did-not-run", reason: doubtAbout(old, verdict, reason) };
}

function doubtAbout(
  { onBase: [base], onHead: [head] }: OldCase,
  verdict: Verdict,
  reason: string,
): string {
  if (verdict === "unstable") return "its runs disagree";
  if (verdict === "needs-build") {
    return `it cannot be built or imported with the new code: ${reason}`;
  }
  if (verdict === "caught") {
    return `it fails on the new code, but what replaces it gave no result: ${reason}`;
  }
  if (base?.status === "failed") return `it failed at the base already: ${base.message}`;
  if (base?.status === "unknown") return `at the base, it ${base.message}`;
  return `on the new code, it ${head?.status === "unknown" ? head.message : "was not run"}`;
}

/** Adds to a conclusion what the old tests show. */
export function withOldTests(conclusion: Conclusion, oldTests: OldTestReport[]): Conclusion {
  const lost = oldTests.filter(({ status }) => status === "silenced" || status === "weakened");
  const sentences = [...Map.groupBy(lost, ({ status }) => status)].map(([status, all]) => {
    const allowed = all.filter(({ allowed }) => allowed).length;
    const trailer = allowed === 0
      ? ""
      : ` (${allowed === all.length ? "" : `${allowed} `}allowed by a trailer)`;
    return `${count(all.length, "old test")} ${
      all.length === 1 ? "is" : "are"
    } ${status}${trailer}.`;
  });
  const summary = [conclusion.summary, ...sentences].join(" ");
  const blocking = oldTests.filter(({ blocks }) => blocks);
  const worst = blocking[0] ?? lost.find(({ allowed }) => !allowed);
  if (!worst) return { ...conclusion, summary };
  const outcome = blocking.length > 0 ? "fail" : conclusion.outcome;
  // A test that was loosened also passes on both sides, and must not be told to become a guard.
  return { ...conclusion, outcome, summary, advice: adviceOn(worst) };
}

function adviceOn({ name, status, blocks }: OldTestReport): string {
  const subject = `"${shorten(name, 80)}"`;
  const remedy = status === "weakened"
    ? `Put back what ${subject} checked.`
    : status === "silenced"
    ? `The change breaks ${subject}: mend the code, or make that test expect the new behaviour.`
    : `The change breaks ${subject}, so it is no pure refactor: mend the code, or drop --refactor.`;
  return blocks
    ? `${remedy} If that is meant, add the commit trailer "Redgreen-Allow: ${name}".`
    : remedy;
}

/** Under `--refactor`, in place of asking for a catch. */
export function concludeRefactor(
  tests: TestReport[],
  old: ObservedOldTest[],
  gate: Gate,
): Conclusion {
  const passing = old.filter(({ cases }) => cases.every(passesOnHead)).length;
  const broken =
    old.filter(({ cases }) =>
      cases.some((each) =>
        each.onBase[0]?.status === "passed" && each.onHead[0]?.status === "failed"
      )
    ).length;
  const finding = tests.length > 0 ? findingOf(tests, gate) : null;
  const summary = `${count(passing, "old test")} ${
    passing === 1 ? "passes" : "pass"
  } on the new code${broken > 0 ? `, ${broken} ${broken === 1 ? "does" : "do"} not` : ""}.`;
  if (tests.some(({ blocks }) => blocks)) {
    return {
      ...conclude(tests, gate),
      outcome: "fail",
      summary: `${summary} ${summarize(tests.filter(({ blocks }) => blocks))}`,
    };
  }
  if (passing + broken > 0) {
    return { outcome: "pass", finding, summary, advice: "There is nothing to do." };
  }
  return {
    outcome: "no-tests",
    finding,
    summary:
      "No test of the base ran on the changed code, so nothing shows that it behaves as before.",
    advice: "Add tests for what it does now in a commit of their own, before the refactor.",
  };
}

/** Goes before the name of each run of the old tests: `old-green` is the base, `old-red` the new code. */
export const OLD_PREFIX = "old-";
