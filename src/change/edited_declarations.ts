// Compares the test code of one file at the base and at the head, declaration by declaration.
import { onceForEach } from "../base/once_for_each.ts";
import { fingerprint } from "../syntax/fingerprint.ts";
import type {
  Declaration,
  Source,
  SupportDeclaration,
  TestDeclaration,
  TestDefinition,
} from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import { contains, type Node } from "../syntax/tree.ts";
import { valuesIn } from "../syntax/values.ts";
import { Scopes } from "./scopes.ts";

export interface FileEdits {
  tests: TestEdit[];
  added: SupportDeclaration[];
  edited: SupportDeclaration[];
  /** These belong to the base. */
  removed: SupportDeclaration[];
  removedTests: TestDeclaration[];
  /** These only got another name, or other types. */
  relabelled: TestDeclaration[];
}

export interface TestEdit {
  test: TestDeclaration;
  how: "added" | "edited" | "moved" | "rows";
  rows?: RowEdit;
}

/** A test that is the same, but for the rows of its tables. */
export interface RowEdit {
  /** The test as it was, to list the cases that it had. */
  before: { file: string; definition: TestDefinition };
  tables: { size: number; ordered: boolean; fresh: FreshRow[] }[];
}

export interface FreshRow {
  index: number;
  /** Its string literals, one of which may be its case's name. */
  strings: string[];
  /** All its values, as they are written. */
  values: string[];
}

export function editsBetween(base: Source, head: Source): FileEdits {
  const [before, after] = [readerOf(base), readerOf(head)];
  const tests = testEdits(before, after);
  const support = pairUp(supportIn(base), supportIn(head), [
    (each) => `${identityOf(each)}\0${textOf(each.nodes)}`,
    (each) =>
      `${identityOf(each)}\0${fingerprint(each.value ? [each.value] : each.nodes, head.language)}`,
    identityOf,
  ]);
  return {
    ...tests,
    added: support.added,
    edited: support.pairs[2]!.map(([, declaration]) => declaration),
    removed: support.removed,
  };
}

function testEdits(
  before: Reader,
  after: Reader,
): Pick<FileEdits, "tests" | "removedTests" | "relabelled"> {
  const own = new Set(testsIn(after.source));
  const reader = (test: TestDeclaration): Reader => own.has(test) ? after : before;
  const { pairs, added, removed } = pairUp(testsIn(before.source), [...own], [
    (test) => `${identityOf(test)}\0${reader(test).text(test)}`,
    (test) => `${identityOf(test)}\0${reader(test).whole(test)}`,
    (test) => `${identityOf(test)}\0${reader(test).withoutRows(test)}`,
    (test) => `${identityOf(test)}\0${reader(test).essence(test)}`,
    (test) => reader(test).whole(test),
    (test) => JSON.stringify([test.scope, reader(test).essence(test)]),
    (test) => reader(test).essence(test),
    identityOf,
  ]);
  const [
    ,
    ,
    inRows = [],
    retyped = [],
    inOtherScope = [],
    renamed = [],
    renamedThere = [],
    edited = [],
  ] = pairs;
  const moved = [...inOtherScope, ...renamedThere];
  const tests: TestEdit[] = [
    ...added.map((test) => ({ test, how: "added" as const })),
    ...edited.map(([, test]) => ({ test, how: "edited" as const })),
    ...moved.map(([, test]) => ({ test, how: "moved" as const })),
    ...inRows.map(([was, test]) => ({
      test,
      how: "rows" as const,
      rows: rowEdit(before, was, after, test),
    })),
  ];
  return {
    tests,
    removedTests: removed,
    relabelled: [...retyped, ...renamed].map(([, test]) => test),
  };
}

function rowEdit(
  before: Reader,
  was: TestDeclaration,
  after: Reader,
  now: TestDeclaration,
): RowEdit {
  const { language } = after.source;
  const oldTables = before.scopes.tablesOf(was);
  const tables = after.scopes.tablesOf(now).map(({ rows }, position) => {
    const nodes = rows?.nodes ?? [];
    const indexes = new Map(nodes.map((node, index) => [node, index]));
    const { added } = pairUp(oldTables[position]?.rows?.nodes ?? [], nodes, [
      (row) => row.text,
      (row) => fingerprint([row], language),
    ]);
    const fresh = added.map((row) => ({
      index: indexes.get(row)!,
      strings: language.strings(row),
      values: valuesIn(row),
    }));
    return { size: nodes.length, ordered: rows?.ordered ?? false, fresh };
  });
  return { before: { file: before.source.path, definition: was.definition }, tables };
}

/** What a test does, whatever it is called and wherever it stands. */
export function essenceOf(source: Source, test: TestDeclaration): string {
  return readerOf(source).essence(test);
}

/** A file is compared several times in a run, and in both directions. */
const readerOf = onceForEach((source: Source) => new Reader(source));

/** Reads the tests of one side together with their tables, wherever in the file those are. */
class Reader {
  readonly scopes: Scopes;

  constructor(readonly source: Source) {
    this.scopes = new Scopes(source);
  }

  #nodesOf(test: TestDeclaration): Node[] {
    const tables = this.scopes.tablesOf(test).map(({ node, holder }) => holder?.value ?? node);
    const outside = tables.filter((table) => !test.nodes.some((node) => contains(node, table)));
    return [...test.nodes, ...outside];
  }

  readonly text = onceForEach((test: TestDeclaration): string => textOf(this.#nodesOf(test)));

  readonly whole = onceForEach((test: TestDeclaration): string =>
    fingerprint(this.#nodesOf(test), this.source.language)
  );

  readonly essence = onceForEach((test: TestDeclaration): string => {
    const { language } = this.source;
    return fingerprint(this.#nodesOf(test), language, language.labelsOf(test));
  });

  readonly withoutRows = onceForEach((test: TestDeclaration): string => {
    const rows = this.scopes.tablesOf(test).flatMap(({ rows }) => rows?.nodes ?? []);
    if (rows.length === 0) return this.whole(test);
    return fingerprint(this.#nodesOf(test), this.source.language, rows);
  });
}

/** Matches old items with new ones, by each likeness in turn. `pairs` has a list for each. */
function pairUp<Item>(
  removed: Item[],
  added: Item[],
  likenesses: ((item: Item) => string)[],
): { pairs: [Item, Item][][]; removed: Item[]; added: Item[] } {
  const pairs = likenesses.map((likeness) => {
    if (removed.length === 0 || added.length === 0) return [];
    const waiting = Map.groupBy(removed, likeness);
    const found = added.flatMap((item): [Item, Item][] => {
      const partner = waiting.get(likeness(item))?.shift();
      return partner === undefined ? [] : [[partner, item]];
    });
    const taken = new Set(found.flat());
    removed = removed.filter((item) => !taken.has(item));
    added = added.filter((item) => !taken.has(item));
    return found;
  });
  return { pairs, removed, added };
}

function supportIn(source: Source): SupportDeclaration[] {
  return source.declarations.filter((declaration) => declaration.kind !== "test");
}

export function identityOf(declaration: Declaration): string {
  if (declaration.kind === "test") return declaration.identity ?? declaration.definition.name;
  return JSON.stringify([declaration.kind, declaration.scope, declaration.names]);
}

function textOf(nodes: Node[]): string {
  return nodes.map((node) => node.text).join("\0");
}
