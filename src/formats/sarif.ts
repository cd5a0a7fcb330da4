// The report as SARIF 2.1.0, for code scanning: what a reviewer should look at, at its line.
import { createHash } from "node:crypto";
import { printable } from "../base/words.ts";
import type {
  HunkReport,
  MutantReport,
  OldTestReport,
  Report,
  TestReport,
} from "../model/report.ts";
import { oneLineDiff } from "./mutant_phrases.ts";
import { alertOn, isLost, oldTestsByInterest, placeAtHead } from "./old_test_phrases.ts";
import { groundsOf, needsAttention } from "./phrases.ts";
import { survivorsIn } from "./survivors.ts";

const RULES = {
  "not-caught": {
    title: "The test passes without the fix",
    help:
      "Make the test fail on the bug, or comment `redgreen: guard` if it protects behaviour that already worked.",
  },
  "no-evidence": {
    title: "The test does not show that the fix works",
    help: "Make the test run, pass with the fix every time, and fail without it.",
  },
  "unguarded-hunk": {
    title: "No test needs this part of the fix",
    help: "Add a test that fails when this hunk is reverted, or drop the hunk.",
  },
  "surviving-mutant": {
    title: "No test notices a defect here",
    help:
      "Add a test that fails on this defect, or comment `redgreen: ignore` if it would be no bug.",
  },
  "lost-test": {
    title: "The change takes away what an old test checked",
    help:
      "Mend the code or put the check back. If the loss is meant, add the commit trailer `Redgreen-Allow: TEST NAME`.",
  },
  "changed-test": {
    title: "An old test was updated, or went",
    help: "Check that the new expectation, or the removal, is meant.",
  },
};

interface Alert {
  rule: keyof typeof RULES;
  /** Whether it keeps the gate from passing. */
  blocks: boolean;
  message: string;
  file: string;
  region: { startLine: number; endLine?: number; startColumn?: number; endColumn?: number };
  /** What tells it from other alerts in its file, wherever its lines move. */
  identity: unknown;
}

export function sarifOf(report: Report): object {
  const alerts = [
    ...report.tests.filter((test) => needsAttention(test, report.gate)).map(testAlert),
    ...report.hunks.filter(({ status }) => status === "unguarded")
      .map((hunk) => hunkAlert(hunk, report)),
    ...survivorsIn(report).map((mutant) => mutantAlert(mutant, report)),
    ...oldTestsByInterest(report).map(oldTestAlert),
  ];
  const rules = Object.entries(RULES).map(([id, { title, help }]) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: `${title}. ${help}` },
    help: { text: help },
    properties: { tags: ["testing"] },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: report.tool.name, version: report.tool.version, rules } },
      invocations: [invocationOf(report)],
      columnKind: "utf16CodeUnits",
      results: alerts.map(resultOf),
    }],
  };
}

function testAlert(test: TestReport): Alert {
  const { verdict, name, blocks, file, line } = test;
  const passes = verdict === "not-caught";
  return {
    rule: passes ? "not-caught" : "no-evidence",
    blocks,
    message: passes
      ? `${name} passes without the fix.`
      : `${name} is ${verdict}: ${groundsOf(test)}`,
    file,
    region: { startLine: line },
    identity: name,
  };
}

function oldTestAlert(test: OldTestReport): Alert {
  const { file, line } = placeAtHead(test);
  return {
    rule: isLost(test) ? "lost-test" : "changed-test",
    blocks: test.blocks,
    message: `${test.status}: ${alertOn(test).replaceAll("\n", " ")}`,
    file,
    region: { startLine: line },
    identity: [test.file, test.name],
  };
}

function hunkAlert({ file, line, endLine }: HunkReport, { diff }: Report): Alert {
  const lines = diff?.find((hunk) => hunk.file === file && hunk.line === line);
  return {
    rule: "unguarded-hunk",
    blocks: false,
    message: "Reverting this hunk alone breaks no test.",
    file,
    region: { startLine: line, endLine },
    identity: lines ? [lines.removed, lines.added] : line,
  };
}

function mutantAlert(mutant: MutantReport, report: Report): Alert {
  const { id, file, line, column, endLine, endColumn, status, operator } = mutant;
  const { original, replacement } = oneLineDiff(mutant, report);
  const defect = replacement ? `${original} becomes ${replacement}` : `${original} is dropped`;
  const cause = status === "survived"
    ? "No test fails"
    : "No test reaches this code, so none fails";
  return {
    rule: "surviving-mutant",
    blocks: report.mutation?.threshold === "survivors",
    message: `${cause} when ${defect} (${operator}).`,
    file,
    region: { startLine: line, startColumn: column, endLine, endColumn },
    identity: id,
  };
}

function resultOf({ rule, blocks, message, file, region, identity }: Alert): object {
  // A whole command that stands in for the tests may have no file, but an alert needs a place.
  const uri = file.split("/").map((part) => encodeURIComponent(part.toWellFormed())).join("/") ||
    ".";
  const fingerprint = createHash("sha256").update(JSON.stringify([file, identity])).digest("hex");
  return {
    ruleId: rule,
    ruleIndex: Object.keys(RULES).indexOf(rule),
    level: blocks ? "error" : rule === "changed-test" ? "note" : "warning",
    message: plainText(message),
    locations: [{
      physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region },
    }],
    partialFingerprints: { "redgreen/v1": fingerprint },
  };
}

/** An empty list of results must not read as a clean bill where nothing could be checked. */
function invocationOf({ error, mutation, warnings }: Report): object {
  const failure = error?.message ?? mutation?.baselineFailure ?? null;
  return {
    executionSuccessful: failure === null,
    toolExecutionNotifications: [
      ...failure === null ? [] : [{ level: "error", message: plainText(failure) }],
      ...warnings.map((warning) => ({ level: "warning", message: plainText(warning) })),
    ],
  };
}

/** In a SARIF message, `{0}` is a placeholder and `[a](b)` is a link. */
function plainText(message: string): { text: string } {
  const text = printable(message).replace(/[{}]/g, "$&$&");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}
