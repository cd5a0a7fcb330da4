// Finds the errors of javac, kotlinc and groovyc in what Maven or Gradle printed.
import { stripAnsiCode } from "@std/fmt/colors";
import { fromFileUrl } from "@std/path";
import { pathWithin } from "../../../base/paths.ts";
import type { Problem } from "../../../model/results.ts";

const SYMBOL = String.raw` +symbol: +(?<symbol>.*)`;

/** Where warnings stop the build, they are its errors. */
function formsFor(output: string): RegExp[] {
  const isStrict = output.includes("warnings found and -Werror specified");
  const [level, word] = isStrict ? ["ERROR|WARNING", "error|warning"] : ["ERROR", "error"];
  return [
    String.raw`^\[(?:${level})\] (?<file>.+?\.java):\[(?<line>\d+)(?:,\d+)?\] (?<text>.*)` +
    String.raw`(?:\r?\n(?:\[ERROR\])?${SYMBOL})?`,
    String.raw`^(?<file>\S.*?\.java):(?<line>\d+): (?:${word}): (?<text>.*)` +
    String.raw`(?:(?:\r?\n.*){2}\r?\n${SYMBOL})?`,
    String.raw`^(?:e:|\[ERROR\]) (?<file>.+?\.kt): ?[([]?(?<line>\d+)[:,] ?\d+[)\]]?:? (?<text>.*)`,
    String.raw`^(?<file>\S.*?\.groovy): (?<line>\d+): (?<text>.*)`,
  ].map((form) => new RegExp(form, "gm"));
}

/** Each error once, with the test files in `blocks`. */
export function compileErrorsIn(output: string, root: string, blocks: string[]): Problem[] {
  // No error's line is this long, and the patterns would be slow on one that is.
  const plain = stripAnsiCode(output).replace(/^(.{1000}).+$/gm, "$1");
  const problems = new Map<string, Problem>();
  for (const { groups } of formsFor(plain).flatMap((form) => [...plain.matchAll(form)])) {
    const { file: written = "", line, text = "", symbol } = groups!;
    const file = pathWithin(root, written.startsWith("file:") ? fromFileUrl(written) : written);
    const message = `${file}:${line}: ${text.trim()}${symbol ? `: ${symbol.trim()}` : ""}`;
    if (!file) continue;
    // Only Java is pruned. The tests of other files are then unheard, not shown to need the fix.
    const own = !file.endsWith(".java") && blocks.includes(file) ? [file] : blocks;
    problems.set(message, { message, blocks: own, at: { file, line: Number(line) } });
  }
  return [...problems.values()];
}
