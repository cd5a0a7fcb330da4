// The little that is known of languages that no ecosystem reads: enough to tell code from comments.
import { extname } from "@std/path/posix";

const GRAMMARS: [RegExp, string][] = [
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

/** Comments that the system or an interpreter obeys. */
export const DIRECTIVE = /^(#!\/|# *frozen_string_literal:)/;

export function otherGrammarOf(path: string): string | undefined {
  return lookUp(GRAMMARS, path);
}

export function commentMarkOf(path: string): string | undefined {
  return lookUp(COMMENT_MARKS, path);
}

function lookUp(table: [RegExp, string][], path: string): string | undefined {
  return table.find(([pattern]) => pattern.test(extname(path)))?.[1];
}
