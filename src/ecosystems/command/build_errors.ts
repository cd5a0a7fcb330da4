// Finds a compiler's errors in the output of a command. Only those show that a build failed.
import { stripAnsiCode } from "@std/fmt/colors";
import type { Problem } from "../../model/results.ts";

const PLACE = String.raw`(?<file>\S[^\n]*?\.\w+)`;

const FORMS = [
  // Maven
  String
    .raw`^\[ERROR\] ${PLACE}:\[(?<line>\d+),\d+\] (?<text>.*)(?:\r?\n(?:\[ERROR\])? +symbol: +(?<symbol>.*))?`,
  // javac, gcc, clang, swiftc
  String
    .raw`^\s*${PLACE}:(?<line>\d+):(?:\d+:)? (?:fatal )?error: (?<text>.*)(?:(?:\r?\n.*){2}\r?\n +symbol: +(?<symbol>.*))?`,
  // C#, F#, tsc
  String.raw`^\s*${PLACE}\((?<line>\d+),\d+\): error (?<text>[A-Z]+\d+: .*?)(?: \[.*\])?$`,
  // Kotlin under Gradle and Maven
  String
    .raw`^(?:e:|\[ERROR\]) (?:file://)?(?<file>.+?\.kts?): ?\(?(?<line>\d+)[:,] ?\d+\)?:? (?<text>.*)`,
  // sbt
  String.raw`^\[error\] (?:-- .*Error: )?(?<file>.+?\.scala):(?<line>\d+):\d+:? ?(?<text>.*)`,
  String.raw`^(?<file>\S+\.go):(?<line>\d+):\d+: (?<text>.*)`,
  String
    .raw`^error(?:\[E\d+\])?: (?<text>.*)\r?\n +--> (?<file>.+?\.rs):(?<line>\d+):(?<column>\d+)`,
  // These two name a test file that cannot be loaded, and that the XML then leaves out.
  String.raw`^ ?FAIL +(?<file>\S+).*\s+● Test suite failed to run\s+(?<text>.*)`,
  String
    .raw`^An error occurred while loading (?<file>.+\.rb)\.$[^]{0,500}?^[\w:]+Error:\s+(?<text>.*)`,
].map((form) => new RegExp(form, "gm"));

/** `resolve` turns a path as a tool wrote it into a repository path. `silent` got no results. */
export function buildErrorsIn(
  output: string,
  resolve: (path: string) => string | undefined,
  silent: string[],
): Problem[] {
  // No error's line is this long, and the patterns would be slow on one that is.
  const plain = stripAnsiCode(output).replace(/^(.{1000}).+$/gm, "$1");
  return FORMS.flatMap((form) => [...plain.matchAll(form)]).flatMap(({ groups }): Problem | [] => {
    const { file: written = "", line, column, text = "", symbol } = groups!;
    const file = resolve(written);
    if (file === undefined) return [];
    if (line === undefined) return silent.includes(file) ? { message: text, blocks: [file] } : [];
    const at = { file, line: Number(line), column: Number(column) || undefined };
    const message = `${file}:${line}: ${text.trim()}${symbol ? `: ${symbol.trim()}` : ""}`;
    return { message, blocks: silent, at };
  });
}

/** TypeScript's errors as Deno, ts-jest and `tsc --pretty` print them. */
const TYPE_ERROR = /\b(error TS\d+:|TS\d+ \[ERROR\]:) .*/;

export function firstBuildError(output: string): string | undefined {
  return buildErrorsIn(output, (path) => path, [])[0]?.message ??
    TYPE_ERROR.exec(stripAnsiCode(output))?.[0];
}
