// The lines in which an old test, its snapshot or its helper differs from what replaces it.
import { count, shorten } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { essenceOf } from "../change/edited_declarations.ts";
import { Scopes } from "../change/scopes.ts";
import { diffTexts } from "../git/diff.ts";
import type { ObservedOldTest } from "../model/old_tests.ts";
import type { OldTestReport } from "../model/report.ts";
import type { Snapshots, Source, TestDeclaration, TestDefinition } from "../syntax/language.ts";
import type { OldTest } from "./standings.ts";
import type { Successor } from "./successors.ts";

type Expectation = NonNullable<OldTestReport["expectation"]>;

const MOST_LINES = 20;
const LONGEST_LINE = 300;

/** What differs about a test that is still there, and how. */
export async function alterationOf(
  change: Change,
  old: OldTest,
  now: Successor | undefined,
  showsLines: boolean,
): Promise<Pick<ObservedOldTest, "altered" | "expectation">> {
  const { source, test, reason } = old;
  const cause = change.files.find(({ path }) => path === reason?.cause);
  const isEdited = source && test && now &&
    essenceOf(source, test) !== essenceOf(now.source, now.test);
  if (isEdited) {
    const [before, after] = [textOf(source, test), textOf(now.source, now.test)];
    return {
      altered: "edited",
      expectation: showsLines
        ? await differenceOf(change, now.source.path, before, after)
        : undefined,
    };
  }
  const path = cause?.path ?? old.path;
  const texts = await Promise.all([
    change.base.text(cause?.basePath ?? old.seen.file),
    change.head.text(path),
  ]);
  const snapshots = source?.language.snapshots;
  const isSnapshot = test && snapshots?.testFileOf(path, change.head) !== undefined;
  const [before = "", after = ""] = isSnapshot
    ? await Promise.all(texts.map((text) => entriesOf(snapshots!, text, test.definition)))
    : texts;
  const altered = isSnapshot || /\.(snap|golden)$/.test(path)
    ? "snapshot"
    : cause
    ? "helper"
    : "edited";
  return {
    altered,
    expectation: showsLines ? await differenceOf(change, path, before, after) : undefined,
  };
}

/** With its tables, which may lie outside it. */
function textOf(source: Source, test: TestDeclaration): string {
  const lines = source.text.split("\n").slice(
    test.definition.firstLine - 1,
    test.definition.lastLine,
  );
  const tables = new Scopes(source).tablesOf(test).flatMap(({ holder }) =>
    holder?.value?.text ?? []
  );
  return [...tables, ...lines].join("\n");
}

async function entriesOf(
  snapshots: Snapshots,
  text: string | undefined,
  test: TestDefinition,
): Promise<string> {
  const entries = [...await snapshots.entries(text ?? "")];
  return entries.filter(([key]) => snapshots.belongsTo(key, test)).map(([, content]) => content)
    .join("\n");
}

async function differenceOf(
  { store }: Change,
  file: string,
  before: string,
  after: string,
): Promise<Expectation | undefined> {
  if (before === after || `${before}${after}`.includes("\0")) return undefined;
  const diffs = await diffTexts(store, `${before}\n`, `${after}\n`);
  const linesOf = (text: string, side: "base" | "head"): string[] => {
    const all = text.split(/\r?\n/);
    const lines = diffs.flatMap(({ [side]: { start, end } }) => all.slice(start, end));
    const more = lines.length > MOST_LINES
      ? [`… ${count(lines.length - MOST_LINES, "more line")}`]
      : [];
    return [...lines.slice(0, MOST_LINES).map((line) => shorten(line, LONGEST_LINE)), ...more];
  };
  return { file, before: linesOf(before, "base"), after: linesOf(after, "head") };
}
