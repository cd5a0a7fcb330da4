// Runs the parts of a job one after another, and joins their results.
import type { Results } from "../model/results.ts";

/** Stops after a part that ends abnormally: one ending cannot speak for two. */
export async function inTurn<Part>(
  parts: Iterable<Part>,
  failFast: boolean,
  run: (part: Part) => Promise<Results>,
): Promise<Results> {
  const all: Results = { cases: [], problems: [] };
  for (const part of parts) {
    const results = await run(part);
    all.cases = [...all.cases, ...results.cases];
    all.problems = [...all.problems, ...results.problems];
    if (results.tools) all.tools = { ...all.tools, ...results.tools };
    if (results.ended) return { ...all, ended: results.ended };
    if (failFast && hasFailure(results)) break;
  }
  return all;
}

export function hasFailure({ cases }: Results): boolean {
  return cases.some(({ status }) => status === "failed");
}
