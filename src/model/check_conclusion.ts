// What the tests, new and old, come to together. `verify` concludes by the same function.
import { conclude, type Wording } from "./conclusion.ts";
import {
  concludeRefactor,
  judgeOldTests,
  type ObservedOldTest,
  withOldTests,
} from "./old_tests.ts";
import type { Conclusion, Gate, OldTestReport, TestReport } from "./report.ts";
import { type ObservedTest, verdictOf } from "./verdict.ts";

/** All that the outcome of a check follows from. */
export interface Grounds {
  tests: ObservedTest[];
  oldTests: ObservedOldTest[];
  /** The conclusion where no test was judged: there is no fix, or no test. */
  withoutTests?: Conclusion;
}

export interface Judgements {
  conclusion: Conclusion;
  tests: TestReport[];
  oldTests: OldTestReport[];
}

export function judgeCheck(grounds: Grounds, gate: Gate, wording?: Wording): Judgements {
  const tests = grounds.tests.map((test) => verdictOf(test, gate));
  const oldTests = judgeOldTests(grounds.oldTests, gate);
  const own = gate.refactor && grounds.withoutTests?.outcome !== "nothing"
    ? concludeRefactor(tests, grounds.oldTests, gate)
    : grounds.withoutTests ?? conclude(tests, gate, wording);
  return { conclusion: withOldTests(own, oldTests), tests, oldTests };
}
