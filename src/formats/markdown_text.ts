// Keeps users' text as text in Markdown: no markup, links, mentions or table breaks.
import { printable } from "../base/words.ts";

/** A code span. */
export function code(text: string): string {
  const plain = printable(text);
  const fence = "`".repeat(longestRun(plain) + 1);
  return /^[` ]|[` ]$|^$/.test(plain) ? `${fence} ${plain} ${fence}` : `${fence}${plain}${fence}`;
}

/** A sentence that may quote names. The word joiner keeps GitHub from linking or notifying. */
export function prose(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]~$]/g, "\\$&")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
    .replace(/[@#](?=\w)|:(?=\/\/|\w+:)|\bwww(?=\.)/g, "$&&#8288;");
}

export function codeBlock(lines: string[], language: string): string {
  const fence = "`".repeat(Math.max(3, longestRun(lines.join("\n")) + 1));
  return [`${fence}${language}`, ...lines.map(printable), fence].join("\n");
}

/** The cells are Markdown already. A pipe would end a cell even inside a code span. */
export function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
}
