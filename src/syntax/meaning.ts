// Tells whether two texts of a file differ in more than comments and layout.
import { extname } from "@std/path";
import type { FileKinds } from "./file_kinds.ts";
import { fingerprint } from "./fingerprint.ts";
import type { Languages } from "./languages.ts";
import { type Node, readSyntax } from "./tree.ts";

export interface Meaning {
  tokens: string;
  parses: boolean;
}

export type ReadMeaning = (text: string) => Promise<Meaning>;

/** Undefined where no grammar reads the file. */
export function meaningReader(
  path: string,
  languages: Languages,
  kinds: FileKinds,
): ReadMeaning | undefined {
  const [language, other] = [languages.of(path), kinds.commentSyntaxOf(path)];
  const grammar = language?.grammars[extname(path)] ?? other?.grammar;
  if (!grammar) return undefined;
  const isSignificantComment = (comment: Node): boolean =>
    comment.text.startsWith("#!/") ||
    !!language?.isDirective?.(comment);
  return (text) =>
    readSyntax(grammar, text, (root) => ({
      tokens: fingerprint([root], { ...language, isSignificantComment }),
      parses: !root.hasError,
    }));
}

/** Without a grammar, only blank lines and whole lines of comment are known to mean nothing. */
export function haveSameCode(
  these: string[],
  those: string[],
  commentMark: string | undefined,
): boolean {
  const code = (lines: string[]): string =>
    lines.map((line) => line.trimEnd())
      .filter((line) => line !== "" && !(commentMark && line.trimStart().startsWith(commentMark)))
      .join("\n");
  return code(these) === code(those);
}
