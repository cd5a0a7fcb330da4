// The doubt that a test fails only for want of a file that serves the tests.
import { someOf } from "../base/words.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import { isTestOf } from "../change/use/code_use.ts";
import { fixIn } from "../change/without_fix.ts";
import type { Doubt } from "./confirm.ts";

/** Beyond this many, the files are not tried one by one to name the one that matters. */
const MOST_TRIED_ALONE = 5;

export function doubtsAboutFiles(change: Change): Doubt[] {
  const files = change.files.filter(({ doubt }) => doubt === "support");
  if (files.length === 0) return [];
  const alone = files.length > 1 && files.length <= MOST_TRIED_ALONE ? files : [];
  const parts = alone.map((file) => keeping(change, [file]));
  return [{ ...keeping(change, files), parts }];
}

function keeping(change: Change, kept: ChangedFile[]): Doubt {
  const paths = kept.map(({ path }) => path);
  const code = paths.filter((path) => change.kinds.isCode(path));
  return {
    what: `without the fix, but with the new ${someOf(paths)}`,
    reverted: fixIn(change).filter((file) => !kept.includes(file)),
    concerns: ({ file }) => !code.some((path) => isTestOf(change, file, path)),
    note: `as long as it has the new ${someOf(paths)}: it catches nothing in the code. ` +
      "If that is part of the fix, name it with --source-glob",
  };
}
