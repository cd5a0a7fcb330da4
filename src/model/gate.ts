// Whether a set of verdicts passes, and what it shows. All pure.
import type { Options } from "./options.ts";
import type { Finding, Gate, TestReport } from "./report.ts";

export type Judged = Pick<TestReport, "role" | "verdict" | "red" | "notices" | "skippedAtBase">;

export function blocks(
  { role, verdict, red, notices, skippedAtBase }: Judged,
  gate: Gate,
): boolean {
  const isClaimed = role === "changed" || role === "selected";
  switch (verdict) {
    case "caught":
      return false;
    case "unstable":
      return true;
    case "fails-with-fix":
      return !(role === "context" && red !== null);
    case "not-caught":
      return isClaimed && !gate.refactor &&
        (gate.require === "all" || (gate.require === "useful" && !notices));
    case "did-not-run":
      return role === "selected" ||
        (role === "changed" && !skippedAtBase && (gate.require !== "any" || !!gate.refactor));
    case "needs-build":
      return isClaimed && gate.strict && !gate.refactor;
  }
}

export function passes(tests: Judged[], gate: Gate): boolean {
  const isEvidence = ({ verdict }: Judged): boolean =>
    verdict === "caught" || (verdict === "needs-build" && !gate.strict);
  return tests.some(isEvidence) && !tests.some((test) => blocks(test, gate));
}

export function findingOf(tests: Judged[], gate: Gate): Finding {
  const having = (verdict: Judged["verdict"]): Judged[] =>
    tests.filter((test) => test.verdict === verdict);
  if (having("unstable").length > 0) return "unstable";
  if (having("fails-with-fix").some((test) => blocks(test, gate))) return "fix_fails";
  if (having("did-not-run").some(({ role }) => role === "changed" || role === "selected")) {
    return "inconclusive";
  }
  if (having("caught").length > 0) return "regression_observed";
  const isShown = having("not-caught").length > 0 && having("needs-build").length === 0;
  return isShown ? "not_demonstrated" : "inconclusive";
}

export function gateOf({ require, strict, requireAssertion, oldTests, refactor }: Options): Gate {
  return {
    require,
    strict,
    requireAssertion,
    ...oldTests !== "report" && { oldTests },
    ...refactor && { refactor },
  };
}

/** Goes before the name of each run that `--require useful` makes. */
export const USEFUL_PREFIX = "useful-";
