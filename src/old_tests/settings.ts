// Where a runner's settings changed, compares the tests that each side runs.
import { fileNameOf, folderOf, isUnder } from "../base/paths.ts";
import type { Change } from "../change/change.ts";
import { editsBetween } from "../change/edited_declarations.ts";
import type { PlannedTests, Reason } from "../change/planned_tests.ts";
import { SuiteFinder } from "../change/suite_finder.ts";
import type { Suites } from "../change/suites.ts";
import type { Benches } from "../engine/benches.ts";
import { ownersAmong } from "../engine/cases.ts";
import type { Suite } from "../engine/runner.ts";
import { CONFIG_FILE } from "../model/config_file.ts";
import type { CaseResult } from "../model/results.ts";
import type { Source } from "../syntax/language.ts";
import { definitionsIn, testsIn } from "../syntax/sources.ts";
import { Successors } from "./successors.ts";
import { gainsFocus } from "./taken_away.ts";

/** Adds the tests that only the base runs to `found`, and returns their cases as `file\0name`. */
export async function addDeselected(
  found: PlannedTests,
  sides: { change: Change; benches: Benches; suites: Suites }[],
): Promise<Set<string>> {
  const [head, base] = sides as [typeof sides[0], typeof sides[0]];
  const deselected = new Set<string>();
  const successors = new Successors(head.change);
  const folders = await foldersWithNewSettings(head.change);
  if (folders.length === 0) return deselected;
  const [before, after] = [await suitesUnder(base, folders), await suitesUnder(head, folders)];
  for (const { suite, files } of before) {
    const same = after.filter((each) =>
      each.suite.runner === suite.runner && each.suite.project === suite.project
    );
    const was = await listed(base.benches, suite, files);
    const lists = [];
    for (const each of same) lists.push(await listed(head.benches, each.suite, each.files));
    if (!was || lists.includes(undefined)) continue;
    const is = lists.flatMap((list) => list ?? []);
    const running = new Set(is.map(({ file, name }) => `${file}\0${name}`));
    const runningTests = new Set(is.map(({ file, test }) => `${file}\0${test}`));
    for (const [file, cases] of Map.groupBy(was, ({ file }) => file)) {
      const path = successors.pathOf(file);
      const source = await base.change.sources.head.get(file);
      const owners = ownersAmong([{ path: file, definitions: definitionsIn(source) }]);
      const isSameFile =
        head.change.head.entries.get(path)?.id === base.change.head.entries.get(file)?.id;
      const stillThere = new Set(
        definitionsIn(await head.change.sources.head.get(path)).map(({ name }) => name),
      );
      for (const result of cases) {
        const definition = owners(result);
        // In an edited file, names change for other reasons, and the edit itself is looked at.
        const isLeftOut = isSameFile
          ? !running.has(`${path}\0${result.name}`)
          : stillThere.has(result.test) && !runningTests.has(`${path}\0${result.test}`);
        if (!isLeftOut) continue;
        deselected.add(`${file}\0${result.name}`);
        if (definition) found.add(file, source, { definition, ...UNCHANGED });
        else found.addFile(file, source, UNCHANGED);
      }
    }
  }
  return deselected;
}

export const UNCHANGED: Reason = { role: "context", why: "it is as it was" };

/** Settings, a test file's new name, or a mark to run only some tests can all leave tests out. */
async function foldersWithNewSettings({ files, kinds, sources }: Change): Promise<string[]> {
  const folders: string[] = [];
  for (const { path, basePath, role, status, redText } of files) {
    const isSettings = redText !== undefined ||
      (role === "test" && kinds.isRunnerConfig(path) && fileNameOf(path) !== CONFIG_FILE);
    const source = role === "test" && await sources.head.get(path);
    const mayLeaveOut = source &&
      (status === "renamed" || gainsFocus(await sources.base.get(basePath), source) ||
        (testsIn(source).length === 0 && changesHooks(source, await sources.base.get(basePath))));
    if (isSettings || mayLeaveOut) folders.push(folderOf(basePath));
  }
  return folders;
}

function changesHooks(source: Source, base: Source | undefined): boolean {
  const { added, edited } = editsBetween(base ?? { ...source, declarations: [] }, source);
  return [...added, ...edited].some(({ kind }) => kind === "hook");
}

/** The suites whose project holds one of these folders, or lies in one, with all their test files. */
async function suitesUnder(
  { change, suites }: { change: Change; suites: Suites },
  folders: string[],
): Promise<{ suite: Suite; files: string[] }[]> {
  if (suites.forced) return [];
  const all = await new SuiteFinder(change, suites).all();
  return [...all].map(([suite, files]) => ({ suite, files })).filter((
    { suite: { runner, project } },
  ) =>
    runner.discovers &&
    folders.some((folder) => isUnder(project, folder) || isUnder(folder, project))
  );
}

/** Undefined where the list may be incomplete. */
async function listed(
  benches: Benches,
  suite: Suite,
  files: string[],
): Promise<CaseResult[] | undefined> {
  benches.context.progress.step(
    `Listing the tests that the settings select (${suite.runner.name})`,
  );
  const targets = files.map((file) => ({ file }));
  const { results } = await (await benches.named("green")).run({ name: "list", edits: [] }, {
    suite,
    targets,
    mode: "discover",
  });
  const blocked = results.problems.flatMap(({ blocks }) => blocks);
  return results.ended || blocked.length > 0
    ? undefined
    : results.cases.filter(({ status }) => status !== "skipped");
}
