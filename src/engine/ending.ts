import type { Exit } from "../base/process.ts";
import { lastLines } from "../base/words.ts";
import type { Results } from "../model/results.ts";

/** Describes a runner that stopped before its normal end. */
export function abnormalEnd(exit: Exit): NonNullable<Results["ended"]> {
  if (exit.timedOut) {
    return { kind: "timeout", message: `no result after ${Math.round(exit.durationMs / 1000)} s` };
  }
  const how = exit.signal ? `was killed by ${exit.signal}` : `exited with status ${exit.code}`;
  const said = lastLines(exit.stderr, 1) || lastLines(exit.stdout, 1);
  // A row of progress dots explains nothing.
  const quote = /\p{L}{2}/u.test(said) ? `: ${said.trim()}` : "";
  return { kind: "crash", message: `the test process ${how}${quote}` };
}
