// Guesses which test will notice a mutant. Names alone decide, so that every run agrees.
import { fileNameOf, stemOf } from "../base/paths.ts";
import type { Mutant } from "../model/mutant.ts";
import type { CaseResult } from "../model/results.ts";
import type { Source } from "../syntax/language.ts";
import { field } from "../syntax/tree.ts";

/** Scores a case: higher where it is named after the mutant's function, or its file. */
export function promiseFor(mutant: Mutant, source: Source): (result: CaseResult) => number {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  let node = source.root.descendantForIndex(mutant.edit.start);
  while (node && !(/function|method/.test(node.type) && field(node, "name"))) node = node.parent;
  const owner = plain(field(node, "name")?.text ?? "");
  const stem = plain(stemOf(source.path));
  const scores = new Map<CaseResult, number>();
  return (result) => {
    const score = scores.get(result) ??
      2 * Number(owner !== "" && plain(result.test).includes(owner)) +
        Number(plain(fileNameOf(result.file)).includes(stem));
    scores.set(result, score);
    return score;
  };
}
