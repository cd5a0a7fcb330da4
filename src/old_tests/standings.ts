// Sets each case of an old test beside what stands in its place at the head.
import type { Change } from "../change/change.ts";
import { editsBetween, type FreshRow, type RowEdit } from "../change/edited_declarations.ts";
import { type PlannedTest, PlannedTests, type Reason } from "../change/planned_tests.ts";
import type { Standing } from "../model/old_tests.ts";
import type { ObservedTest } from "../model/verdict.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import { type AtHead, standingOf, standingOfTest } from "./at_head.ts";
import { replacesRow, type Successor, Successors } from "./successors.ts";
import { NEARBY } from "./taken_away.ts";

/** A test of the base, as the check of the reversed change saw it, with what syntax says of it. */
export interface OldTest {
  seen: ObservedTest;
  source?: Source;
  test?: TestDeclaration;
  reason?: Reason | PlannedTest;
  successors: Successor[];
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
      path: successors.pathOf(seen.file),
      successors: test ? await successors.of(source!, test) : [],
    });
  }
  return all;
}

export interface Placed {
  /** One for each case. */
  standings: Standing[];
  successor?: ObservedTest;
  /** Its syntax. */
  declared?: Successor;
}

export function placeOf(change: Change, old: OldTest, atHead: AtHead): Placed {
  const { seen, test, path } = old;
  const all = (standing: Standing): Placed => ({ standings: seen.cases.map(() => standing) });
  // A bare command is one test, whatever files it is given.
  const command = atHead.planned[0]?.suite.runner.indivisible ? atHead.tests[0] : undefined;
  if (command) {
    return {
      ...all(change.head.has(path) ? standingOfTest(command) : "unknown"),
      successor: command,
    };
  }
  const candidates = old.successors.map((declared) => ({
    declared,
    successor: atHead.find(
      declared.source.path,
      declared.test.definition.line,
      declared.test.definition.generates ? seen.name : declared.test.definition.name,
    ),
  }));
  const { declared, successor } = test
    ? candidates.find(({ declared, successor }) =>
      !declared.isRewritten || (successor && standingOfTest(successor) === "catches")
    ) ?? {}
    : { declared: undefined, successor: atHead.find(path, undefined, seen.name) };
  if (!successor) {
    if (!declared) {
      return all(
        test || !change.head.has(path) || atHead.wasAsked(path, undefined) ? "gone" : "passes",
      );
    }
    return all(
      atHead.wasAsked(declared.source.path, declared.test.definition) ? "deselected" : "passes",
    );
  }
  const rows = old.reason && "rows" in old.reason ? old.reason.rows : undefined;
  const byRow = rows && declared && standingsOfRows(old, rows, declared, successor);
  const byName = new Map(successor.cases.map((each) => [each.name, each]));
  const standings = seen.cases.map(({ name }, index) => {
    const own = byRow ? undefined : byName.get(name);
    return byRow?.[index] ?? (own ? standingOf(own) : standingOfTest(successor));
  });
  return { standings, successor, declared };
}

/** Where only rows changed, both sides have just the cases of those rows. */
function standingsOfRows(
  { source, seen }: OldTest,
  rows: RowEdit,
  now: Successor,
  successor: ObservedTest,
): Standing[] {
  const freshIn = (edit: RowEdit | undefined): FreshRow[] =>
    edit?.tables.flatMap(({ fresh }) => fresh) ?? [];
  const newRows = freshIn(
    editsBetween(source!, now.source).tests.find(({ test }) => test === now.test)?.rows,
  );
  const byRow = freshIn(rows).map((row): Standing => {
    const index = newRows.findIndex((each) => replacesRow(row, each));
    if (index === -1) return "gone";
    return newRows.length === successor.cases.length
      ? standingOf(successor.cases[index]!)
      : standingOfTest(successor);
  });
  if (byRow.length === seen.cases.length) return byRow;
  // Rows cannot be matched with cases. Only if none has a replacement is any case surely gone.
  const standing = byRow.every((each) => each === "gone") ? "gone" : standingOfTest(successor);
  return seen.cases.map(() => standing);
}

/** The successors of which the check has not shown enough. */
export function unseenSuccessors(
  change: Change,
  oldTests: OldTest[],
  atHead: AtHead,
): PlannedTests {
  const unseen = new PlannedTests();
  for (const { seen, test, reason, successors, path } of oldTests) {
    const passes = seen.cases.every(({ red }) => red[0]?.status === "passed");
    // Nothing about such a test changed that could keep it from running.
    if (passes && reason?.role === "context") continue;
    if (!test && change.head.has(path) && !atHead.wasAsked(path, undefined)) {
      unseen.addFile(path, undefined, NEARBY);
    }
    for (const { source, test: { definition }, isRewritten } of successors) {
      if ((isRewritten && passes) || atHead.wasAsked(source.path, definition)) continue;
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
