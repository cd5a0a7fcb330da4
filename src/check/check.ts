// Do the change's tests fail without the fix and pass with it?
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Plan } from "../change/plan.ts";
import type { Benches } from "../engine/benches.ts";
import type { Options } from "../model/options.ts";
import type { ObservedTest } from "../model/verdict.ts";
import { doubtsAboutFiles } from "./doubtful_files.ts";
import { type Observed, SuiteCheck } from "./suite_check.ts";
import { doubtsAboutText } from "./text_readers.ts";

export async function observeTests(
  benches: Benches,
  change: Change,
  plan: Plan,
): Promise<Observed> {
  const suites: Observed[] = [];
  for (const planned of plan.planned) {
    const doubts = [
      ...doubtsAboutFiles(change),
      ...await doubtsAboutText(change, planned),
    ];
    suites.push(await new SuiteCheck(benches, change, planned).run(doubts));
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
  const manifests = files.filter(({ path, role }) => role !== "test" && kinds.isManifest(path));
  if (manifests.length > 0 && !options.setup) {
    yield `The change edits ${
      someOf(manifests.map(({ path }) => path))
    }. If it alters dependencies, ` +
      "note that installed ones are not reverted: --setup can install them for each side.";
  }
}
