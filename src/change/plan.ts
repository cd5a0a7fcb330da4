// Which tests will run, and by which runner.
import { RedgreenError } from "../base/errors.ts";
import { someOf } from "../base/words.ts";
import type { Context } from "../engine/context.ts";
import type { Suite, Target } from "../engine/runner.ts";
import type { Source } from "../syntax/language.ts";
import type { Change } from "./change.ts";
import { changedTests } from "./changed_tests.ts";
import { guardsIn } from "./guards.ts";
import { type PlannedFile, PlannedTests } from "./planned_tests.ts";
import { planSelected } from "./selectors.ts";
import { Suites } from "./suites.ts";
import { unreadFiles } from "./unread_files.ts";

export interface PlannedSuite {
  suite: Suite;
  files: PlannedFile[];
}

export interface Plan {
  planned: PlannedSuite[];
  /** Finds the suite of any other test file. */
  suites: Suites;
  warnings: string[];
}

export async function makePlan({ options, ecosystems }: Context, change: Change): Promise<Plan> {
  const found = change.selectors.length > 0 ? await selected(change) : await changedTests(change);
  const suites = new Suites(ecosystems, change.head, options);
  const warnings = await unreadFiles(change, [...found.files.keys()]);
  for (const file of found.files.values()) {
    const source = await change.sources.head.get(file.path);
    if (source) markGuards(source, file);
  }
  const { planned, unsupported } = await bySuite(suites, found);
  if (unsupported.length > 0) {
    const remedy = `which runner runs ${someOf(unsupported)}. Name it with --runner, ` +
      "or give any command with --cmd (and --junit for a verdict per test).";
    const isNeeded = planned.length === 0 || change.selectors.length > 0;
    if (isNeeded && change.files.some(({ holdsFix }) => holdsFix)) {
      throw new RedgreenError(`Cannot tell ${remedy}`);
    }
    warnings.push(`Some tests were left out, as it is unclear ${remedy}`);
  }
  // A command of the user's runs whatever changed among the tests, even if we see no test in it.
  if (suites.forced?.runner.indivisible && planned.length === 0) {
    const files = wholeTestFiles(change);
    if (files.length > 0) planned.push({ suite: suites.forced, files });
  }
  return { planned, suites, warnings };
}

/** `unsupported` are the files that no runner claims. */
export async function bySuite(
  suites: Suites,
  { files }: PlannedTests,
): Promise<{ planned: PlannedSuite[]; unsupported: string[] }> {
  const groups = new Map<Suite | undefined, PlannedFile[]>();
  for (const file of [...files.values()].toSorted((a, b) => a.path < b.path ? -1 : 1)) {
    const suite = await suites.of(file.path);
    if (!groups.has(suite)) groups.set(suite, []);
    groups.get(suite)!.push(file);
  }
  return {
    planned: [...groups].flatMap(([suite, files]) => suite ? [{ suite, files }] : []),
    unsupported: (groups.get(undefined) ?? []).map(({ path }) => path),
  };
}

async function selected(change: Change): Promise<PlannedTests> {
  const found = new PlannedTests();
  for (const selector of change.selectors) {
    await planSelected(found, selector, await change.sources.head.get(selector.file));
  }
  return found;
}

function wholeTestFiles(change: Change): PlannedFile[] {
  const found = new PlannedTests();
  for (const { path, role, head } of change.files) {
    if (role !== "test" || !head || change.kinds.isRunnerConfig(path)) continue;
    found.addFile(path, undefined, { role: "changed", why: "edited" });
  }
  return [...found.files.values()];
}

function markGuards(source: Source, file: PlannedFile): void {
  for (const definition of guardsIn(source, file.definitions)) {
    const test = file.tests.get(definition);
    if (test && test.role !== "selected") {
      Object.assign(test, { role: "guard", unguardedRole: test.role });
    }
  }
}

/** What a runner is asked to run of these files. */
export function targetsOf(files: PlannedFile[]): Target[] {
  return files.map(({ path, definitions, tests, rest }) => ({
    file: path,
    tests: rest ? undefined : definitions.filter((definition) => tests.has(definition)),
  }));
}
