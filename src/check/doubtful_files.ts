// The doubt that a test fails only for want of a file that serves the tests.
import { someOf } from "../base/words.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import type { PlannedSuite } from "../change/plan.ts";
import { isTestOf } from "../change/use/code_use.ts";
import { fixIn } from "../change/without_fix.ts";
import type { Doubt } from "./confirm.ts";

/** Beyond this many, the files are not tried one by one to name the one that matters. */
const MOST_TRIED_ALONE = 5;

export function doubtsAboutFiles(change: Change, { files: testFiles }: PlannedSuite): Doubt[] {
  const doubtful = change.files.filter(({ doubt }) => doubt === "support");
  // A file is no support of the tests that are named after it.
  const keptFor = (test: string): ChangedFile[] =>
    doubtful.filter(({ path }) => !(change.kinds.isCode(path) && isTestOf(change, test, path)));
  const groups = Map.groupBy(
    testFiles.map(({ path }) => path),
    (test) => keptFor(test).map(({ path }) => path).join("\0"),
  );
  return [...groups.values()].flatMap((tests) => {
    const kept = keptFor(tests[0]!);
    const alone = kept.length > 1 && kept.length <= MOST_TRIED_ALONE ? kept : [];
    const parts = alone.map((file) => keeping(change, [file], tests));
    return kept.length === 0 ? [] : { ...keeping(change, kept, tests), parts };
  });
}

function keeping(change: Change, kept: ChangedFile[], tests: string[]): Doubt {
  const paths = kept.map(({ path }) => path);
  return {
    what: `without the fix, but with the new ${someOf(paths)}`,
    reverted: fixIn(change).filter((file) => !kept.includes(file)),
    concerns: ({ file }) => tests.includes(file),
    note: `as long as it has the new ${someOf(paths)}: it catches nothing in the code. ` +
      "If that is part of the fix, name it with --source-glob",
  };
}
