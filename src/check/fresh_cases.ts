// Of a test whose table changed, finds the cases that the new and edited rows make.
import type { RowEdit } from "../change/edited_declarations.ts";
import { nameOf } from "../engine/cases.ts";
import type { CaseResult } from "../model/results.ts";

/** Where each row makes one case, in order, nothing has to run to tell them apart. */
export function freshByPosition(
  { tables }: RowEdit,
  cases: CaseResult[],
): CaseResult[] | undefined {
  if (tables.every(({ fresh }) => fresh.length === 0)) return [];
  if (cases.length <= 1) return cases;
  if (cases.some(({ unordered }) => unordered)) return undefined;
  const [table, ...others] = tables;
  if (!table?.ordered || others.length > 0 || table.size !== cases.length) return undefined;
  return table.fresh.map(({ index }) => cases[index]!);
}

/** Compares with the cases that the base had. Where rows cannot be told apart, all count. */
export function freshByComparison(
  { tables }: RowEdit,
  cases: CaseResult[],
  before: CaseResult[],
): CaseResult[] {
  const rows = tables.flatMap(({ fresh }) => fresh);
  const haveKeys = [...cases, ...before].every(({ key }) => key !== undefined);
  const unseen = before.length === 0
    ? []
    : notAmong(before, cases, (result) =>
      haveKeys ? `${result.test}\0${result.key}` : nameOf({ ...result, file: "" }));
  // Each row of a table makes the same number of cases. If fewer are new, an edit kept its name.
  const expected = Math.max(
    ...tables.map(({ size, fresh }) => size === 0 ? 0 : fresh.length * cases.length / size),
  );
  if (unseen.length > 0 && (haveKeys || unseen.length >= expected)) return unseen;
  const labelled = rows.map(({ strings }) => cases.filter((result) => isLabelled(result, strings)));
  return labelled.every((found) => found.length > 0)
    ? cases.filter((result) => unseen.includes(result) || labelled.flat().includes(result))
    : cases;
}

/** The cases that are left when each old one has cancelled one that is like it. */
export function notAmong(
  before: CaseResult[],
  cases: CaseResult[],
  likeness: (result: CaseResult) => string,
): CaseResult[] {
  const old = Map.groupBy(before, likeness);
  return cases.filter((result) => old.get(likeness(result))?.pop() === undefined);
}

function isLabelled({ name }: CaseResult, strings: string[]): boolean {
  const plain = (text: string): string => text.replace(/\s/g, "_");
  return strings.some((label) =>
    label !== "" && ["/", "_›_"].some((joint) => plain(name).endsWith(`${joint}${plain(label)}`))
  );
}
