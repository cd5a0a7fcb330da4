// Tells what reverting a hunk does to a file, without running anything.
import { extname } from "@std/path/posix";
import type { Hunk } from "../change/fix_hunks.ts";
import { fingerprint } from "../syntax/fingerprint.ts";
import type { Language } from "../syntax/language.ts";
import type { Languages } from "../syntax/languages.ts";
import { obstacleInText } from "../syntax/obstacles.ts";
import { commentMarkOf, DIRECTIVE, otherGrammarOf } from "../syntax/other_languages.ts";
import { type Node, readSyntax } from "../syntax/tree.ts";

interface Meaning {
  tokens: string;
  parses: boolean;
}

export type Effect = "cosmetic" | "breaks-syntax" | "real";

/** The effect of each hunk of one file, whose head has this text. */
export async function effectsOf(
  languages: Languages,
  hunks: Hunk[],
  text: string | undefined,
): Promise<Effect[]> {
  const path = hunks[0]!.file;
  const language = languages.of(path);
  const grammar = language?.grammars[extname(path)] ?? otherGrammarOf(path);
  const head = grammar && text !== undefined && !obstacleInText(text) &&
    await meaningOf(text, grammar, language);
  const effects: Effect[] = [];
  for (const hunk of hunks) {
    if (!hunk.reverted) effects.push("real");
    else if (head && head.parses) {
      effects.push(compare(await meaningOf(hunk.reverted(), grammar, language), head));
    } else effects.push(hasSameLines(hunk, commentMarkOf(path)) ? "cosmetic" : "real");
  }
  return effects;
}

function compare(reverted: Meaning, head: Meaning): Effect {
  if (!reverted.parses) return "breaks-syntax";
  return reverted.tokens === head.tokens ? "cosmetic" : "real";
}

function meaningOf(text: string, grammar: string, language?: Language): Promise<Meaning> {
  const isSignificantComment = (comment: Node): boolean =>
    DIRECTIVE.test(comment.text) || (language?.isDirective?.(comment) ?? false);
  return readSyntax(grammar, text, (root) => ({
    tokens: fingerprint([root], { ...language, isSignificantComment }),
    parses: !root.hasError,
  }));
}

function hasSameLines({ removed, added }: Hunk, commentMark: string | undefined): boolean {
  const code = (lines: string[]): string =>
    lines.map((line) => line.trimEnd())
      .filter((line) => line !== "" && !(commentMark && line.trimStart().startsWith(commentMark)))
      .join("\n");
  return code(removed) === code(added);
}
