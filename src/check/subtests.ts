// Subtests exist only as their parent runs, so the two sides need not have the same ones.
import { isInside } from "../engine/cases.ts";
import type { CaseResult } from "../model/results.ts";
import type { Observation, Observations } from "../model/verdict.ts";

export interface SeenCase extends Observations {
  result?: CaseResult;
}

/** Leaves out parents that only hold subtests, subtests that a failure cut off, and quiet bystanders. */
export function tellingCases(cases: SeenCase[], bystanders?: Set<CaseResult>): SeenCase[] {
  const holds = (outer: SeenCase, inner: SeenCase): boolean =>
    outer.result?.parent === true && !!inner.result && isInside(inner.result, outer.result);
  const parents = cases.filter(({ result }) => result?.parent);
  const stoppers = parents.filter((parent) =>
    parent.red.some(isOwnFailure) ||
    cases.some((each) => holds(parent, each) && each.red.some(isFatal))
  );
  const isCutOff = (each: SeenCase): boolean =>
    each.green.every(({ status }) => status === "passed") &&
    each.red.every(({ status, source }) => status === "unknown" && source?.id === undefined) &&
    stoppers.some((parent) => holds(parent, each));
  const onlyHolds = (each: SeenCase): boolean =>
    parents.includes(each) && ![...each.green, ...each.red].some(isOwnFailure) &&
    cases.some((other) => holds(each, other));
  const standsBy = ({ result, green, red }: SeenCase): boolean =>
    !!result && !!bystanders?.has(result) && ![...green, ...red].some(isOwnFailure);
  return cases.filter((each) => !isCutOff(each) && !onlyHolds(each) && !standsBy(each));
}

/** Not one that it shares with its whole file, such as a failure to compile. */
function isOwnFailure({ status, source }: Observation): boolean {
  return status === "failed" && source?.id !== undefined;
}

function isFatal(seen: Observation): boolean {
  return seen.status === "failed" && (seen.kind === "crash" || seen.kind === "timeout");
}
