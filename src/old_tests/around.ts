// The tests of the base that a change can bear on, although they are as they were.
import { isUnder } from "../base/paths.ts";
import type { Change } from "../change/change.ts";
import type { PlannedTests } from "../change/planned_tests.ts";
import { SuiteFinder } from "../change/suite_finder.ts";
import type { Suites } from "../change/suites.ts";
import { Mentions } from "../change/use/mentions.ts";
import { UNCHANGED } from "./settings.ts";

/** Under `--refactor`: the suite around each changed source file. */
export async function addTestsAroundFix(
  found: PlannedTests,
  reversed: Change,
  suites: Suites,
): Promise<void> {
  const { files, head, kinds, roles } = reversed;
  const finder = new SuiteFinder(reversed, suites);
  const paths = new Set<string>();
  for (const { path } of suites.forced ? [] : files.filter(({ holdsFix }) => holdsFix)) {
    const isCode = reversed.languages.of(path) !== undefined;
    for (const [suite, tests] of isCode ? await finder.around(path) : await finder.all()) {
      const near = isCode
        ? await suite.runner.suiteAround?.(path, tests, head)
        : isUnder(suite.project, path)
        ? tests
        : [];
      for (const test of near ?? tests) paths.add(test);
    }
  }
  if (suites.forced) {
    for (const path of head.paths) {
      if (roles.mayRun(path) && kinds.isNamedAsTests(path)) paths.add(path);
    }
  }
  for (const path of paths) found.addFile(path, await reversed.sources.head.get(path), UNCHANGED);
}

/** A file that the runner loads before every test is a helper of them all. */
export async function addTestsUnderSetUp(
  found: PlannedTests,
  reversed: Change,
  suites: Suites,
): Promise<void> {
  const { files, kinds, languages } = reversed;
  const mentions = new Mentions(reversed, files);
  for (const file of suites.forced ? [] : files) {
    if (
      file.role !== "test" || !file.head || !kinds.isCode(file.path) ||
      !await mentions.isSetUpFile(file.path)
    ) continue;
    for (const [{ project }, tests] of await new SuiteFinder(reversed, suites).all()) {
      const isAlike = languages.of(tests[0]!) === languages.of(file.path);
      for (const path of isAlike && isUnder(project, file.path) ? tests : []) {
        found.addFile(path, await reversed.sources.head.get(path), {
          ...UNCHANGED,
          cause: file.basePath,
        });
      }
    }
  }
}
