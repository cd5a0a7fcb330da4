// Finds the test code that reads a data file, by the paths in its string literals.
import { folderOf, isUnder, stemOf } from "../base/paths.ts";
import type { Declaration, Source } from "../syntax/language.ts";
import type { Change } from "./change.ts";

export interface Reader {
  source: Source;
  part: Declaration;
}

interface Mention extends Reader {
  /** Its string literals, each as the parts of a path. */
  paths: RegExp[][];
}

/** The readers of each file. Those that name it most exactly, and lie nearest, stand for all. */
export async function readersOf(change: Change, paths: string[]): Promise<Map<string, Reader[]>> {
  const words = paths.flatMap((path) => [...folderOf(path).split("/").slice(-3), stemOf(path)]);
  const mentions: Mention[] = [];
  for (const path of await change.head.containing([...new Set(words)])) {
    const source = change.roles.mayHoldTestCode(path) && await change.sources.head.get(path);
    if (source) mentions.push(...source.declarations.map((part) => mentionsIn(source, part)));
  }
  return new Map(paths.map((path) => [path, bestReaders(path, mentions)]));
}

function mentionsIn(source: Source, part: Declaration): Mention {
  const nodes = part.kind === "test" ? [...part.nodes, ...part.tables] : part.nodes;
  const strings = nodes.flatMap((node) => source.language.strings(node));
  // Golden files are often named after their test.
  if (part.kind === "test") strings.push(part.definition.name.split(/::| › /).at(-1)!);
  const paths = [...new Set(strings)].filter((text) =>
    text.length < 300 && /[\p{L}\d]/u.test(text)
  );
  return { source, part, paths: paths.map(pathPattern).filter((parts) => parts.length > 0) };
}

const PLACEHOLDER = /\*+|%[a-z]|\$?\{[^}]*\}/;

function pathPattern(literal: string): RegExp[] {
  const parts = literal.split(/[\\/]+/).filter((part) => !/^\.*$/.test(part));
  // What is put before the first fixed word may be any number of folders.
  const start = parts.findIndex((part) => part.split(PLACEHOLDER).join("") !== "");
  return parts.slice(start === -1 ? parts.length : start)
    .map((part) => new RegExp(`^${part.split(PLACEHOLDER).map(RegExp.escape).join(".*")}$`, "s"));
}

function bestReaders(path: string, mentions: Mention[]): Reader[] {
  const parts = path.split("/");
  const found = mentions.filter(({ source }) => source.path !== path).map((mention) => ({
    mention,
    depth: Math.max(0, ...mention.paths.map((pattern) => depthNamed(pattern, parts))),
  })).filter(({ depth }) => depth > 0);
  const near = found.filter(({ mention }) => isUnder(folderOf(mention.source.path), path));
  const exact = found.filter(({ depth }) => depth === parts.length);
  const pool = [near.filter((each) => exact.includes(each)), exact, near, found]
    .find((candidates) => candidates.length > 0) ?? [];
  const deepest = pool.reduce((most, { depth }) => Math.max(most, depth), 0);
  return pool.filter(({ depth }) => depth === deepest).map(({ mention }) => mention);
}

/** How many parts of a path a pattern pins down, counting to the last that it matches. */
function depthNamed(pattern: RegExp[], parts: string[]): number {
  for (let end = parts.length; end >= pattern.length; end--) {
    const fits = pattern.every((expected, index) => {
      const position = end - pattern.length + index;
      const part = parts[position]!;
      return expected.test(part) || (position === parts.length - 1 && expected.test(stemOf(part)));
    });
    if (fits) return end;
  }
  return 0;
}
