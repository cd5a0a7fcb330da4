// The wording that messages share.
import { stripAnsiCode } from "@std/fmt/colors";

/** "1 test", "2 tests". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** "a, b, c and 4 more". */
export function someOf(items: string[], most = 3): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** The first line that says something, without colours. */
export function firstLine(text: string): string {
  return shorten(linesOf(text.slice(0, 10_000))[0]?.trim() ?? "", 300);
}

/** The end of a program's output, where it usually explains itself. */
export function lastLines(text: string, amount: number): string {
  return linesOf(text.slice(-10_000)).slice(-amount).map((line) => shorten(line, 300)).join("\n");
}

function linesOf(text: string): string[] {
  return stripAnsiCode(text).split(/[\r\n]+/).filter((line) => line.trim() !== "");
}

/**
 * One line that a terminal or a CI log shows and does not obey: control characters and
 * direction overrides are spelled out, and so is the `##[` that starts a workflow command.
 */
export function printable(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, spellOut)
    .replaceAll("##[", "##\\[")
    .replace(/^(\s*)::/, "$1:\\:");
}

function spellOut(character: string): string {
  const named: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": " " };
  const code = character.charCodeAt(0).toString(16);
  return named[character] ?? (code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`);
}
