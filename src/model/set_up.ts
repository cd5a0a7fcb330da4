// Tells a check that could not be made from one that the change fails.
import { SET_UP_ADVICE } from "./conclusion.ts";
import type { Conclusion } from "./report.ts";
import type { ObservedTest } from "./verdict.ts";

/** What went wrong, where not one test could be built, imported or started on either side. */
export function setUpProblemIn(tests: ObservedTest[]): string | undefined {
  const seen = tests.flatMap(({ cases }) => cases).flatMap(({ green, red }) => [...green, ...red]);
  const causes = seen.map((each) =>
    each.status === "failed" && each.kind === "build" ? each.message : each.startFailure
  );
  return causes.includes(undefined) ? undefined : causes[0];
}

/** What the tests say that fail on the head, perhaps for want of a file. */
export function failuresWithFix(tests: ObservedTest[]): string[] {
  return tests.flatMap(({ cases }) => cases).flatMap(({ green }) => green)
    .flatMap((each) => each.status === "failed" ? each.message ?? "" : []);
}

export function concludeSetUp(cause: string, advice: string = SET_UP_ADVICE): Conclusion {
  return {
    outcome: "error",
    finding: "inconclusive",
    summary: `No test can run, with the fix or without it: ${cause}`,
    advice,
  };
}
