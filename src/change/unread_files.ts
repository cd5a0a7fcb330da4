// Names the files of a change that redgreen could not read in full.
import type { Source } from "../syntax/language.ts";
import {
  obstacleInText,
  obstacleToEditing,
  syntaxErrorsIn,
  syntaxObstacle,
  warningOf,
} from "../syntax/obstacles.ts";
import { contains, lastLineOf, lineOf, type Node } from "../syntax/tree.ts";
import type { Change } from "./change.ts";

export const NOT_MUTATED = "it can have no mutants";

/** A grammar's gap within one line of a test or a helper hides no test. */
export function errorHidingTests({ root, declarations, language }: Source): Node | undefined {
  if (language.goesByTokens) return undefined;
  const parts = declarations.filter(({ kind }) => kind !== "loose").flatMap(({ nodes }) => nodes);
  return syntaxErrorsIn(root).find((error) =>
    lineOf(error) < lastLineOf(error) ||
    !(language.inlineTests || parts.some((part) => contains(part, error)))
  );
}

/** A warning for each such file among the changed ones, and those whose tests will run. */
export async function unreadFiles(change: Change, planned: string[]): Promise<string[]> {
  const changed = change.files.filter(({ head, role }) => head && role !== "kept");
  const warnings: string[] = [];
  for (const path of new Set([...changed.map(({ path }) => path), ...planned])) {
    if (!change.languages.of(path)) continue;
    const warning = change.roles.mayRun(path)
      ? await aboutTests(change, path, planned.includes(path))
      : changed.some((file) => file.path === path && file.holdsFix) && await aboutFix(change, path);
    if (warning) warnings.push(warning);
  }
  return warnings;
}

async function aboutTests(
  { sources, head, roles }: Change,
  path: string,
  isPlanned: boolean,
): Promise<string | undefined> {
  const source = await sources.head.get(path);
  const error = source && errorHidingTests(source);
  const obstacle = error ? syntaxObstacle(error) : await sources.head.obstacleIn(path);
  if (obstacle) {
    const isWhole = isPlanned && await roles.isTestSide(path, head);
    return warningOf(
      path,
      obstacle,
      isWhole ? "it is judged as a whole" : "tests in it may be missed",
    );
  }
  const toEditing = source?.language.prune && await obstacleToEditing(head, path);
  return toEditing && warningOf(path, toEditing, "one test that does not build stops the others");
}

/** The check itself need not parse the fix. Mutation names what only parsing shows. */
async function aboutFix({ head }: Change, path: string): Promise<string | undefined> {
  const obstacle = obstacleInText(await head.text(path) ?? "");
  return obstacle && warningOf(path, obstacle, NOT_MUTATED);
}
