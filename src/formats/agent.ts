// What to tell a coding agent whose tests prove nothing, or whose change silences one.
import { printable, shorten } from "../base/words.ts";
import type { Report, TestReport } from "../model/report.ts";
import { groundsOfOld, notesOnOld, oldTestsByInterest } from "./old_test_phrases.ts";

const MOST_LINES = 6;

/** Undefined where it may stop. */
export function objectionTo(report: Report): string | undefined {
  const lost = oldTestsByInterest(report).filter(({ blocks }) => blocks);
  const isLoosened = (test: TestReport): boolean =>
    lost.some(({ successor }) => successor?.file === test.file && successor.name === test.name);
  const useless = report.tests.filter((test) =>
    test.blocks && test.verdict === "not-caught" && !isLoosened(test)
  );
  const findings = [
    ...lost.map((test) =>
      `- ${test.file}: "${test.name}" (${notesOnOld(test).join("; ")}) is ${test.status}, ${
        groundsOfOld(test)
      }`
    ),
    ...useless.map(({ file, line, name, reason }) => `- ${file}:${line}: "${name}" ${reason}`),
  ];
  if (findings.length === 0) return undefined;
  const more = findings.length - MOST_LINES;
  return [
    "redgreen ran your tests with your change and without it:",
    ...findings.slice(0, MOST_LINES).map((line) => printable(shorten(line, 400))),
    more > 0 && `- and ${more} more: run redgreen --require useful --old-tests block`,
    lost.length > 0 &&
    "Restore each old test and mend the code so that it passes. If the new behaviour is meant, " +
      "make the test expect exactly that. Do not skip, delete or loosen it.",
    useless.length > 0 &&
    "Rewrite each test that passes without the change so that it fails on the old code, or remove it. " +
      "If you changed no behaviour, say so and stop.",
  ].filter(Boolean).join("\n");
}
