// Tells what reverting a hunk does to a file, without running anything.
import { extname } from "@std/path/posix";
import type { Hunk } from "../change/fix_hunks.ts";
import { fingerprint } from "../syntax/fingerprint.ts";
import type { Languages } from "../syntax/languages.ts";
import { codeAfter, LARGEST_PARSED_FILE, type Node, readSyntax } from "../syntax/tree.ts";

/** Grammars that serve only to tell code from comments. */
const OTHER_GRAMMARS: [RegExp, string][] = [
  [/^\.(c|cc|cpp|cxx|h|hh|hpp)$/, "cpp"],
  [/^\.cs$/, "c-sharp"],
  [/^\.css$/, "css"],
  [/^\.php$/, "php"],
  [/^\.rb$/, "ruby"],
  [/^\.(ba)?sh$/, "bash"],
];

/** Where there is no grammar: what starts a line that is all comment. */
const COMMENT_MARKS: [RegExp, string][] = [
  [/^\.(kts?|scala|swift|dart|groovy|gradle|zig|fs|proto|jsonc|mod)$/, "//"],
  [/^\.(ya?ml|toml|cfg|ini|exs?|pl|r|jl|nim|tf|mk|cmake)$/, "#"],
  [/^\.(sql|lua|hs|elm)$/, "--"],
];

/** Comments that a compiler, an interpreter or the system obeys. */
const DIRECTIVE = /^(#!\/|\/\/go:|\/\/export |# *frozen_string_literal:)|@jsx\w* /;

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
  const extension = extname(hunks[0]!.file);
  const grammar = languages.of(hunks[0]!.file)?.grammars[extension] ??
    lookUp(OTHER_GRAMMARS, extension);
  const head = grammar && text !== undefined && text.length <= LARGEST_PARSED_FILE &&
    await meaningOf(grammar, text);
  const effects: Effect[] = [];
  for (const hunk of hunks) {
    if (!hunk.reverted) effects.push("real");
    else if (head && head.parses) {
      effects.push(compare(await meaningOf(grammar, hunk.reverted()), head));
    } else effects.push(hasSameLines(hunk, lookUp(COMMENT_MARKS, extension)) ? "cosmetic" : "real");
  }
  return effects;
}

function compare(reverted: Meaning, head: Meaning): Effect {
  if (!reverted.parses) return "breaks-syntax";
  return reverted.tokens === head.tokens ? "cosmetic" : "real";
}

function meaningOf(grammar: string, text: string): Promise<Meaning> {
  return readSyntax(
    grammar,
    text,
    (root) => ({ tokens: fingerprint([root], { isSignificantComment }), parses: !root.hasError }),
  );
}

function isSignificantComment(comment: Node): boolean {
  if (DIRECTIVE.test(comment.text)) return true;
  // cgo compiles the comments before this import.
  const next = codeAfter(comment);
  return next?.type === "import_declaration" && next.text === 'import "C"';
}

function hasSameLines({ removed, added }: Hunk, commentMark: string | undefined): boolean {
  const code = (lines: string[]): string =>
    lines.map((line) => line.trimEnd())
      .filter((line) => line !== "" && !(commentMark && line.trimStart().startsWith(commentMark)))
      .join("\n");
  return code(removed) === code(added);
}

function lookUp(table: [RegExp, string][], extension: string): string | undefined {
  return table.find(([pattern]) => pattern.test(extension))?.[1];
}
