// Where a runner's settings changed, compares the tests that each side runs.
import { RedgreenError } from "../base/errors.ts";
import { fileNameOf, folderOf, isUnder } from "../base/paths.ts";
import { firstLine } from "../base/words.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import { editsBetween, identityOf } from "../change/edited_declarations.ts";
import type { PlannedTests, Reason } from "../change/planned_tests.ts";
import { SuiteFinder } from "../change/suite_finder.ts";
import type { Suites } from "../change/suites.ts";
import type { Benches } from "../engine/benches.ts";
import { ownersAmong } from "../engine/cases.ts";
import type { Suite } from "../engine/runner.ts";
import { CONFIG_FILE } from "../model/config_file.ts";
import type { CaseResult } from "../model/results.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { definitionsIn, testsIn } from "../syntax/sources.ts";
import { pathAtHead } from "./successors.ts";
import { gainsFocus, NEARBY } from "./taken_away.ts";

export const UNCHANGED: Reason = { role: "context", why: "it is as it was" };

export interface Side {
  change: Change;
  benches: Benches;
  suites: Suites;
}

/** The cases that only the base runs. */
export class Deselected {
  readonly warnings: string[] = [];
  readonly #names = new Map<string, Set<string>>();

  add({ file, name }: CaseResult): void {
    this.#names.set(file, (this.#names.get(file) ?? new Set()).add(name));
  }

  /** A list has no subtests: they go with the test whose name starts theirs. */
  has(file: string, name: string): boolean {
    const ends = [...name.matchAll(/\/|::| [›([]|$/g)].map(({ index }) => index);
    return ends.some((end) => this.#names.get(file)?.has(name.slice(0, end)));
  }
}

/** Also adds their tests to `found`. */
export async function findDeselected(
  found: PlannedTests,
  head: Side,
  base: Side,
): Promise<Deselected> {
  const deselected = new Deselected();
  for (const [suite, files] of await filesAtRisk(head.change, base)) {
    if (!suite.runner.discovers) {
      for (const file of files.filter((each) => pathAtHead(head.change, each) !== each)) {
        found.addFile(file, await base.change.sources.head.get(file), {
          ...NEARBY,
          cause: pathAtHead(head.change, file),
        });
      }
      continue;
    }
    try {
      const is = await listedAtHead(head, files.map((file) => pathAtHead(head.change, file)));
      const was = await listed(base.benches, suite, files);
      for (const [file, cases] of was) {
        const now = is.get(pathAtHead(head.change, file));
        const source = await base.change.sources.head.get(file);
        const owners = ownerIn(file, source);
        for (const result of now ? await leftOut(head.change, file, cases, now) : []) {
          const definition = owners(result)?.definition;
          deselected.add(result);
          if (definition) found.add(file, source, { definition, ...UNCHANGED });
          else found.addFile(file, source, UNCHANGED);
        }
      }
    } catch (error) {
      if (!(error instanceof RedgreenError)) throw error;
      deselected.warnings.push(
        `Old tests that the settings now leave out would go unnoticed, as ${suite.runner.name} did not list its tests. ${
          firstLine(error.message)
        }`,
      );
    }
  }
  return deselected;
}

async function leftOut(
  change: Change,
  file: string,
  was: CaseResult[],
  is: CaseResult[],
): Promise<CaseResult[]> {
  const path = pathAtHead(change, file);
  const names = new Set(is.map(({ name }) => name));
  const missing = was.filter(({ name }) => !names.has(name));
  const [old, now] = [await change.sources.base.get(file), await change.sources.head.get(path)];
  const isSame = change.head.entries.get(path)?.id === change.base.entries.get(file)?.id;
  if (isSame && (path === file || is.length === 0)) return missing;
  // In an edited file, names change for other reasons, and the edit itself is looked at.
  const running = new Set(is.map(ownerIn(path, now)));
  const idle = new Set(testsIn(now).filter((test) => !running.has(test)).map(identityOf));
  const owners = ownerIn(file, old);
  return missing.filter((result) => {
    const test = owners(result);
    return test ? idle.has(identityOf(test)) : is.length === 0;
  });
}

function ownerIn(
  path: string,
  source: Source | undefined,
): (result: CaseResult) => TestDeclaration | undefined {
  const owners = ownersAmong([{ path, definitions: definitionsIn(source) }]);
  const tests = new Map(testsIn(source).map((test) => [test.definition, test]));
  return (result) => tests.get(owners(result)!);
}

/** The base's test files that are still there, and that the change may keep from running. */
async function filesAtRisk(change: Change, base: Side): Promise<Map<Suite, string[]>> {
  const causes: string[] = [];
  for (const file of change.files) {
    if (await mayLeaveOutOthers(change, file)) causes.push(file.basePath);
  }
  const renamed = change.files.filter(({ status, role }) => status === "renamed" && role === "test")
    .map(({ basePath }) => basePath);
  const atRisk = new Map<Suite, string[]>();
  if (base.suites.forced || causes.length + renamed.length === 0) return atRisk;
  for (const [suite, all] of await new SuiteFinder(base.change, base.suites).all()) {
    const isNear = causes.map(folderOf).some((folder) =>
      isUnder(suite.project, folder) || isUnder(folder, suite.project)
    );
    const files = all.filter((file) =>
      (isNear || renamed.includes(file)) && change.head.has(pathAtHead(change, file))
    );
    if (files.length > 0) atRisk.set(suite, files);
  }
  return atRisk;
}

/** Settings can, and so can a hook, a mark to run only some tests, or a line that brought tests in. */
async function mayLeaveOutOthers(
  { kinds, sources }: Change,
  { path, basePath, role, redText }: ChangedFile,
): Promise<boolean> {
  if (redText !== undefined) return true;
  if (role === "test" && kinds.isRunnerConfig(path)) return fileNameOf(path) !== CONFIG_FILE;
  const now = (role === "test" || role === "mixed") && await sources.head.get(path);
  if (!now) return false;
  const old = await sources.base.get(basePath);
  if (gainsFocus(old, now)) return true;
  const { added, edited, removed } = editsBetween(old ?? { ...now, declarations: [] }, now);
  return now.language.inlineTests
    ? edited.length + removed.length > 0
    : testsIn(now).length === 0 && [...added, ...edited].some(({ kind }) => kind === "hook");
}

type Listing = Map<string, CaseResult[]>;

/** The change may give a file to another runner, or to none. */
async function listedAtHead({ benches, suites }: Side, paths: string[]): Promise<Listing> {
  const bySuite = new Map<Suite | undefined, string[]>();
  for (const path of paths) {
    const suite = await suites.of(path);
    bySuite.set(suite, [...bySuite.get(suite) ?? [], path]);
  }
  const all: Listing = new Map();
  for (const [suite, files] of bySuite) {
    if (!suite?.runner.discovers) continue;
    for (const [file, cases] of await listed(benches, suite, files)) all.set(file, cases);
  }
  return all;
}

/** The cases that would run, by file. A file that does not load has no entry. */
async function listed(benches: Benches, suite: Suite, files: string[]): Promise<Listing> {
  benches.context.progress.step(
    `Listing the tests that the settings select (${suite.runner.name})`,
  );
  const bench = await benches.named("green");
  const { results: { cases, problems, ended } } = await bench.run({ name: "list", edits: [] }, {
    suite,
    targets: files.map((file) => ({ file })),
    mode: "discover",
  });
  if (ended) throw new RedgreenError(`Cannot list them: ${ended.message}`);
  const blocked = new Set(problems.flatMap(({ blocks }) => blocks));
  const running = Map.groupBy(
    cases.filter(({ status }) => status !== "skipped"),
    ({ file }) => file,
  );
  return new Map(
    files.filter((file) => !blocked.has(file)).map((file) => [file, running.get(file) ?? []]),
  );
}
