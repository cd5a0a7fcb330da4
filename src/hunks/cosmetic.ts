// Tells what reverting a hunk does to a file, without running anything.
import type { Change } from "../change/change.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import { haveSameCode, meaningComparer } from "../syntax/meaning.ts";
import { obstacleInText } from "../syntax/obstacles.ts";

export type Effect = "cosmetic" | "breaks-syntax" | "real";

/** The effect of each hunk of one file, whose head has this text. */
export async function effectsOf(
  { languages, kinds }: Pick<Change, "languages" | "kinds">,
  hunks: Hunk[],
  text: string | undefined,
): Promise<Effect[]> {
  const path = hunks[0]!.file;
  const compare = meaningComparer(path, languages, kinds);
  const mark = kinds.commentSyntaxOf(path)?.mark;
  const isReadable = compare && text !== undefined && !obstacleInText(text);
  const effectOf = async ({ reverted, removed, added }: Hunk): Promise<Effect> => {
    if (!reverted) return "real";
    const found = isReadable && await compare(text, reverted());
    if (!found || !found.parses[0]) return haveSameCode(removed, added, mark) ? "cosmetic" : "real";
    if (!found.parses[1]) return "breaks-syntax";
    return found.isSame ? "cosmetic" : "real";
  };
  const effects: Effect[] = [];
  for (const hunk of hunks) effects.push(await effectOf(hunk));
  return effects;
}
