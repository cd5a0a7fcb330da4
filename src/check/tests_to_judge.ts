// Sorts the cases of a green run into the tests that are to be judged.
import type { Change } from "../change/change.ts";
import type { PlannedSuite } from "../change/plan.ts";
import {
  type PlannedFile,
  type PlannedTest,
  type Reason,
  reasonsIn,
} from "../change/planned_tests.ts";
import { flatten, noSuchTest, selects } from "../change/selectors.ts";
import { type Owners, ownersAmong } from "../engine/cases.ts";
import type { Outcomes } from "../engine/recovery.ts";
import type { Target } from "../engine/runner.ts";
import type { TestRole } from "../model/report.ts";
import type { CaseResult } from "../model/results.ts";
import type { TestDefinition } from "../syntax/language.ts";
import { definitionsIn } from "../syntax/sources.ts";
import { freshByComparison, freshByPosition } from "./fresh_cases.ts";

/** One test under judgement. */
export interface TestToJudge {
  file: string;
  line: number;
  name: string;
  role: TestRole;
  unguardedRole?: TestRole;
  definition?: TestDefinition;
  /** Its new and edited cases by id. Empty where the runner reported none. */
  cases: Map<string, CaseResult>;
  /** Old rows among those, which a changed helper may affect. They count only if they fail. */
  bystanders?: Set<CaseResult>;
}

/** Lists the cases that the base had. */
export type ListBase = (targets: Target[]) => Promise<CaseResult[]>;

interface Draft extends TestToJudge {
  reason: Reason | PlannedTest;
}

export async function testsToJudge(
  change: Change,
  { suite, files }: PlannedSuite,
  green: Outcomes,
  listBase: ListBase,
): Promise<TestToJudge[]> {
  const results = [...green.cases].map(([id, { result }]): [string, CaseResult] => [id, result]);
  if (suite.runner.indivisible) return [asOneTest(files, results)];
  const owners = ownersAmong(files);
  const byFile = Map.groupBy(results, ([, result]) => result.file);
  const drafts: Draft[] = [];
  for (const file of files) {
    const isBlocked = green.problems.some(({ blocks }) => blocks.includes(file.path)) ||
      green.runs.some(({ results }) => results.ended);
    const inFile = byFile.get(file.path) ?? [];
    if (!isBlocked) await requireSelected(file, inFile.map(([, result]) => result));
    drafts.push(...draftsIn(file, inFile, owners, isBlocked));
  }
  await narrowToFresh(change, drafts, listBase);
  return drafts;
}

function asOneTest(files: PlannedFile[], results: [string, CaseResult][]): TestToJudge {
  const roles = files.flatMap(reasonsIn)
    .map(({ role }) => role);
  const { file, name } = results[0]![1];
  const role = roles.includes("selected") ? "selected" : "changed";
  return { file, line: 1, name, role, cases: new Map(results) };
}

function draftsIn(
  { path: file, definitions, tests, rest }: PlannedFile,
  results: [string, CaseResult][],
  owners: Owners,
  isBlocked: boolean,
): Draft[] {
  const byOwner = Map.groupBy(results, ([, result]) => owners(result));
  const drafts = [...definitions, undefined].flatMap((definition): Draft[] => {
    const reason = definition ? tests.get(definition) : rest;
    if (!reason) return [];
    const { role, only, unguardedRole } = reason;
    const own = (byOwner.get(definition) ?? []).filter(([, result]) =>
      !only || isNamed(result, only)
    );
    const isOneTest = definition && !definition.generates;
    const byTest = Map.groupBy(
      own,
      ([, { test }]) => isOneTest && !isRespelling(test, definition.name) ? definition.name : test,
    );
    // A test that the change claims must be accounted for. Any other may be no test at all.
    const isOwed = isBlocked || (!only && isOneTest && role !== "context" && role !== "affected");
    if (own.length === 0 && definition && isOwed) byTest.set(definition.name, []);
    return [...byTest].map(([name, cases]) => {
      const line = definition?.line ?? cases[0]?.[1].line ?? 1;
      return { file, line, name, role, unguardedRole, definition, reason, cases: new Map(cases) };
    });
  });
  const reason = rest ?? [...tests.values()].find(({ role }) => role === "changed");
  if (drafts.length > 0 || !reason || (reason.role === "context" && !isBlocked)) return drafts;
  return [{ file, line: 1, name: file, role: reason.role, reason, cases: new Map() }];
}

/** A tool may join the parts of a name with nothing but spaces. */
function isRespelling(reported: string, name: string): boolean {
  return name.includes(" › ") && !reported.includes(" › ") && flatten(reported) === flatten(name);
}

function isNamed({ name, test }: CaseResult, selectors: string[]): boolean {
  return selectors.some((selector) => selects(selector, name) || selects(selector, test));
}

async function requireSelected(file: PlannedFile, results: CaseResult[]): Promise<void> {
  const selectors = [...file.tests.values(), file.rest].flatMap((reason) => reason?.only ?? []);
  const unmatched = selectors.find((each) => !results.some((result) => isNamed(result, [each])));
  if (unmatched === undefined) return;
  const known = [...results, ...file.definitions].map(({ name }) => name);
  throw await noSuchTest(file.path, unmatched, known);
}

/** Keeps only the cases that the change made, running the base for its list only if it must. */
async function narrowToFresh(change: Change, drafts: Draft[], listBase: ListBase): Promise<void> {
  const unclear: Draft[] = [];
  for (const draft of drafts) {
    const rows = "rows" in draft.reason ? draft.reason.rows : undefined;
    const fresh = rows && freshByPosition(rows, leavesOf(draft));
    if (fresh) keepOnly(draft, fresh);
    else if (rows || draft.reason.compareNames) unclear.push(draft);
  }
  if (unclear.length === 0) return;
  const basePaths = new Map(change.files.map(({ path, basePath }) => [path, basePath]));
  const byFile = Map.groupBy(unclear, ({ file }) => basePaths.get(file)!);
  const before = await listBase([...byFile].map(([file, group]) => {
    const tests = group.flatMap(({ reason }) =>
      "rows" in reason ? reason.rows!.before.definition : []
    );
    return { file, tests: tests.length > 0 ? [...new Set(tests)] : undefined };
  }));
  for (const [path, group] of byFile) {
    const inFile = before.filter(({ file, parent }) => file === path && !parent);
    const definitions = definitionsIn(await change.sources.base.get(path));
    const owners = ownersAmong([{ path, definitions }]);
    for (const draft of group) {
      if (!("rows" in draft.reason)) {
        if (inFile.length > 0) markNewByName(draft, inFile);
        continue;
      }
      const rows = draft.reason.rows!;
      const own = inFile.filter((result) => owners(result) === rows.before.definition);
      keepOnly(draft, freshByComparison(rows, leavesOf(draft), own));
    }
  }
}

function markNewByName(draft: Draft, before: CaseResult[]): void {
  const names = new Set(before.map(({ name }) => name));
  const fresh = leavesOf(draft).filter(({ name }) => !names.has(name));
  if (fresh.length === 0) return;
  draft.role = "changed";
  // Rows that are only numbered shift when one is inserted, so any of them may be the new one.
  if (!fresh.some(({ name }) => /(#\d+|\[\d+\])$/.test(name))) keepOnly(draft, fresh);
}

function leavesOf({ cases }: TestToJudge): CaseResult[] {
  return [...cases.values()].filter(({ parent }) => !parent);
}

function keepOnly(draft: Draft, fresh: CaseResult[]): void {
  if (fresh.length === 0) {
    // Rows were only taken out: no case is left that the change could answer for.
    const hasRowCases = leavesOf(draft).some(({ name }) => name !== draft.name);
    if (hasRowCases && draft.role === "changed") draft.role = "context";
    return;
  }
  const kept = new Set(fresh);
  const isOld = (result: CaseResult): boolean => !result.parent && !kept.has(result);
  if ("rows" in draft.reason && draft.reason.alsoAffected) {
    draft.bystanders = new Set([...draft.cases.values()].filter(isOld));
  } else {
    draft.cases = new Map([...draft.cases].filter(([, result]) => !isOld(result)));
  }
}
