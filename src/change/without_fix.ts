// The red variant: the head, with the fix taken away.
import { wholeText } from "../base/text_edit.ts";
import { type Edit, reverting, type Variant } from "../engine/variant.ts";
import type { Change, ChangedFile } from "./change.ts";

export function fixIn({ files }: Change): ChangedFile[] {
  return files.filter(({ role }) => role === "fix" || role === "mixed");
}

/** The head with these files as they were, but for the tests inside them. */
export async function withoutFix(change: Change, files: ChangedFile[]): Promise<Variant> {
  const edits: Edit[] = reverting(files);
  for (const { path, basePath, base, role, redText } of files) {
    if (redText !== undefined) {
      edits.push(wholeText(basePath, redText));
      continue;
    }
    const head = role === "mixed" && await change.sources.head.get(path);
    if (!head) continue;
    const before = base && await change.sources.base.get(basePath);
    const text = head.language.inlineTests!.transplant(before, head);
    if (text === undefined) continue;
    const appendix = before && head.language.inlineTests!.appendix?.(before, head);
    edits.push(wholeText(basePath, text));
    if (appendix) edits.push(wholeText(basePath, text + appendix));
  }
  return { name: "red", edits };
}
