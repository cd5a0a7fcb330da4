// Do the change's tests fail without the fix and pass with it?
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import type { Plan } from "../change/plan.ts";
import type { Session } from "../commands/task.ts";
import { Bench } from "../engine/bench.ts";
import { isManifest } from "../engine/manifests.ts";
import { GREEN } from "../engine/variant.ts";
import { blocks } from "../model/gate.ts";
import type { Options } from "../model/options.ts";
import type { Gate, TestReport } from "../model/report.ts";
import { judgeCase, judgeTest } from "../model/verdict.ts";
import { languageOf } from "../syntax/languages.ts";
import type { ObservedTest } from "./observer.ts";
import { fixIn, withoutFix } from "./red.ts";
import { SuiteCheck } from "./suite_check.ts";

export async function observeTests(
  session: Session,
  change: Change,
  plan: Plan,
): Promise<ObservedTest[]> {
  await using green = await Bench.open(session, change, "green");
  await using red = await Bench.open(session, change, "red");
  // Red is checked out while green's tests run.
  const isGreenReady = green.anticipate(Promise.resolve(GREEN));
  red.anticipate(isGreenReady.then(() => withoutFix(change, fixIn(change))));
  const tests: ObservedTest[] = [];
  for (const planned of plan.planned) {
    tests.push(...await new SuiteCheck(session, change, planned, { green, red }).run());
  }
  warnOfLimits(session, change);
  // Only the loading of source files is watched, so a changed template or schema may well be read.
  const isAllWatched = (test: ObservedTest): boolean =>
    change.files.every(({ path, holdsFix }) =>
      !holdsFix || isManifest(path) || languageOf(path) === languageOf(test.file)
    );
  return tests.map((test) =>
    test.loadsFix || isAllWatched(test) ? test : { ...test, loadsFix: null }
  );
}

function warnOfLimits({ options, warn }: Session, { files }: Change): void {
  if (options.cmd && !options.junit) {
    warn(
      "--cmd gives only an exit status, so a build failure without the fix would look the same " +
        "as a failed test. Add --junit for a verdict per test.",
    );
  }
  const manifests = files.filter(({ path, role }) => role !== "test" && isManifest(path));
  if (manifests.length > 0 && !options.setup) {
    warn(
      `The change edits ${someOf(manifests.map(({ path }) => path))}. If it alters dependencies, ` +
        "note that installed ones are not reverted: --setup can install them for each side.",
    );
  }
}

export function gateOf({ require, strict, requireAssertion }: Options): Gate {
  return { require, strict, requireAssertion };
}

/** The verdict of a test, from nothing but what was observed of it. */
export function judge(test: ObservedTest, gate: Gate): TestReport {
  const { runner, file, line, name, role } = test;
  const cases = test.cases.map((each) => ({
    name: each.name,
    ...judgeCase(each, gate.requireAssertion),
  }));
  const judgement = judgeTest(cases, role);
  const isMissed = judgement.verdict === "not-caught";
  if (isMissed && test.loadsFix === false) {
    judgement.reason += ", and never loads a changed file: is that mocked, or built by a step " +
      "that needs --setup?";
  }
  const loadsFix = test.loadsFix === false && judgement.red !== null ? null : test.loadsFix;
  const blocking = blocks({ role, ...judgement }, gate);
  return { runner, file, line, name, role, ...judgement, blocks: blocking, loadsFix, cases };
}
