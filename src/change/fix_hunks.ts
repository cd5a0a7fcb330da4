// The fix as hunks: each with its lines, and the edits that revert it alone.
import { wholeText } from "../base/text_edit.ts";
import { type Edit, reverting } from "../engine/variant.ts";
import { diffTexts, type LineDiff } from "../git/diff.ts";
import { isRegularFile } from "../git/tree.ts";
import type { DiffHunk } from "../model/report.ts";
import { type Obstacle, obstacleToEditing } from "../syntax/obstacles.ts";
import type { Change, ChangedFile } from "./change.ts";
import { withoutFix } from "./without_fix.ts";

export interface Hunk extends DiffHunk {
  edits: Edit[];
  /** The head's file with this hunk reverted. Undefined where that takes more than an edit. */
  reverted?: () => string;
  /** Why the hunk is all of a file's changes. */
  obstacle?: Obstacle;
}

export async function hunksOf(change: Change): Promise<Hunk[]> {
  const hunks: Hunk[] = [];
  for (const file of change.files.filter(({ holdsFix }) => holdsFix)) {
    hunks.push(...await hunksIn(change, file));
  }
  return hunks;
}

async function hunksIn(change: Change, file: ChangedFile): Promise<Hunk[]> {
  const { edits } = await withoutFix(change, [file]);
  // Of a file with inline tests, compare with the old code under the new tests.
  const transplant = edits.find((edit) => "text" in edit)?.text;
  const before = transplant ?? await change.base.text(file.basePath);
  const after = await change.head.text(file.path);
  const isText = (text = ""): boolean => !text.includes("\0");
  const whole = { file: file.path, line: 1, endLine: 1, removed: [], added: [], edits };
  const obstacle = await obstacleToSplitting(change, file);
  if (obstacle || !isText(before) || !isText(after)) return [{ ...whole, obstacle }];
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  if (!file.base || before === undefined || after === undefined) {
    const [removed, added] = [file.base ? oldLines.map(bare) : [], newLines.map(bare)];
    return [{ ...whole, endLine: Math.max(1, added.length), removed, added }];
  }
  const diffs = before === after ? [] : await diffTexts(change.store, before, after);
  if (diffs.length === 0) return [{ ...whole, edits: reverting([file]) }];
  return diffs.map((diff) => textHunk(file.path, oldLines, newLines, diff));
}

/** A binary file is one hunk as a matter of course. */
async function obstacleToSplitting(
  { base, head, languages }: Change,
  file: ChangedFile,
): Promise<Obstacle | undefined> {
  const { path, basePath } = file;
  if (!isRegularFile(file.base) || !isRegularFile(file.head)) return undefined;
  if (!languages.of(path) && (await head.text(path))?.includes("\0")) return undefined;
  const obstacle = await obstacleToEditing(head, path);
  if (obstacle) return obstacle;
  const isAlike = await base.isEditable(basePath) &&
    await base.encoding(basePath) === await head.encoding(path);
  return isAlike ? undefined : {
    cause: "had another encoding before the change",
    remedy: "Convert it in a change of its own.",
  };
}

function textHunk(path: string, before: string[], after: string[], { base, head }: LineDiff): Hunk {
  const removed = before.slice(base.start, base.end);
  const reverted = (): string =>
    [...after.slice(0, head.start), ...removed, ...after.slice(head.end)].join("");
  const line = Math.max(1, Math.min(head.start + 1, after.length));
  return {
    file: path,
    line,
    endLine: Math.max(line, head.end),
    removed: removed.map(bare),
    added: after.slice(head.start, head.end).map(bare),
    reverted,
    get edits(): Edit[] {
      return [wholeText(path, reverted())];
    },
  };
}

function linesOf(text = ""): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

function bare(line: string): string {
  return line.replace(/\r?\n$/, "");
}
