// A formatter, a linter or a search of the source can fail on a variant whatever its code does.
// Such a failure notices nothing. Controls that change only the text show which ones these are.
import { wholeText } from "../../base/text_edit.ts";
import { firstLine, someOf } from "../../base/words.ts";
import type { LineRange } from "../../git/diff.ts";
import type { CaseResult } from "../../model/results.ts";
import type { Source } from "../../syntax/language.ts";
import { nameOf } from "../cases.ts";
import type { Reaction } from "../reaction.ts";
import type { Tester } from "../tester.ts";
import type { TesterPool } from "../tester_pool.ts";
import type { Variant } from "../variant.ts";
import { type ChangedCode, codeAt, inGuiseOf, mayRead, untidied } from "./source_texts.ts";

/** A variant that edits one file, and what the tests made of it. */
export interface Trial {
  variant: Variant;
  path: string;
  /** The head's lines that it alters. */
  lines: LineRange;
  /** The file as the variant has it. Undefined where that is more than an edit. */
  text?(): string;
  reaction: Reaction;
}

interface Suspect {
  trial: Trial;
  source: Source;
}

const COMMAND_READS_TEXT = "the command also fails when only the code's layout changes";

/** Replaces each reaction that a reader of text had a part in. Returns warnings. */
export async function discountTextReaders(
  change: ChangedCode,
  pool: TesterPool,
  trials: Trial[],
): Promise<string[]> {
  const suspects: Suspect[] = [];
  for (const trial of trials) {
    const source = await codeAt(change, trial.path);
    if (source && await isSuspect(change, trial.reaction, source)) suspects.push({ trial, source });
  }
  const readers = await readersAmongKillers(pool.lead, suspects);
  if (readers.length > 0 && pool.lead.isIndivisible) {
    for (const { trial } of suspects) {
      trial.reaction = { kind: "unbuildable", failed: [], reason: COMMAND_READS_TEXT };
    }
    return [
      `Some failures say nothing of the tests, as ${COMMAND_READS_TEXT}. ` +
      "Leave any formatter or linter out of --cmd.",
    ];
  }
  const excused = new Set<string>();
  await pool.tryEach(
    suspects,
    (tester, suspect) => judgeAgain(change, tester, suspect, readers, excused),
    ({ trial }, reaction) => trial.reaction = reaction,
  );
  const names = someOf([...excused].toSorted());
  const warning = `Failures that come from reading the code's text do not count: ${names}.`;
  return excused.size > 0 ? [warning] : [];
}

/** What the warm path has seen spares most projects the control. */
async function isSuspect(
  change: ChangedCode,
  reaction: Reaction,
  source: Source,
): Promise<boolean> {
  const { kind, failed, isBlindToText, hasRunTheLine } = reaction;
  // A crash is no reader's complaint.
  const hasComplaint = failed.some(({ status }) => status === "failed");
  if (kind !== "failed" || !hasComplaint || isBlindToText) return false;
  return !hasRunTheLine || (await showingSigns(change, failed, source)).length > 0;
}

/** All tests that fail on an untidy head, or none if no killer does. That usually takes one run. */
async function readersAmongKillers(tester: Tester, suspects: Suspect[]): Promise<CaseResult[]> {
  if (suspects.length === 0) return [];
  const killers = suspects.flatMap(({ trial }) => trial.reaction.failed);
  const bySource = [...Map.groupBy(suspects, ({ source }) => source)];
  // A strict compiler can refuse the dead code.
  for (const withDeadCode of [true, false]) {
    const edits = bySource.map(([source, own]) =>
      untidied(source, own.map(({ trial }) => trial.lines), withDeadCode)
    );
    const control: Variant = { name: "untidy", edits };
    const quick = await tester.run(control, "run", { only: killers });
    if (quick.kind === "passed") return [];
    if (quick.kind === "unbuildable") continue;
    // Picked out, tests can fail for want of the others.
    const { failed } = tester.isIndivisible ? quick : await tester.run(control, "run");
    return failed.filter(({ status }) => status === "failed");
  }
  return [];
}

/** Undefined where the first reaction stands. Adds the names of tests that it leaves out. */
async function judgeAgain(
  change: ChangedCode,
  tester: Tester,
  suspect: Suspect,
  readers: CaseResult[],
  excused: Set<string>,
): Promise<Reaction | undefined> {
  const ignored = new Set(readers.map(nameOf));
  let { reaction } = suspect.trial;
  while (reaction.kind === "failed") {
    const others = reaction.failed.filter((result) => !ignored.has(nameOf(result)));
    for (const result of await searchersAmong(change, tester, suspect, others)) {
      ignored.add(nameOf(result));
    }
    const dismissed = reaction.failed.filter((result) => ignored.has(nameOf(result)));
    if (!dismissed.some(({ status }) => status === "failed")) break;
    for (const { test } of dismissed) excused.add(test);
    const failed = reaction.failed.filter((result) => !dismissed.includes(result));
    if (failed[0]?.failure) {
      return { ...reaction, failed, reason: firstLine(failed[0].failure.message) };
    }
    reaction = await tester.run(suspect.trial.variant, "run", { ignored });
  }
  return reaction === suspect.trial.reaction ? undefined : reaction;
}

/** The killers that pass once the head's text is back as comments. Spacing does not fool them. */
async function searchersAmong(
  change: ChangedCode,
  tester: Tester,
  { trial: { path, text }, source }: Suspect,
  killers: CaseResult[],
): Promise<CaseResult[]> {
  const doubted = await showingSigns(change, killers, source);
  if (doubted.length === 0) return [];
  const edit = wholeText(path, await inGuiseOf(change.store, source, text?.()));
  const passed = await tester.passingOn({ name: "disguised", edits: [edit] }, doubted);
  return doubted.filter((killer) => passed.has(nameOf(killer)));
}

async function showingSigns(
  change: ChangedCode,
  cases: CaseResult[],
  source: Source,
): Promise<CaseResult[]> {
  const files = new Set<string>();
  for (const file of new Set(cases.map(({ file }) => file))) {
    if (await mayRead(change, file, source)) files.add(file);
  }
  return cases.filter(({ file }) => files.has(file));
}
