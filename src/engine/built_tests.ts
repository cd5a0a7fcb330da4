// Runs the built form of each test file, and reports on the file that it was made from.
import type { Results } from "../model/results.ts";
import type { Job, Preparation, Runner, Target } from "./runner.ts";

/** Lines differ between the two forms, so only names tie a case to its test. */
export async function runBuiltTests(
  runner: Runner,
  job: Job,
  { builtTestOf }: Preparation,
): Promise<Results> {
  const sources = new Map<string, string>();
  const targets: Target[] = [];
  for (const target of job.targets) {
    const file = await builtTestOf?.(target.file, job.workspace.root);
    if (file !== undefined) sources.set(file, target.file);
    const tests = target.tests?.map((test) => ({ ...test, firstLine: 1, lastLine: 0 }));
    targets.push(file === undefined ? target : { ...target, file, tests });
  }
  if (sources.size === 0) return runner.run(job);
  const results = await runner.run({ ...job, targets });
  for (const result of results.cases) {
    const file = sources.get(result.file);
    if (file !== undefined) Object.assign(result, { file, line: undefined });
  }
  for (const problem of results.problems) {
    problem.blocks = problem.blocks.map((file) => sources.get(file) ?? file);
    if (problem.at && sources.has(problem.at.file)) problem.at = undefined;
  }
  return results;
}
