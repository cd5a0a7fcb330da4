// Which files differ between two trees, and which lines between two files.
import { encodeSource } from "../base/source_text.ts";
import type { Store } from "./store.ts";
import type { Entry } from "./tree.ts";

export interface FileDiff {
  path: string;
  /** Where the file was in the base. It differs from `path` only after a rename. */
  basePath: string;
  status: "added" | "modified" | "deleted" | "renamed";
  base?: Entry;
  head?: Entry;
}

export async function diffTrees(store: Store, base: string, head: string): Promise<FileDiff[]> {
  const records = await store.git.records(["diff-tree", "-r", "-z", "-M", base, head]);
  const files: FileDiff[] = [];
  for (let next = 0; next < records.length;) {
    const [baseMode = "", headMode = "", baseId = "", headId = "", letter = ""] = records[next++]!
      .slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const basePath = records[next++]!;
    files.push({
      path: status === "renamed" ? records[next++]! : basePath,
      basePath,
      status,
      base: status === "added" ? undefined : { mode: baseMode, id: baseId },
      head: status === "deleted" ? undefined : { mode: headMode, id: headId },
    });
  }
  return files;
}

const STATUSES: Record<string, FileDiff["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** Lines `start` up to but not including `end`, counted from 0. Empty where they are equal. */
export interface LineRange {
  start: number;
  end: number;
}

/** The base's lines `base` became the head's lines `head`. */
export interface LineDiff {
  base: LineRange;
  head: LineRange;
}

/** The hunks between two blobs, without context. */
async function diffBlobs(store: Store, base: string, head: string): Promise<LineDiff[]> {
  const patch = await store.git.run(["diff", "--text", "--unified=0", "--patience", base, head]);
  const headers = patch.matchAll(/(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g);
  return [...headers].map(([, baseLine, baseCount, headLine, headCount]) => ({
    base: lineRange(Number(baseLine), Number(baseCount ?? 1)),
    head: lineRange(Number(headLine), Number(headCount ?? 1)),
  }));
}

/** The hunks between two texts that need not be in git. */
export async function diffTexts(store: Store, base: string, head: string): Promise<LineDiff[]> {
  const write = (text: string): Promise<string> => store.writeBlob(encodeSource(text));
  const [baseId, headId] = await Promise.all([write(base), write(head)]);
  return diffBlobs(store, baseId, headId);
}

function lineRange(line: number, count: number): LineRange {
  // For an empty side, git gives the line before the gap.
  const start = count === 0 ? line : line - 1;
  return { start, end: start + count };
}
