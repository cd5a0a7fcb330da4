// What the elements inside a `<testcase>` say of how it ended. Every tool words that its own way.
import { stripAnsiCode } from "@std/fmt/colors";
import type { FailureKind } from "../../model/report.ts";
import type { CaseResult, Failure } from "../../model/results.ts";
import type { XmlCase, XmlNote } from "./xml.ts";

export type Outcome = Pick<CaseResult, "status" | "failure">;

/** Several tries are one test that the tool ran again, or whose teardown it reports apart. */
export function outcomeOf(tries: XmlCase[]): Outcome {
  const outcomes = tries.map(outcomeOfOne);
  const failed = outcomes.find(({ failure, status }) => failure && /failed|flaky/.test(status));
  const passed = outcomes.some(({ status }) => status === "passed");
  return failed && passed ? { ...failed, status: "flaky" } : failed ?? outcomes[0]!;
}

function outcomeOfOne({ notes, status, name }: XmlCase): Outcome {
  const find = (pattern: RegExp): XmlNote | undefined => notes.find(({ tag }) => pattern.test(tag));
  const [skip, fault, retried] = [/^skipped/, /^(failure|error|rerun)/, /^flaky/].map(find);
  // node:test gives a failing `todo` both elements.
  if (skip && (!fault || skip.type === "todo")) {
    const isExpected = skip.type === "pytest.xfail";
    return { status: isExpected ? "xfailed" : "skipped", failure: failureOf(skip, name) };
  }
  if (fault && /^\[XPASS\(strict\)\]|^(Failed: )?Unexpected success/.test(fault.message)) {
    return { status: "xpassed" };
  }
  if (fault) return { status: "failed", failure: failureOf(fault, name) };
  if (retried) return { status: "flaky", failure: failureOf(retried, name) };
  if (/^(notrun|skipped|disabled|ignored)$/i.test(status ?? "")) return { status: "skipped" };
  return { status: /^(fail|error)/i.test(status ?? "") ? "failed" : "passed" };
}

function failureOf(note: XmlNote, test: string): Failure {
  const said = stripAnsiCode(`${note.message}\n${note.text}`);
  // PHPUnit starts with the test's name, and Go and Rust with lines that frame the message.
  const lines = said.split("\n").map((line) => line.trim()).filter((line) =>
    !/^(|Failed|=== .*|--- .*|thread '.* panicked at \S+)$/.test(line) &&
    !line.includes(`::${test}`)
  );
  const message = lines.find((line) => line.startsWith("panic: ")) ?? lines[0] ?? note.type;
  const missingName = MISSING_NAME.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  return { kind: kindOf(note, message, said), message: message.replace(/\s+/g, " "), missingName };
}

const ASSERTION = /assert|expectation|ComparisonFail|MultipleFail|Xunit\.Sdk|verification/i;

/** Most tools write `<failure>` for an exception too, so what was thrown has to decide. */
function kindOf({ tag, type }: XmlNote, message: string, said: string): FailureKind {
  if (/^test timeout|TestTimedOut|testTimeoutFailure/.test(type)) return "timeout";
  if (/^test abort/.test(type)) return "crash";
  if (/^(\w*Error: )?(expect[.(]|Snapshot )/.test(message)) return "assertion";
  const thrown = /^[\w.:\\$]*(Error|Exception|Fail\w+|[.:\\][A-Z][\w$]*)$/.exec(type)?.[0] ??
    /^([\w.]*(?:Error|Exception))(?: \[\w+\])?(?: ?:|$)/.exec(message)?.[1];
  if (thrown) return ASSERTION.test(thrown) ? "assertion" : "exception";
  if (/ panicked at /.test(said)) return /^assertion/.test(message) ? "assertion" : "exception";
  return /error/i.test(tag) || message.startsWith("panic: ") ? "exception" : "assertion";
}

/** How Python, JavaScript, Ruby and PHP say that a name does not exist. */
const MISSING_NAME = [
  /(?:has no attribute|does not have the attribute|cannot import name|keyword argument) '(\w+)'/,
  /No module named '(?:\w+\.)*(\w+)'/,
  /([\w$]+)\)? is not a (?:function|constructor)/,
  /undefined method [`'](\w+)/,
  /uninitialized constant (?:\w+::)*(\w+)/,
  /Call to undefined (?:function|method) (?:\w+(?:\\|::))*(\w+)\(/,
  /Class "(?:\w+\\)*(\w+)" not found/,
];
