// What the check saw of the head's tests, as far as it says what stands in an old test's place.
import type { PlannedSuite } from "../change/plan.ts";
import type { Standing } from "../model/old_tests.ts";
import { judgeCase, type Observations, type ObservedTest } from "../model/verdict.ts";
import type { TestDefinition } from "../syntax/language.ts";

export class AtHead {
  readonly #byFile: Map<string, ObservedTest[]>;

  /**
   * `planned` is what was asked to run. What was, and is not among `tests`, did not. `passing` are
   * further tests, of which it is only known that they pass with the fix.
   */
  constructor(
    readonly tests: ObservedTest[],
    readonly planned: PlannedSuite[],
    readonly passing: ReadonlySet<TestDefinition> = new Set(),
  ) {
    this.#byFile = Map.groupBy(tests, ({ file }) => file);
  }

  inFile(file: string): ObservedTest[] {
    return this.#byFile.get(file) ?? [];
  }

  /** One definition can make many tests, and many definitions can have one name. */
  find(file: string, line: number | undefined, name: string): ObservedTest | undefined {
    const named = this.inFile(file).filter((test) => test.name === name);
    const there = this.inFile(file).filter((test) => test.line === line);
    return named.find((test) => there.includes(test)) ?? named[0] ??
      (there.length === 1 ? there[0] : undefined);
  }

  wasAsked(file: string, definition: TestDefinition | undefined): boolean {
    return this.planned.some(({ files }) =>
      files.some(({ path, rest, tests }) =>
        path === file &&
        (rest !== undefined || tests.keys().some(({ line }) => line === definition?.line))
      )
    );
  }
}

export function passesWithFix({ cases }: ObservedTest): boolean {
  return cases.every(({ green, red }) => (green[0] ?? red[0])?.status === "passed");
}

/** A case with no green observation comes from a change without a fix, where both sides are one. */
export function standingOf({ green, red }: Observations): Standing {
  const [seen] = green.length > 0 ? green : red;
  if (seen?.skipped) return "skipped";
  if (seen?.unreported) return "deselected";
  const { verdict } = judgeCase({ green: green.length > 0 ? green : red, red }, false);
  if (verdict === "caught" || verdict === "needs-build") return "catches";
  return verdict === "not-caught" ? "passes" : verdict === "fails-with-fix" ? "fails" : "unknown";
}

const MOST_TELLING_FIRST: Standing[] = [
  "fails",
  "catches",
  "passes",
  "unknown",
  "skipped",
  "deselected",
];

export function standingOfTest({ cases }: Pick<ObservedTest, "cases">): Standing {
  const all = cases.map(standingOf);
  return MOST_TELLING_FIRST.find((standing) => all.includes(standing)) ?? "unknown";
}
