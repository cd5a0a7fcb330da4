import { StartFailure } from "../base/errors.ts";
import type { Exit } from "../base/process.ts";
import { lastLines } from "../base/words.ts";
import type { Results } from "../model/results.ts";
import type { Job } from "./runner.ts";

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

/** A runner that never began is the set-up's fault on the head. Elsewhere, the code did not load. */
export function notBegun(job: Job, exit: Exit, said: string): Results {
  if (job.workspace.isHead) {
    throw new StartFailure(
      `Cannot start the test runner in ${job.project || "the repository's root"}: it exited ` +
        `with status ${exit.code}`,
      "Say how it starts with --exec, or build what it needs with --setup.",
      lastLines(said, 12),
    );
  }
  const message = said.split("\n").find((line) => /error/i.test(line)) ?? lastLines(said, 1);
  return { cases: [], problems: [{ message, blocks: job.targets.map(({ file }) => file) }] };
}
