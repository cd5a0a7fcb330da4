// Tells whether two texts of a file differ in more than comments and layout.
import { extname } from "@std/path";
import type { FileKinds } from "./file_kinds.ts";
import { haveSameFingerprint } from "./fingerprint.ts";
import type { Languages } from "./languages.ts";
import { type Node, readSyntax } from "./tree.ts";

export interface Comparison {
  isSame: boolean;
  /** Whether each text is free of syntax errors. */
  parses: [boolean, boolean];
}

export type CompareMeanings = (one: string, other: string) => Promise<Comparison>;

/** Undefined where no grammar reads the file. */
export function meaningComparer(
  path: string,
  languages: Languages,
  kinds: FileKinds,
): CompareMeanings | undefined {
  const [language, other] = [languages.of(path), kinds.commentSyntaxOf(path)];
  const grammar = language?.grammars[extname(path)] ?? other?.grammar;
  if (!grammar) return undefined;
  const isSignificantComment = (comment: Node): boolean =>
    comment.text.startsWith("#!/") ||
    !!language?.isDirective?.(comment);
  const tokens = { ...language, isSignificantComment };
  return (one, other) =>
    readSyntax(grammar, one, (first) =>
      readSyntax(grammar, other, (second): Comparison => ({
        isSame: haveSameFingerprint({ root: first, tokens }, { root: second, tokens }),
        parses: [!first.hasError, !second.hasError],
      })));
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
