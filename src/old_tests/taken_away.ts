// Finds the tests of the base that a change may have taken away or altered. Only results will tell.
import { AffectedTests } from "../change/affected_tests.ts";
import type { Change, ChangedFile } from "../change/change.ts";
import { changedTests, changesLooseCode } from "../change/changed_tests.ts";
import { editsBetween, type FileEdits, identityOf } from "../change/edited_declarations.ts";
import { PlannedTests, type Reason } from "../change/planned_tests.ts";
import { diffTexts } from "../git/diff.ts";
import type { Source } from "../syntax/language.ts";
import { definitionsIn, testsIn } from "../syntax/sources.ts";
import { type AtHead, passesWithFix } from "./at_head.ts";

/**
 * Plans them as tests of the reversed change. Only where they can fail the gate are they worth
 * running for a data file that no test is seen to read.
 */
export async function takenAway(
  change: Change,
  reversed: Change,
  atHead: AtHead,
  mayBlock: boolean,
): Promise<PlannedTests> {
  const found = new PlannedTests();
  const affected = new AffectedTests(reversed);
  for (const file of reversed.files.filter((each) => holdsTestCode(reversed, each))) {
    const [old, now] = await Promise.all([
      reversed.sources.head.get(file.path),
      reversed.sources.base.get(file.basePath),
    ]);
    if (!old) {
      if (await losesUnparsedTests(reversed, file, atHead)) {
        found.addFile(file.path, undefined, ALTERED);
      }
      continue;
    }
    const edits = editsBetween(now ?? { ...old, declarations: [] }, old);
    if (!now) affected.startAtEdits(old, edits);
    if (!reversed.roles.mayRun(file.path)) continue;
    for (const { test: { definition }, rows } of edits.tests) {
      const isWhole = !rows || rows.tables.some(({ fresh }) => fresh.length > 0);
      if (isWhole) found.add(file.path, old, { definition, ...ALTERED, rows });
    }
    if (file.role === "test" && mayAlterAll(reversed, old, now, edits)) {
      found.addFile(file.path, old, { ...NEARBY, cause: file.basePath });
    }
  }
  for (const { source, reached } of await affected.finish()) {
    for (const test of reversed.roles.mayRun(source.path) ? testsIn(source) : []) {
      const cause = reached.get(test)?.file;
      if (cause && cause !== source.path) {
        found.add(source.path, source, { definition: test.definition, ...NEARBY, cause });
      }
    }
  }
  await addUsersOfSupport(found, change, reversed, atHead, mayBlock);
  return found;
}

const ALTERED: Reason = { role: "changed", why: "altered" };
/** Unlike an altered test, it need not turn out to be a test at all. */
export const NEARBY: Reason = { role: "affected", why: "something that it uses changed" };

function holdsTestCode({ kinds }: Change, { role, redText, head, path }: ChangedFile): boolean {
  return head !== undefined &&
    (role === "test" ? !kinds.isRunnerConfig(path) : role === "mixed" && redText === undefined);
}

/** Code outside all tests, a mark to run only some, or a second test of one name. */
function mayAlterAll(
  { roles, kinds }: Change,
  old: Source,
  now: Source | undefined,
  edits: FileEdits,
): boolean {
  const isScript = roles.runsScripts && !kinds.isSupport(old.path);
  if (testsIn(old).length === 0 && !kinds.isNamedAsTests(old.path) && !isScript) return false;
  if (!now || changesLooseCode(edits)) return true;
  const keys = new Set(testsIn(old).map(identityOf));
  return gainsFocus(old, now) || edits.removedTests.some((added) => keys.has(identityOf(added)));
}

export function gainsFocus(old: Source | undefined, now: Source): boolean {
  return !!now.language.focuses?.(now.root) && !(old && now.language.focuses(old.root));
}

/** Without syntax to go by: lines went, or some test of the file does not pass at the head. */
async function losesUnparsedTests(
  reversed: Change,
  file: ChangedFile,
  atHead: AtHead,
): Promise<boolean> {
  const { kinds, roles, head, base, store } = reversed;
  const isScript = roles.runsScripts &&
    (kinds.isUnparsedCode(file.path) || file.head?.mode === "100755") &&
    !kinds.isSupport(file.path);
  if (!roles.mayRun(file.path) || !(kinds.isNamedAsTests(file.path) || isScript)) return false;
  const diffs = await diffTexts(
    store,
    await head.text(file.path) ?? "",
    await base.text(file.basePath) ?? "",
  );
  return diffs.some(({ base }) => base.end > base.start) ||
    atHead.inFile(file.basePath).some((test) => !passesWithFix(test));
}

/** The head's plan already knows whose helpers, hooks, snapshots and data changed. */
async function addUsersOfSupport(
  found: PlannedTests,
  change: Change,
  reversed: Change,
  atHead: AtHead,
  mayBlock: boolean,
): Promise<void> {
  const causes = new Map(change.files.map((file) => [file.path, file]));
  for (const { path, tests } of (await changedTests(change)).files.values()) {
    const basePath = causes.get(path)?.basePath ?? path;
    const old = await reversed.sources.head.get(basePath);
    const byName = new Map(definitionsIn(old).map((definition) => [definition.name, definition]));
    for (const test of tests.values()) {
      const { definition: { name, line }, role, cause: causePath, alsoAffected, link } = test;
      const [definition, cause] = [byName.get(name), causes.get(causePath ?? path)];
      if (!definition || !cause || !(causePath || alsoAffected)) continue;
      // New data can only add to a test, and a comment does nothing unless the compiler obeys it.
      const isNewData = cause.status === "added" && !change.kinds.isCode(cause.path) &&
        role !== "changed";
      const isHarmless = isNewData || (role === "context" && cause.path === path);
      const ran = atHead.find(path, line, name);
      const isSpared = isHarmless && (ran ? passesWithFix(ran) : isNewData);
      if (isSpared || (link === "folder" && !ran && !mayBlock)) continue;
      found.add(basePath, old, { definition, ...NEARBY, cause: cause.path });
    }
  }
}
