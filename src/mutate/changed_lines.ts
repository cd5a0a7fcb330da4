// The mutants of a change's added lines, and a warning for what had to be left out.
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import { NOT_MUTATED } from "../change/unread_files.ts";
import type { Mutant } from "../model/mutant.ts";
import { type Obstacle, obstacleToEditing, warningOf } from "../syntax/obstacles.ts";
import { isMutable, mutantsIn } from "./mutants.ts";
import { obstacleInAmount } from "./skip/too_long.ts";

export async function mutantsOfChange(
  { sources, head, languages }: Change,
  hunks: Hunk[],
): Promise<{ byHunk: Mutant[][]; warnings: string[] }> {
  const byHunk: Mutant[][] = [];
  const warnings: string[] = [];
  const notProduction: string[] = [];
  for (const [path, inFile] of Map.groupBy(hunks, ({ file }) => file)) {
    if (!languages.of(path)?.dialect) continue;
    const source = await sources.head.get(path);
    if (source && !isMutable(source)) {
      notProduction.push(path);
      continue;
    }
    const obstacle = source
      ? await obstacleToEditing(head, path) ?? inFile[0]!.obstacle ??
        obstacleInAmount(inFile.flatMap(({ added }) => added))
      : await sources.head.obstacleIn(path);
    if (obstacle) warnings.push(warningOf(path, obstacle, NOT_MUTATED));
    if (obstacle || !source) continue;

    const adding = inFile.filter(({ added }) => added.length > 0);
    const lines = adding.flatMap(({ line, added }) => added.map((_, offset) => line + offset));
    const leftOut: Obstacle[] = [];
    const mutants = mutantsIn(source, new Set(lines), (each) => leftOut.push(each));
    const hunkOf = (mutant: Mutant): Hunk | undefined =>
      adding.find(({ endLine }) => endLine >= mutant.line);
    byHunk.push(...Map.groupBy(mutants, hunkOf).values());
    if (leftOut[0]) warnings.push(warningOf(path, leftOut[0], effectOf(leftOut.length - 1)));
  }
  if (byHunk.length === 0 && notProduction.length > 0) {
    warnings.push(
      `Not mutated, being generated, vendored, an example or part of the build: ${
        someOf(notProduction)
      }.`,
    );
  }
  return { byHunk, warnings };
}

function effectOf(others: number): string {
  return `that place${others > 0 ? ` and ${others} more` : ""} can have no mutants`;
}
