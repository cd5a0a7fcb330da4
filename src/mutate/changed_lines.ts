// The mutants of a change's hunks, and a warning for what had to be left out.
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import { NOT_MUTATED } from "../change/unread_files.ts";
import { isRegularFile } from "../git/tree.ts";
import type { Mutant } from "../model/mutant.ts";
import type { Source } from "../syntax/language.ts";
import {
  type Obstacle,
  obstacleToEditing,
  UNKNOWN_ENCODING,
  warningOf,
} from "../syntax/obstacles.ts";
import { readCode, type Reading } from "../syntax/sources.ts";
import { allMutantsIn, isMutable } from "./mutants.ts";
import { revertingMutant } from "./reverted_hunk.ts";
import { obstacleInAmount } from "./skip/too_long.ts";

export interface ChangeMutants {
  /** With those that are silenced or omitted. */
  byHunk: Mutant[][];
  warnings: string[];
}

export async function mutantsOfChange(change: Change, hunks: Hunk[]): Promise<ChangeMutants> {
  const { head, languages, kinds } = change;
  const found: ChangeMutants = { byHunk: [], warnings: [] };
  const unmutated: [why: string, path: string][] = [];
  for (const [path, inFile] of Map.groupBy(hunks, ({ file }) => file)) {
    if (!isRegularFile(head.entries.get(path))) continue;
    if (!languages.ofCodeIn(path)?.dialect) {
      if (kinds.isCode(path)) unmutated.push(["as their language has no operators", path]);
      continue;
    }
    const { source, obstacle: unreadable } = await codeToMutate(change, path);
    if (source && !isMutable(source)) {
      unmutated.push(["being generated, vendored or part of the build", path]);
      continue;
    }
    const obstacle = unreadable ?? await obstacleToEditing(head, path) ?? inFile[0]!.obstacle ??
      obstacleInAmount(inFile.flatMap(({ added }) => added));
    if (obstacle) found.warnings.push(warningOf(path, obstacle, NOT_MUTATED));
    if (obstacle || !source) continue;
    await addMutantsOfFile(found, source, (await head.text(path))!, inFile);
    if (!languages.of(path) && inFile.some((hunk) => isOutsideCode(hunk, source))) {
      unmutated.push(["outside their scripts", path]);
    }
  }
  for (const [why, all] of Map.groupBy(unmutated, ([why]) => why)) {
    found.warnings.push(
      `The score leaves out these files, ${why}: ${someOf(all.map(([, path]) => path), 10)}.`,
    );
  }
  return found;
}

/** The head's version of a file whose language has operators. */
export async function codeToMutate(
  { head, sources, languages }: Change,
  path: string,
): Promise<Reading> {
  if (languages.of(path)) {
    return { source: await sources.head.get(path), obstacle: await sources.head.obstacleIn(path) };
  }
  const text = await head.text(path);
  return text === undefined
    ? { obstacle: UNKNOWN_ENCODING }
    : readCode(languages.ofCodeIn(path)!, text, path);
}

async function addMutantsOfFile(
  { byHunk, warnings }: ChangeMutants,
  source: Source,
  text: string,
  hunks: Hunk[],
): Promise<void> {
  const { path, language } = source;
  const adding = hunks.filter(({ added }) => added.length > 0);
  const lines = adding.flatMap(({ line, added }) => added.map((_, offset) => line + offset));
  const leftOut: Obstacle[] = [];
  const own = Map.groupBy(
    allMutantsIn(source, new Set(lines), (each) => leftOut.push(each)),
    (mutant) => adding.find(({ endLine }) => endLine >= mutant.line),
  );
  if (leftOut[0]) warnings.push(warningOf(path, leftOut[0], effectOf(leftOut.length - 1)));
  const read = async (other: string): Promise<Source | undefined> =>
    (await readCode(language, other, path)).source;
  for (const hunk of hunks) {
    const mutants = own.get(hunk) ?? [];
    const isBare = leftOut.length === 0 && mutants.every(({ omitted }) => omitted);
    const revert = isBare && await revertingMutant(hunk, source, text, read);
    byHunk.push(revert ? [...mutants, revert] : mutants);
  }
}

function isOutsideCode({ line, added }: Hunk, { text }: Source): boolean {
  const lines = added.length > 0 ? text.split("\n", line + added.length) : [];
  return added.some((each, offset) => each.trim() !== "" && !lines[line - 1 + offset]?.trim());
}

function effectOf(others: number): string {
  return `that place${others > 0 ? ` and ${others} more` : ""} can have no mutants`;
}
