// The tests that a bare `cargo test` runs. The manifest and the syntax tell, so nothing is built.
import type { Job } from "../../../engine/runner.ts";
import type { CaseResult, Results } from "../../../model/results.ts";
import { sortIntoBatches } from "./batches.ts";
import { CommandLine } from "./command_line.ts";
import { canHold } from "./features.ts";

export async function discover(job: Job): Promise<Results> {
  const { choosesFeatures } = new CommandLine(job);
  const layout = { files: job.head, pathOf: (file: string) => file, choosesFeatures };
  const cases: CaseResult[] = [];
  for (const { binary, parts } of (await sortIntoBatches(job, layout)).batches) {
    const { crate, doctests, features } = binary;
    const runs = doctests ? crate.hasDoctests : crate.isTested && crate.harness;
    if (!runs || features.length > 0) continue;
    for (const { source: { file, module }, tests } of parts) {
      for (const { definition: { name, line }, conditions } of tests) {
        if (!canHold([...module.conditions, ...conditions], undefined)) continue;
        cases.push({ file, name, test: name, line, status: "listed" });
      }
    }
  }
  return { cases, problems: [] };
}
