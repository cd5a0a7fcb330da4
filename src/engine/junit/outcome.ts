// What the elements inside a `<testcase>` say of how it ended. Every tool words that its own way.
import { stripAnsiCode } from "@std/fmt/colors";
import type { FailureKind } from "../../model/report.ts";
import type { CaseResult, Failure } from "../../model/results.ts";
import type { JunitStyles } from "./style.ts";
import type { XmlCase, XmlNote } from "./xml.ts";

export type Outcome = Pick<CaseResult, "status" | "failure">;

/** Several tries are one test that the tool ran again, or whose teardown it reports apart. */
export function outcomeOf(tries: XmlCase[], styles: JunitStyles): Outcome {
  const outcomes = tries.map((each) => outcomeOfOne(each, styles));
  const failed = outcomes.find(({ failure, status }) => failure && /failed|flaky/.test(status));
  const passed = outcomes.some(({ status }) => status === "passed");
  return failed && passed ? { ...failed, status: "flaky" } : failed ?? outcomes[0]!;
}

function outcomeOfOne({ notes, status, name }: XmlCase, styles: JunitStyles): Outcome {
  const find = (pattern: RegExp): XmlNote | undefined => notes.find(({ tag }) => pattern.test(tag));
  const [skip, fault, retried] = [/^skipped/, /^(failure|error|rerun)/, /^flaky/].map(find);
  if (skip && (!fault || styles.shows("excusedFailure", skip.type))) {
    const isExpected = styles.shows("expectedFailure", skip.type);
    return { status: isExpected ? "xfailed" : "skipped", failure: failureOf(skip, name, styles) };
  }
  if (fault && styles.shows("unexpectedPass", fault.message)) {
    return { status: "xpassed" };
  }
  if (fault) return { status: "failed", failure: failureOf(fault, name, styles) };
  if (retried) return { status: "flaky", failure: failureOf(retried, name, styles) };
  if (/^(notrun|skipped|disabled|ignored)$/i.test(status ?? "")) return { status: "skipped" };
  return { status: /^(fail|error)/i.test(status ?? "") ? "failed" : "passed" };
}

function failureOf(note: XmlNote, test: string, styles: JunitStyles): Failure {
  const said = stripAnsiCode(`${note.message}\n${note.text}`);
  // Some tools start with the test's name.
  const lines = said.split("\n").map((line) => line.trim()).filter((line) =>
    line !== "" && !styles.shows("framingLine", line) && !line.includes(`::${test}`)
  );
  const message = lines.find((line) => styles.shows("exceptionLine", line)) ?? lines[0] ??
    note.type;
  const missingName = styles.wordings.flatMap((wording) => wording.missingName ?? [])
    .map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  return {
    kind: kindOf(note, message, said, styles),
    message: message.replace(/\s+/g, " "),
    missingName,
  };
}

/** Most tools write `<failure>` for an exception too, so what was thrown has to decide. */
function kindOf(
  { tag, type }: XmlNote,
  message: string,
  said: string,
  styles: JunitStyles,
): FailureKind {
  if (styles.shows("timeoutType", type)) return "timeout";
  if (styles.shows("crashType", type)) return "crash";
  if (styles.shows("assertionMessage", message)) return "assertion";
  const thrown = /^[\w.:\\$]*(Error|Exception|Fail\w+|[.:\\][A-Z][\w$]*)$/.exec(type)?.[0] ??
    /^([\w.]*(?:Error|Exception))(?: \[\w+\])?(?: ?:|$)/.exec(message)?.[1];
  if (thrown) {
    const isAssertion = /assert|expectation|verification/i.test(thrown) ||
      styles.shows("assertionType", thrown);
    return isAssertion ? "assertion" : "exception";
  }
  return styles.wordings.map((wording) => wording.kindOf?.(message, said)).find(Boolean) ??
    (/error/i.test(tag) || styles.shows("exceptionLine", message) ? "exception" : "assertion");
}
