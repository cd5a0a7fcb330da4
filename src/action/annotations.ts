// The lines of a change that a reviewer should look at.
import { count } from "../base/words.ts";
import { hintOn, oneLineDiff } from "../formats/mutant_phrases.ts";
import { alertOn, isLost, oldTestsByInterest, placeAtHead } from "../formats/old_test_phrases.ts";
import { needsAttention } from "../formats/phrases.ts";
import { survivorsByInterest } from "../formats/survivors.ts";
import type { OldTestReport, Report } from "../model/report.ts";
import type { Annotation } from "./github.ts";

/** GitHub shows this many of a step's warnings, and drops the rest without a word. */
const MOST_WARNINGS = 10;

export function annotationsFor(report: Report): Annotation[] {
  const all = [
    ...oldTests(report, isLost),
    ...weakTests(report),
    ...oldTests(report, isUpdated),
    ...survivors(report),
    ...unguardedHunks(report),
  ];
  const more = Math.max(0, all.length - MOST_WARNINGS) + survivorsByInterest(report).rest.length;
  if (more === 0) return all;
  const message = `The report has ${count(more, "more finding")}.`;
  return [...all.slice(0, MOST_WARNINGS), { level: "notice", message }];
}

function warning(
  { file, line }: { file: string; line: number },
  word: string,
  message: string,
): Annotation {
  return { level: "warning", file, line, title: `redgreen: ${word}`, message };
}

function weakTests({ tests, gate }: Report): Annotation[] {
  return tests.filter((test) => needsAttention(test, gate))
    .toSorted((a, b) => Number(b.blocks) - Number(a.blocks))
    .map((test) => warning(test, test.verdict, `${test.name}: ${test.reason}`));
}

function oldTests(report: Report, isWanted: (test: OldTestReport) => boolean): Annotation[] {
  return oldTestsByInterest(report).filter(isWanted).map((test) =>
    warning(placeAtHead(test), test.status, alertOn(test))
  );
}

function isUpdated({ status, blocks }: OldTestReport): boolean {
  return status === "updated" && !blocks;
}

function survivors(report: Report): Annotation[] {
  return survivorsByInterest(report).leading.map((mutant) => {
    const { before, original, replacement, after } = oneLineDiff(mutant, report);
    const lines = [
      `No test ${mutant.status === "survived" ? "notices" : "reaches"} this defect:`,
      `- ${before}${original}${after}`,
      `+ ${before}${replacement}${after}`,
      hintOn(mutant),
    ];
    return warning(mutant, mutant.status, lines.filter(Boolean).join("\n"));
  });
}

function unguardedHunks({ hunks }: Report): Annotation[] {
  return hunks.filter(({ status }) => status === "unguarded").map((hunk) => ({
    ...warning(hunk, hunk.status, "Reverting this hunk alone breaks no test."),
    endLine: hunk.endLine,
  }));
}
