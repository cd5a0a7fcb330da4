// Do the change's tests fail without the fix and pass with it?
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { PlannedSuite } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import type { Options } from "../model/options.ts";
import type { ObservedTest } from "../model/verdict.ts";
import { doubtsAboutFiles } from "./doubtful_files.ts";
import { type Observed, SuiteCheck } from "./suite_check.ts";
import { doubtsAboutText } from "./text_readers.ts";

export interface Manner {
  /** See `SuiteCheck.runRedFirst`. */
  redFirst?: boolean;
  /** What progress calls the two sides. */
  words?: { green: string; red: string };
}

export async function observeTests(
  benches: Benches,
  change: Change,
  planned: PlannedSuite[],
  { redFirst, words }: Manner = {},
): Promise<Observed> {
  const suites: Observed[] = [];
  for (const each of planned) {
    const doubts = [
      ...doubtsAboutFiles(change, each),
      ...await doubtsAboutText(change, each),
    ];
    const check = new SuiteCheck(benches, change, each, words);
    suites.push(await (redFirst ? check.runRedFirst(doubts) : check.run(doubts)));
  }
  return {
    tests: suites.flatMap(({ tests }) => tests).map((test) => withTrustedLoading(change, test)),
    warnings: [
      ...suites.flatMap(({ warnings }) => warnings),
      ...limitsOf(benches.context.options, change),
    ],
  };
}

/** Only the loading of source files is watched, so a changed template or schema may well be read. */
function withTrustedLoading({ files, kinds, languages }: Change, test: ObservedTest): ObservedTest {
  const isAllWatched = files.every(({ path, holdsFix }) =>
    !holdsFix || kinds.isManifest(path) || languages.of(path) === languages.of(test.file)
  );
  return test.loadsFix || isAllWatched ? test : { ...test, loadsFix: null };
}

function* limitsOf(options: Options, { files, kinds }: Change): Generator<string> {
  if (options.cmd && !options.junit) {
    yield "--cmd gives only an exit status, so a build failure without the fix would look the same " +
      "as a failed test. Add --junit for a verdict per test.";
  }
  const manifests = files.filter(({ path, role, holdsFix }) =>
    (role === "mixed" ? holdsFix : role !== "test") && kinds.isManifest(path)
  );
  if (manifests.length > 0 && !options.setup) {
    yield `The change edits ${
      someOf(manifests.map(({ path }) => path))
    }. If it alters dependencies, ` +
      "note that installed ones are not reverted: --setup can install them for each side.";
  }
}
