// Tells what reverting a hunk does to a file, without running anything.
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import { haveSameCode, type Meaning, meaningReader } from "../syntax/meaning.ts";
import { obstacleInText } from "../syntax/obstacles.ts";

export type Effect = "cosmetic" | "breaks-syntax" | "real";

/** The effect of each hunk of one file, whose head has this text. */
export async function effectsOf(
  { languages, kinds }: Pick<Change, "languages" | "kinds">,
  hunks: Hunk[],
  text: string | undefined,
): Promise<Effect[]> {
  const path = hunks[0]!.file;
  const meaningOf = meaningReader(path, languages, kinds);
  const mark = kinds.commentSyntaxOf(path)?.mark;
  const head = meaningOf && text !== undefined && !obstacleInText(text) &&
    await meaningOf(text);
  const effects: Effect[] = [];
  for (const hunk of hunks) {
    if (!hunk.reverted) effects.push("real");
    else if (head && head.parses) {
      effects.push(compare(await meaningOf(hunk.reverted()), head));
    } else effects.push(haveSameCode(hunk.removed, hunk.added, mark) ? "cosmetic" : "real");
  }
  return effects;
}

function compare(reverted: Meaning, head: Meaning): Effect {
  if (!reverted.parses) return "breaks-syntax";
  return reverted.tokens === head.tokens ? "cosmetic" : "real";
}
