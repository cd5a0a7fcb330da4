// Words to shell strings and back.
import { RedgreenError } from "./errors.ts";

const WINDOWS = Deno.build.os === "windows";

/** A POSIX command line that gives back exactly these words. */
export function commandLine(words: string[]): string {
  return words
    .map((word) => /^[\w@%+=:,./^-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)
    .join(" ");
}

/** A command line for a folder of the repository, as a person would type it at the top. */
export function inDirectory(folder: string, line: string): string {
  return folder === "" ? line : `${commandLine(["cd", folder])} && ${line}`;
}

/** Like `commandLine`, for the shell that `inShell` starts on this platform. */
export function quoteForShell(words: string[]): string {
  if (!WINDOWS) return commandLine(words);
  // cmd.exe expands %NAME% even inside quotes.
  return words.map((word) => `"${word.replaceAll('"', '""').replaceAll("%", '"^%"')}"`).join(" ");
}

/** The words that run a command line in this platform's shell. */
export function inShell(line: string): string[] {
  return WINDOWS ? ["cmd.exe", "/d", "/s", "/c", `"${line}"`] : ["/bin/sh", "-c", line];
}

export async function splitWords(line: string): Promise<string[]> {
  const { split } = await import("shlex");
  try {
    return split(WINDOWS ? line.replaceAll("\\", "/") : line);
  } catch {
    throw new RedgreenError(`Cannot read the command \`${line}\`: close its quotes.`);
  }
}
