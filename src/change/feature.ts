// Tells a change that adds something from one that mends something, for the wording alone.
import { firstLine } from "../base/words.ts";
import { childrenOf } from "../syntax/tree.ts";
import type { Change } from "./change.ts";

export async function isFeature(change: Change, messages: string[]): Promise<boolean> {
  const subjects = messages.map(firstLine);
  if (subjects.some((subject) => /\b(fix\w*|bug\w*|regress\w*|crash\w*)\b/i.test(subject))) {
    return false;
  }
  if (
    subjects.some((subject) =>
      /^(feat|feature|add|implement|introduce)\b(?!.*\btests?\b)/i.test(subject)
    )
  ) return true;
  const fix = change.files.filter(({ holdsFix, path }) => holdsFix && change.kinds.isCode(path));
  if (fix.length === 0) return false;
  for (const { status, path } of fix) {
    if (status !== "added" && !await onlyGainsDefinitions(change, path)) return false;
  }
  return true;
}

/** Every top-level part of the base is there as it was. */
async function onlyGainsDefinitions({ sources }: Change, path: string): Promise<boolean> {
  const [base, head] = await Promise.all([sources.base.get(path), sources.head.get(path)]);
  const parts = new Set(childrenOf(head?.root).map(({ text }) => text));
  return base !== undefined && childrenOf(base.root).every(({ text }) => parts.has(text));
}
