// Says how a test failed, from the error that it threw.
import { stripAnsiCode } from "@std/fmt/colors";
import type { Failure } from "../../model/results.ts";
import type { ThrownError } from "./events.ts";

/** Snapshots, `rejects`, assertion counts and old matchers throw a plain `Error`. */
const ASSERTION =
  /^(expect\(|expect\.(assertions|hasAssertions)|Snapshot .* mismatched|promise (resolved|rejected) |expected (any )?number of assertion|toThrowErrorMatching)/s;

/** So does supertest, for a status, a header or a body. */
const HTTP_ASSERTION =
  /^expected (\d{3} ".*", got \d{3} "|".+" (header field|of "|matching )|body )/;

/** And Testing Library, for a query. Its React Native edition gives the error no name. */
const QUERY_ERROR = "TestingLibraryElementError";
const FAILED_QUERY = /^(Unable to find an element|Found multiple elements) with /;
const TIMEOUT =
  /^(thrown: ")?(Exceeded timeout of|(Test|Hook) timed out|(: )?Timeout - Async callback|Timeout of \d+ms exceeded|Promise resolution is still pending|Timeout - Async function|Test timeout (of \d+ms )?exceeded)/i;

/** Deno and vitest throw where the process would have ended, and Playwright outlives its worker. */
const EXIT =
  /^(process\.exit (unexpectedly )?called with|Test case attempted to exit|worker process exited unexpectedly)/;

export function failureOf(error: ThrownError): Failure {
  const text = stripAnsiCode(error.message).trim();
  const isAssertion = error.assertion || /Assert/.test(error.name) || ASSERTION.test(text) ||
    HTTP_ASSERTION.test(text) || error.name === QUERY_ERROR || FAILED_QUERY.test(text);
  if (isAssertion) return { kind: "assertion", message: withValues(text) };
  const kind = TIMEOUT.test(text) ? "timeout" : EXIT.test(text) ? "crash" : "exception";
  return { kind, message: summaryOf(error) };
}

export function summaryOf({ name, message }: ThrownError): string {
  const text = stripAnsiCode(message).trim();
  return name === "" || text.startsWith(name) ? text : `${name}: ${text}`;
}

/** The report shows one line, and the first often names only the matcher. */
function withValues(message: string): string {
  const [first = "", ...rest] = message.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
  if (!/^expect\(|^Values are not|:$/.test(first)) return message;
  const isLegend = (line: string): boolean =>
    /^(\[Diff\]|[-+] (Expected|Received|actual)\b)/.test(line);
  const details = rest.filter((line) => line !== "" && !isLegend(line));
  const telling = details.filter((line) => /^([-+] |(Expected|Received)\b.*: .)/.test(line));
  const shown = (telling.length > 0 ? telling : details).slice(0, 2).join(", ");
  const heading = first.replace(/ \/\/ .*|[:.]$/, "");
  return [shown ? `${heading}: ${shown}` : heading, ...rest].join("\n");
}

/** An error that a runner has already turned into text. */
export function errorFromText(text: string): ThrownError {
  const plain = stripAnsiCode(text).trim();
  const start = plain.search(/^\s+at /m);
  const [head, stack] = start === -1 ? [plain, ""] : [plain.slice(0, start), plain.slice(start)];
  const [, name = "", message = head] = /^(\w*Error)(?: \[\w+\])?: (.*)$/s.exec(head) ?? [];
  return { name, message, stack };
}
