// Runs a variant, taking out the tests that cannot load so that the others can.
import { wholeText } from "../base/text_edit.ts";
import type { Change } from "../change/change.ts";
import { type Attempt, type Outcomes, runToTheEnd } from "../engine/recovery.ts";
import type { Variant } from "../engine/variant.ts";
import type { Problem } from "../model/results.ts";
import type { TestDefinition } from "../syntax/language.ts";
import { parseSource } from "../syntax/sources.ts";

export interface PrunedOutcomes extends Outcomes {
  /** The tests that had to go for the others to load, each with its error. */
  dropped: Map<TestDefinition, string>;
}

/** An error can hide others, and a dropped test leaves unused imports, so pruning takes rounds. */
const MOST_ROUNDS = 30;

export async function runPruned(
  change: Change,
  whole: Variant,
  attempt: Omit<Attempt, "variant">,
): Promise<PrunedOutcomes> {
  const dropped = new Map<TestDefinition, string>();
  let { wanted, order } = attempt;
  for (let variant = whole, round = 1;; round++) {
    const first = round === 1 ? attempt.first : undefined;
    const outcomes = await runToTheEnd({ ...attempt, variant, wanted, order, first });
    const pruned = round < MOST_ROUNDS ? await prune(change, variant, outcomes.problems) : [];
    if (pruned.length === 0) return { ...outcomes, dropped };
    for (const { path, errors } of pruned) {
      for (const { file, definition } of wanted) {
        const error = file === path && definition && errors.get(definition.name);
        if (error) dropped.set(definition, error);
      }
    }
    const isLeft = (test?: TestDefinition): boolean => !test || !dropped.has(test);
    wanted = wanted.filter(({ definition }) => isLeft(definition));
    if (wanted.length === 0) return { ...outcomes, dropped };
    const targets = order.targets.map(({ file, tests }) => ({
      file,
      tests: tests?.filter(isLeft),
    }));
    order = { ...order, targets: targets.filter(({ tests }) => tests?.length !== 0) };
    const edits = pruned.map(({ path, text }) => wholeText(path, text));
    variant = { ...variant, edits: [...variant.edits, ...edits] };
  }
}

interface PrunedFile {
  path: string;
  text: string;
  /** By the name of each test that went. */
  errors: Map<string, string>;
}

async function prune(change: Change, variant: Variant, problems: Problem[]): Promise<PrunedFile[]> {
  const pruned: PrunedFile[] = [];
  for (const [path, found] of Map.groupBy(problems, ({ at }) => at?.file)) {
    if (path === undefined) continue;
    const language = change.languages.of(path);
    if (!language?.prune) continue;
    if (change.head.has(path) && !await change.head.isEditable(path)) continue;
    const text = await textIn(change, variant, path);
    const allTestCode = await change.roles.isTestSide(path, change.head);
    const source = text &&
      await parseSource(language, text, { path, files: change.head, allTestCode });
    if (!source) continue;
    const result = language.prune(
      source,
      found.map(({ at, message }) => ({ ...at!, message })),
    );
    if (!result || result.text === text) continue;
    const errors = new Map(result.dropped.map(({ name, message }) => [name, message]));
    pruned.push({ path, text: result.text, errors });
  }
  return pruned;
}

/** The red variant's edits replace whole files, so the last one holds all of a file. */
async function textIn(change: Change, red: Variant, path: string): Promise<string | undefined> {
  const edit = red.edits.findLast((edit) => edit.path === path);
  if (!edit) return await change.head.text(path);
  return "text" in edit ? edit.text : await change.base.text(path);
}
