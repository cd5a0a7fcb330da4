// Sets each case of an old test beside what stands in its place at the head.
import type { Change } from "../change/change.ts";
import { editsBetween, type RowEdit } from "../change/edited_declarations.ts";
import { type PlannedTest, PlannedTests, type Reason } from "../change/planned_tests.ts";
import type { Standing } from "../model/old_tests.ts";
import type { ObservedTest } from "../model/verdict.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import { type AtHead, standingOf, standingOfTest } from "./at_head.ts";
import { inputsOf, replacesRow, type Row } from "./inputs.ts";
import type { Deselected } from "./settings.ts";
import {
  type Heir,
  pathAtHead,
  type Succession,
  type Successor,
  Successors,
} from "./successors.ts";
import { NEARBY } from "./taken_away.ts";

/** A test of the base, as the check of the reversed change saw it, with what syntax says of it. */
export interface OldTest extends Succession {
  seen: ObservedTest;
  source?: Source;
  test?: TestDeclaration;
  reason?: Reason | PlannedTest;
  /** Its file's path at the head. */
  path: string;
}

export async function oldTestsAmong(
  change: Change,
  reversed: Change,
  planned: PlannedTests,
  tests: ObservedTest[],
): Promise<OldTest[]> {
  const successors = new Successors(change);
  const all: OldTest[] = [];
  for (const seen of tests) {
    const source = await reversed.sources.head.get(seen.file);
    const there = testsIn(source).filter(({ definition }) => definition.line === seen.line);
    const test = there.find(({ definition }) => definition.name === seen.name) ?? there[0];
    const file = planned.files.get(seen.file);
    const reason = (test && file?.tests.get(test.definition)) ?? file?.rest;
    all.push({
      seen,
      source,
      test,
      reason,
      path: pathAtHead(change, seen.file),
      ...test ? await successors.of(source!, test) : { heirs: [] },
    });
  }
  return all;
}

/** What stands in the place of one case. */
export interface Place {
  standing: Standing;
  successor?: ObservedTest;
  /** Its syntax. */
  declared?: Successor;
}

/** One for each case. */
export function placesOf(change: Change, old: OldTest, atHead: AtHead): Place[] {
  const { seen, path } = old;
  // A bare command is one test, whatever files it is given.
  const command = atHead.planned[0]?.suite.runner.indivisible ? atHead.tests[0] : undefined;
  if (command) {
    const standing = change.head.has(path) ? standingOfTest(command) : "unknown";
    return seen.cases.map(() => ({ standing, successor: command }));
  }
  const rows = rowsOfCases(old);
  return ownPlaces(change, old, atHead).map((own, index) => {
    const passes = seen.cases[index]!.red[0]?.status === "passed";
    const isSettled = own.standing === "catches" || own.standing === "fails";
    if (isSettled || (passes && own.standing !== "gone")) return own;
    const row = rows.length === seen.cases.length ? rows[index] : undefined;
    const heirs = heirsFor(old, row ? [row] : rows).map((heir) => placeOfTest(heir, seen, atHead));
    return heirs.find(({ standing }) =>
      standing === "catches" || standing === "fails" || (passes && standing === "passes")
    ) ?? own;
  });
}

/** The rows that were run. Where only rows changed, those are the ones that the head lacks. */
function rowsOfCases({ source, test, reason }: OldTest): Row[] {
  if (reason && "rows" in reason && reason.rows) return freshIn(reason.rows);
  return test ? inputsOf(source!, test).rows : [];
}

function freshIn(edit: RowEdit | undefined): Row[] {
  return edit?.tables.flatMap(({ fresh }) => fresh.map(({ values }) => values)) ?? [];
}

/** Of those that take over rows, none counts unless every one of these rows has one. */
function heirsFor({ heirs }: OldTest, rows: Row[]): Heir[] {
  const byRow = rows.map((row) =>
    heirs.filter((heir) => heir.rows?.map(String).includes(String(row)))
  );
  return [
    ...heirs.filter(({ rows }) => !rows),
    ...byRow.some(({ length }) => length === 0) ? [] : byRow.flat(),
  ];
}

function placeOfTest(declared: Successor, seen: ObservedTest, atHead: AtHead): Place {
  const { source: { path }, test: { definition } } = declared;
  const successor = atHead.find(
    path,
    definition.line,
    definition.generates ? seen.name : definition.name,
  );
  if (successor) return { standing: standingOfTest(successor), successor, declared };
  const made = definition.generates
    ? atHead.inFile(path).filter(({ line }) => line === definition.line)
    : [];
  if (made.length > 0) {
    return {
      standing: standingOfTest({ cases: made.flatMap(({ cases }) => cases) }),
      successor: made[0],
      declared,
    };
  }
  return { standing: atHead.wasAsked(path, definition) ? "deselected" : "passes", declared };
}

/** What became of each case in the test's own version at the head. */
function ownPlaces(change: Change, old: OldTest, atHead: AtHead): Place[] {
  const { seen, test, path, self, reason } = old;
  const named = test ? undefined : atHead.find(path, undefined, seen.name);
  const isGone = test || !change.head.has(path) || atHead.wasAsked(path, undefined);
  const place: Place = self
    ? placeOfTest(self, seen, atHead)
    : { standing: named ? standingOfTest(named) : isGone ? "gone" : "passes", successor: named };
  const { successor } = place;
  const rows = reason && "rows" in reason ? reason.rows : undefined;
  const byRow = rows && self && standingsOfRows(old, rows, self, place);
  const byName = new Map(successor?.cases.map((each) => [each.name, standingOf(each)]));
  return seen.cases.map(({ name }, index) => ({
    ...place,
    standing: byRow?.[index] ?? byName.get(name) ?? place.standing,
  }));
}

/** Where only rows changed, both sides have just the cases of those rows. */
function standingsOfRows(
  { source, seen }: OldTest,
  rows: RowEdit,
  now: Successor,
  { successor, standing }: Place,
): Standing[] {
  const newRows = freshIn(
    editsBetween(source!, now.source).tests.find(({ test }) => test === now.test)?.rows,
  );
  const byRow = freshIn(rows).map((row): Standing => {
    const index = newRows.findIndex((each) => replacesRow(row, each));
    if (index === -1) return "gone";
    return newRows.length === successor?.cases.length
      ? standingOf(successor.cases[index]!)
      : standing;
  });
  if (byRow.length === seen.cases.length) return byRow;
  // Rows cannot be matched with cases. Only if none has a replacement is any case surely gone.
  return seen.cases.map(() => byRow.every((each) => each === "gone") ? "gone" : standing);
}

/** The successors of which the check has not shown enough. */
export function unseenSuccessors(
  change: Change,
  oldTests: OldTest[],
  atHead: AtHead,
  deselected: Deselected,
): PlannedTests {
  const unseen = new PlannedTests();
  for (const { seen, test, reason, self, heirs, path } of oldTests) {
    const passes = seen.cases.every(({ red }) => red[0]?.status === "passed");
    // Nothing about such a test changed that could keep it from running.
    if (passes && reason?.role === "context") continue;
    if (passes && self && atHead.passing.has(self.test.definition)) continue;
    const isLeftOut = seen.cases.every(({ name }) => deselected.has(seen.file, name));
    if (!test && !isLeftOut && change.head.has(path) && !atHead.wasAsked(path, undefined)) {
      unseen.addFile(path, undefined, NEARBY);
    }
    for (const { source, test: { definition } } of self && !isLeftOut ? [self, ...heirs] : heirs) {
      if (atHead.wasAsked(source.path, definition)) continue;
      // Whatever hides a test may do so only when its whole file runs.
      if (reason?.cause === source.path) unseen.addFile(source.path, source, NEARBY);
      unseen.add(source.path, source, {
        definition,
        role: "changed",
        why: "it stands for an old test",
      });
    }
  }
  return unseen;
}
