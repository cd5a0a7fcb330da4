// Hands a command line to its command.
import { setColorEnabled } from "@std/fmt/colors";
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { VERSION } from "../base/version.ts";
import type { Arguments } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";

/** Returns the exit status. */
export async function runCommandLine(
  { words, settings, help, version, error }: Arguments,
  signal: AbortSignal,
): Promise<number> {
  const isForced = (Deno.env.get("FORCE_COLOR") ?? "0") !== "0";
  setColorEnabled(!Deno.env.get("NO_COLOR") && (Deno.stdout.isTerminal() || isForced));
  const [first = "", ...rest] = words;
  if (error && first !== "hook") throw error;
  if (help || first === "help") print((await import("./help.ts")).helpText());
  else if (version) print(`redgreen ${VERSION}\n`);
  else if (Object.hasOwn(COMMANDS, first)) {
    return COMMANDS[first]!.run({ operands: rest, settings, signal, mistake: error });
  } else {
    return COMMANDS.check!.run({ operands: words, settings, signal }).catch(async (error) => {
      throw await withCommandHint(error, first);
    });
  }
  return 0;
}

/** A mistyped command is taken for a range, and fails as one. */
async function withCommandHint(error: unknown, word: string): Promise<unknown> {
  if (!(error instanceof RedgreenError) || !error.message.includes(`"${word}"`)) return error;
  const { closest, distance } = await import("fastest-levenshtein");
  const command = closest(word, Object.keys(COMMANDS));
  if (distance(word, command) > 2 || word.length < 4) return error;
  return new RedgreenError(`${error.message} Or did you mean the command ${command}?`);
}
