// Says how an example failed, from what it raised.
import { pathWithin } from "../../base/paths.ts";
import type { Job } from "../../engine/runner.ts";
import type { Failure, Position } from "../../model/results.ts";
import { kinds } from "./conventions.ts";

export interface Raised {
  type: string;
  message: string;
  backtrace: string[];
}

/** `nil` lacks nearly every method, and is what a bug returns. */
export const MISSING_NAMES: RegExp[] = [
  /(?:undefined (?:local variable or )?method|(?:private|protected) method) [`'](\w+[?!]?)=?' (?:called )?for (?!nil)/,
  /uninitialized constant (?:\w+::)*(\w+)/,
  /cannot load such file -- (?:.*\/)?(\w+)/,
  // A verifying double, a predicate matcher and `have_attributes`.
  /does not implement(?: the \w+ method)?: (\w+[?!]?)/,
  /^expected (?!nil).* to respond to (?:`(\w+\?)`|:(\w+) with)/,
];

export function failureOf(job: Job, raised: Raised, testText: string): Failure {
  const { type, message } = raised;
  const isAssertion = /^RSpec::(Expectations|Mocks)::|Assert/.test(type);
  const text = message.trim().replace(/\s*\n\s*/g, " ");
  const failure: Failure = isAssertion
    ? { kind: "assertion", message: text }
    : { kind: "exception", message: `${type}: ${text}` };
  if (job.workspace.isHead) return failure;
  const frames = framesOf(job, raised);
  const isInTest = (depth: number): boolean => kinds.isTestPath(frames[depth]?.file ?? "");
  // Too many arguments are raised in the method that is called. They are for a parameter that it lacks.
  const caller = frames.findIndex(({ file }) => file !== frames[0]!.file);
  const isOwnCall = caller > 0 && isInTest(caller) &&
    frames.slice(0, caller).every(({ line }) => line === frames[0]!.line);
  const [, given, most] = /\(given (\d+), expected (?:\d+\.\.)?(\d+)[);]/.exec(text) ?? [];
  if (Number(given) > Number(most) && isOwnCall) return { ...failure, kind: "build" };
  const name = MISSING_NAMES.flatMap((pattern) => pattern.exec(text)?.slice(1) ?? []).find(Boolean);
  const keywords = /(?:unknown keywords?|Invalid keyword arguments provided): ([:\w, ]+)/.exec(text)
    ?.[1];
  return {
    ...failure,
    // The code under test may miss a name too, and that is a bug like any other.
    missingName: name && (isInTest(0) || testText.includes(name)) ? name : undefined,
    refusedNames: keywords?.match(/\w+/g) ?? undefined,
  };
}

/** Those in the project's own files, innermost first. */
export function framesOf({ workspace: { root }, head }: Job, { backtrace }: Raised): Position[] {
  return backtrace.flatMap((frame) => {
    const [, path, line] = /^(.+?):(\d+)(?::in |$)/.exec(frame) ?? [];
    const file = path && pathWithin(root, path);
    return file && (head.has(file) || !file.includes("vendor/"))
      ? { file, line: Number(line) }
      : [];
  });
}
