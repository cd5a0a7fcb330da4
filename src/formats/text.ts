// The report for a terminal.
import { bold, cyan, dim, green, red, yellow } from "@std/fmt/colors";
import { count, printable, shorten } from "../base/words.ts";
import type { CaseReport, Report, TestReport, Verdict } from "../model/report.ts";
import {
  effectOf,
  hintOn,
  hunksByInterest,
  linesOf,
  oneLineDiff,
  tallyOf,
} from "./mutant_phrases.ts";
import { groundsOfOld, isLost, notesOnOld, oldTestsByInterest } from "./old_test_phrases.ts";
import {
  casesToList,
  commitsOf,
  environmentOf,
  groundsOf,
  notesOn,
  OUTCOME_WORDS,
  splitByInterest,
} from "./phrases.ts";
import { survivorsByInterest } from "./survivors.ts";

export interface Terminal {
  /** A repository path as the terminal can open it, from the current folder. */
  locate(path: string): string;
}

const STYLES: Record<Verdict, { mark: string; paint: (text: string) => string }> = {
  "caught": { mark: "✓", paint: green },
  "needs-build": { mark: "◆", paint: cyan },
  "not-caught": { mark: "✗", paint: yellow },
  "fails-with-fix": { mark: "✗", paint: red },
  "unstable": { mark: "~", paint: red },
  "did-not-run": { mark: "?", paint: yellow },
};

const MOST_CASES = 6;

export function renderText(report: Report, terminal: Terminal): string {
  const paint = { pass: green, fail: red, error: red }[report.outcome as string] ?? yellow;
  const { change, environment, warnings, workspaces = {} } = report;
  const sections = [
    [
      `${bold(paint(OUTCOME_WORDS[report.outcome]))}  ${printable(report.summary)}`,
      ...change ? [dim(printable(`Judged ${change.description} (${commitsOf(change)})`))] : [],
    ],
    mutantLines(report, terminal),
    testLines(report.tests, terminal),
    oldTestLines(report, terminal),
    hunkLines(report, terminal),
    warnings.map((warning) => `${yellow("Note:")} ${printable(warning)}`),
    Object.entries(workspaces).map(([name, path]) => `Workspace ${name}: ${printable(path)}`),
    [
      ...Object.keys(environment.tools).length > 1
        ? [dim(printable(`Ran on ${environmentOf(environment)}`))]
        : [],
      `${bold("Next:")} ${printable(report.advice)}`,
    ],
  ];
  return `${
    sections.filter(({ length }) => length).map((lines) => lines.join("\n")).join("\n\n")
  }\n`;
}

function testLines(tests: TestReport[], terminal: Terminal): string[] {
  const { listed, rest } = splitByInterest(tests);
  const placeOf = ({ file, line }: TestReport): string =>
    printable(`${terminal.locate(file)}:${line}`);
  const verdictWidth = widest(listed.map(({ verdict }) => verdict));
  const placeWidth = Math.min(widest(listed.map(placeOf)), 48);
  const indent = " ".repeat(verdictWidth + 6);
  const lines = listed.flatMap((test) => {
    const { mark, paint } = STYLES[test.verdict];
    const label = (test.blocks ? red : paint)(`${mark} ${test.verdict.padEnd(verdictWidth)}`);
    const notes = notesOn(test).map((note) => dim(`  (${note})`)).join("");
    const name = bold(printable(test.name));
    const details = detailLines(test).map((line) => `${indent}${line}`);
    return [`  ${label}  ${placeOf(test).padEnd(placeWidth)}  ${name}${notes}`, ...details];
  });
  return rest ? [...lines, dim(`  ${rest}`)] : lines;
}

function detailLines(test: TestReport): string[] {
  const cases = casesToList(test);
  const own = dim(printable(groundsOf(test)));
  if (cases.length === 0) return [own];
  const more = cases.length - MOST_CASES;
  return [
    ...test.verdict === "not-caught" ? [own] : [],
    ...cases.slice(0, MOST_CASES).map((each) => caseLine(each, test)),
    ...more > 0 ? [dim(`… and ${more} more (--format json lists all)`)] : [],
  ];
}

function caseLine(each: CaseReport, test: TestReport): string {
  const { mark, paint } = STYLES[each.verdict];
  const own = each.name.startsWith(test.name) ? each.name.slice(test.name.length) : each.name;
  const name = shorten(own.replace(/^(\/|::| › | )/, "") || each.name, 100);
  const isSaid = each.verdict === "not-caught" && test.verdict === "not-caught";
  const grounds = isSaid ? "" : dim(`  ${printable(shorten(groundsOf(each), 200))}`);
  return `${paint(mark)} ${printable(name)}${grounds}`;
}

const MOST_OLD_TESTS = 20;

function oldTestLines(report: Report, terminal: Terminal): string[] {
  const all = oldTestsByInterest(report);
  const shown = all.slice(0, Math.max(MOST_OLD_TESTS, all.filter(({ blocks }) => blocks).length));
  const width = widest(shown.map(({ status }) => status));
  const lines = shown.flatMap((test) => {
    const { status, file, line, name, expectation } = test;
    const label = (test.blocks ? red : isLost(test) ? yellow : cyan)(
      `${isLost(test) ? "✗" : "•"} ${status.padEnd(width)}`,
    );
    const place = printable(`${terminal.locate(file)}:${line}`);
    const details = [
      dim(printable(groundsOfOld(test))),
      ...expectation?.before.map((text) => red(`- ${printable(text)}`)) ?? [],
      ...expectation?.after.map((text) => green(`+ ${printable(text)}`)) ?? [],
    ];
    return [
      `  ${label}  ${place}  ${bold(printable(name))}${
        dim(`  (${printable(notesOnOld(test).join("; "))})`)
      }`,
      ...details.map((detail) => `${" ".repeat(width + 6)}${detail}`),
    ];
  });
  const more = all.length - shown.length;
  return all.length === 0 ? [] : [
    bold("The base's tests"),
    ...lines,
    ...more > 0 ? [dim(`  … and ${more} more (--format json lists all)`)] : [],
  ];
}

function mutantLines(report: Report, terminal: Terminal): string[] {
  if (!report.mutation?.mutants.length) return [];
  const { leading: survivors, rest } = survivorsByInterest(report);
  const places = survivors.map(({ file, line }) => printable(`${terminal.locate(file)}:${line}`));
  const statusWidth = widest(survivors.map(({ status }) => status));
  const lines = survivors.flatMap((mutant, index) => {
    const { before, original, replacement, after } = oneLineDiff(mutant, report);
    const change = `«${red(printable(original))} → ${green(printable(replacement) || "nothing")}»`;
    const label = yellow(`✗ ${mutant.status.padEnd(statusWidth)}`);
    const place = places[index]!.padEnd(widest(places));
    const hint = hintOn(mutant);
    return [
      `  ${label}  ${place}  ${printable(before)}${change}${printable(after)}`,
      ...hint ? [dim(`${" ".repeat(statusWidth + 6)}${printable(hint)}`)] : [],
    ];
  });
  const more = `  … and ${count(rest.length, "more survivor")} (--format md or json lists them)`;
  return [...lines, ...rest.length > 0 ? [dim(more)] : [], dim(`  ${tallyOf(report.mutation)}`)];
}

function hunkLines(report: Report, terminal: Terminal): string[] {
  const marks = { guarded: green("✓"), unguarded: yellow("✗"), entangled: cyan("◆") };
  return hunksByInterest(report).map((hunk) => {
    const place = `${terminal.locate(hunk.file)}:${linesOf(hunk)}`;
    const sentence = printable(`reverting ${place} alone ${effectOf(hunk, (name) => name)}`);
    return `  ${marks[hunk.status]} ${hunk.status === "unguarded" ? sentence : dim(sentence)}`;
  });
}

function widest(texts: string[]): number {
  return texts.reduce((most, { length }) => Math.max(most, length), 0);
}
