// `--cmd` with `--junit`: any command, and a result for each test from the XML that it writes.
import { resolve } from "@std/path";
import { oneAtATime } from "../../base/one_at_a_time.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Ecosystems } from "../../engine/ecosystems.ts";
import type { Runner } from "../../engine/runner.ts";
import { exitStatusRunner } from "./command.ts";

export function junitRunner(ecosystems: Ecosystems): Runner {
  return {
    name: "cmd",
    runsWholeFiles: true,
    detect: exitStatusRunner.detect,
    describe: exitStatusRunner.describe,

    async run(job) {
      const { runForJunit } = await import("./junit_run.ts");
      const { root } = job.workspace;
      if (pathWithin(root, resolve(root, job.options.junit!)) !== undefined) {
        return runForJunit(job, ecosystems);
      }
      // Runs that share a report outside their workspaces must take turns.
      return inItsTurn(() => runForJunit(job, ecosystems));
    },
  };
}

const inItsTurn = oneAtATime();
