// Reads Deno's TAP report, which has the last word on each test: only Deno sees leaks and hooks.
import { resolve } from "@std/path";
import { type CaseEvent, type Event, mergedCases, type ThrownError } from "../events.ts";
import { errorFromText } from "../failures.ts";

interface Point {
  file: string;
  name: string;
  outcome: "ok" | "skip" | "not ok";
  /** Missing for a test that Deno cancelled. */
  error?: ThrownError;
  /** Why the last step before it failed. */
  stepError?: ThrownError;
}

/** What the preloaded module adds to the usual events. */
export type TestEvent = CaseEvent & {
  name?: string;
  bdd?: boolean;
  passedOver?: boolean;
  retried?: boolean;
};
export type Uncaught = { event: "uncaught"; file: string; error: ThrownError };

const STEPS_FAILED = /^\d+ test steps? failed/;

export class TapReport {
  readonly #points: Point[] = [];
  #file = "";
  #stepError?: ThrownError;
  #isComplete = false;

  constructor(private readonly cwd: string) {}

  read(line: string): void {
    const [, outcome, name = "", skip] = /^(ok|not ok) \d+ - (.*?)( # SKIP)?$/.exec(line) ?? [];
    const [, indent, details] = /^( +)(\{"message":.*)$/.exec(line) ?? [];
    if (outcome) {
      this.#points.push({ file: this.#file, name, outcome: skip ? "skip" : outcome as "ok" });
    } else if (details) {
      const error = errorFromText(messageIn(details));
      const last = this.#points.at(-1);
      if (indent!.length === 2 && last) Object.assign(last, { error, stepError: this.#stepError });
      else if (!STEPS_FAILED.test(error.message)) this.#stepError = error;
    } else if (/^# (?!Subtest: )/.test(line)) {
      this.#file = resolve(this.cwd, decoded(line.slice(2)));
    } else if (/^1\.\.\d+$/.test(line)) {
      this.#isComplete = true;
    }
  }

  /** The preloaded module's events, completed by the report. */
  complete(events: Event[]): Event[] {
    const cases: TestEvent[] = mergedCases(events);
    const waiting = Map.groupBy(
      cases.filter(({ name }) => name),
      (each) => keyOf(each.file, each.name!),
    );
    const strays: Event[] = [];
    for (const [index, point] of this.#points.entries()) {
      let test = waiting.get(keyOf(point.file, point.name))?.shift();
      if (!test) {
        // It did not come through Deno.test, as those of node:test do not.
        const titles = [point.name.replace(/\\(.)/g, "$1")];
        cases.push(test = { event: "case", file: point.file, id: `tap ${index}`, titles });
      }
      if (point.outcome === "not ok" && !point.error) {
        const uncaught = (events as (Event | Uncaught)[])
          .findLast((each): each is Uncaught =>
            each.event === "uncaught" && each.file === point.file
          );
        const error = uncaught?.error ?? errorFromText("error, for which Deno cancelled the test");
        strays.push({ event: "stray", file: point.file, error });
      } else {
        Object.assign(test, outcomeOf(point, test));
      }
    }
    // A `describe` is no test, unless one of its hooks fails.
    const reported = cases.filter(({ bdd, parent, status, passedOver }) =>
      !passedOver && !(bdd && parent && status !== "failed")
    );
    const others = events.filter(({ event }) => event !== "case");
    return [
      ...others,
      ...reported,
      ...strays,
      ...this.#isComplete ? [{ event: "end" } as const] : [],
    ];
  }
}

function outcomeOf({ outcome, error, stepError }: Point, test: TestEvent): Partial<CaseEvent> {
  if (outcome === "skip") return { status: "skipped" };
  if (outcome === "ok") return { status: test.retried ? "flaky" : "passed" };
  if (!STEPS_FAILED.test(error!.message)) return { status: "failed", error };
  return test.parent ? { status: "passed" } : { status: "failed", error: stepError ?? error };
}

/** The report escapes control characters, and then backslashes and `#`. */
function keyOf(file: string, name: string): string {
  return `${file}\0${JSON.stringify(name).replace(/\\u000b/g, "v").replaceAll("\\", "")}`;
}

function messageIn(details: string): string {
  try {
    return String(JSON.parse(details).message);
  } catch {
    return details.slice(0, 1000);
  }
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
