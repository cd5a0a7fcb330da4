// The doubt that a test fails only because it looks for the words of the fix.
import { fileNameOf } from "../base/paths.ts";
import { type TextEdit, wholeText } from "../base/text_edit.ts";
import { someOf } from "../base/words.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import type { PlannedSuite } from "../change/plan.ts";
import { fixIn, withoutFix } from "../change/without_fix.ts";
import { codeAt, inGuiseOf, mayRead } from "../engine/source_text/source_texts.ts";
import type { Source } from "../syntax/language.ts";
import type { Doubt } from "./confirm.ts";

/** None unless a test shows signs of reading source, so that an ordinary check has no further run. */
export async function doubtsAboutText(
  change: Change,
  { suite, files }: PlannedSuite,
): Promise<Doubt[]> {
  const suspects = new Set<string>();
  const edits: TextEdit[] = [];
  for (const file of fixIn(change).filter(({ holdsFix }) => holdsFix)) {
    const source = await codeAt(change, file.path);
    if (!source) continue;
    const readers: string[] = [];
    for (const { path } of files) {
      // For a test that only needs a new file to be there, an empty one would do.
      const isNamed = file.base || (await change.head.text(path))?.includes(fileNameOf(file.path));
      if (isNamed && await mayRead(change, path, source)) readers.push(path);
    }
    if (readers.length === 0) continue;
    for (const path of readers) suspects.add(path);
    edits.push(await oldCodeInNewWords(change, file, source));
  }
  if (edits.length === 0) return [];
  return [{
    what: "without the fix, but with its text as comments",
    reverted: fixIn(change),
    edits,
    concerns: ({ file }) => suite.runner.indivisible || suspects.has(file),
    note: "once the new lines are there as comments: it reads the text of " +
      `${someOf(edits.map(({ path }) => path))}, and checks nothing that the code does`,
  }];
}

async function oldCodeInNewWords(
  change: Change,
  file: ChangedFile,
  head: Source,
): Promise<TextEdit> {
  const { edits } = await withoutFix(change, [file]);
  const transplant = edits.findLast((edit) => "text" in edit)?.text;
  const old = transplant ?? (file.base && await change.base.text(file.basePath));
  return wholeText(file.basePath, await inGuiseOf(change.store, head, old));
}
