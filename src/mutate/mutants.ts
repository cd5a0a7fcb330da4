// Finds the mutants of a file's changed lines.
import { createHash } from "node:crypto";
import type { TextEdit } from "../base/text_edit.ts";
import type { Mutant } from "../model/mutant.ts";
import type { Lines, Omission } from "../model/report.ts";
import type { Defect } from "../syntax/dialect.ts";
import type { Source } from "../syntax/language.ts";
import { type Obstacle, syntaxErrorsIn, syntaxObstacle } from "../syntax/obstacles.ts";
import { lastLineOf, lineOf, type Node } from "../syntax/tree.ts";
import { enclosing, stepInto } from "./code/ancestry.ts";
import { dialectOf, isBlock, isFunction, isKind, setDialect } from "./code/kinds.ts";
import type { Candidate } from "./operators/operator.ts";
import { OPERATORS, placeOf } from "./operators/operators.ts";
import { isEndless, isEquivalent } from "./skip/equivalent.ts";
import { isProductionFile } from "./skip/files.ts";
import { ignoredLines } from "./skip/ignored.ts";
import { isNotBehaviour } from "./skip/not_behaviour.ts";
import { withoutRedundant } from "./skip/redundant.ts";
import { isLongChain, longChain, longLine, longLinesIn } from "./skip/too_long.ts";
import { wordsIn } from "./skip/logging.ts";

/** Whether a file that is not test code has a language with operators, and is worth mutating. */
export function isMutable(source: Source): boolean {
  const dialect = source.language.dialect?.(source.path);
  if (!dialect) return false;
  setDialect(source.root, dialect);
  return isProductionFile(source);
}

/** The mutants that start on these lines, which count from 1, and are worth trying. */
export function mutantsIn(source: Source, lines: ReadonlySet<number>): Mutant[] {
  return allMutantsIn(source, lines).filter(({ omitted }) => !omitted);
}

/**
 * With those that are not, in source order. `onLeftOut` hears of the code that a limit or a syntax
 * error keeps from being mutated.
 */
export function allMutantsIn(
  source: Source,
  wanted: ReadonlySet<number>,
  onLeftOut: (obstacle: Obstacle) => void = () => {},
): Mutant[] {
  if (!isMutable(source)) return [];
  const long = longLinesIn(source.text).intersection(wanted);
  const lines = new Set(wanted).difference(long);
  for (const line of long) onLeftOut(longLine(line));
  for (const error of syntaxErrorsIn(source.root)) {
    if (touches(error, lines)) onLeftOut(syntaxObstacle(error));
  }
  const sites = sitesIn(source, lines, onLeftOut);
  const candidates = candidatesAt(sites, source, lines);
  const ignored = ignoredLines(source);
  const ranks = ranksOf(candidates);
  const lineKeys = lineKeysOf(source.text);
  return candidates.map((candidate) => {
    const { node, operator, replacement, omitted, input, detector, skips = [] } = candidate;
    const line = lineOf(node);
    const { key, indent } = lineKeys[line - 1]!;
    const column = node.startPosition.column + 1;
    const identity = [source.path, key, column - indent, operator, node.type, replacement];
    return {
      id: idOf(identity),
      operator,
      edit: editOf(source, candidate.written),
      line,
      column,
      endLine: lastLineOf(node),
      endColumn: node.endPosition.column + 1,
      original: node.text,
      replacement,
      rank: ranks.get(candidate)!,
      ignored: ignored.has(line),
      omitted,
      input,
      detector: detector && editOf(source, detector),
      skips: linesOf(skips),
      block: linesOf([enclosing(node, (outer) => isBlock(outer) || isFunction(outer)) ?? node]),
    };
  });
}

function linesOf(nodes: Node[]): Lines | undefined {
  return nodes[0] && { line: lineOf(nodes[0]), endLine: lastLineOf(nodes.at(-1)!) };
}

export function idOf(identity: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12);
}

type Sites = Map<Node, Omission | undefined>;

function candidatesAt(sites: Sites, source: Source, lines: ReadonlySet<number>): Candidate[] {
  const dialect = dialectOf(source.root);
  const unique = new Map<string, Candidate>();
  for (const [site, omitted] of sites) {
    for (const { name, defects } of OPERATORS) {
      for (const defect of defects(site, dialect)) {
        const candidate = { ...dialect.defects.unambiguous(defect), operator: name, site, omitted };
        const { node, replacement } = candidate;
        const isUsable = lines.has(lineOf(node)) && node.text !== replacement &&
          keepsLines(candidate) && !joinsLineBefore(candidate);
        if (isUsable) unique.set(`${node.id} ${replacement}`, candidate);
      }
    }
  }
  const candidates = [...unique.values()].sort((a, b) => a.node.startIndex - b.node.startIndex);
  for (const each of candidates) {
    each.omitted ??= isEquivalent(each) ? "equivalent" : isEndless(each) ? "endless" : undefined;
  }
  const distinct = new Set(withoutRedundant(candidates.filter(({ omitted }) => !omitted)));
  for (const each of candidates) if (!distinct.has(each)) each.omitted ??= "duplicate";
  return candidates;
}

/** Why no mutant in this node is worth trying. */
export function omissionOf(node: Node): Omission | undefined {
  return dialectOf(node).isCapacity?.(node) ? "equivalent" : wordsIn(node);
}

/** The nodes of production code that touch these lines. */
function sitesIn(
  source: Source,
  lines: ReadonlySet<number>,
  onLeftOut: (obstacle: Obstacle) => void,
): Sites {
  const testCode = new Set(
    source.language.inlineTests &&
      source.declarations.flatMap(({ nodes }) => nodes.map(({ id }) => id)),
  );
  const sites: Sites = new Map();
  const visit = (parent: Node, around?: Omission): void => {
    for (const node of stepInto(parent)) {
      if (!touches(node, lines) || testCode.has(node.id)) continue;
      if (isLongChain(node)) {
        onLeftOut(longChain(lineOf(node)));
        continue;
      }
      if (isNotBehaviour(node) || isKind(node, "tokens")) continue;
      if (dialectOf(node).mustStay?.(node)) continue;
      const omitted = around ?? omissionOf(node);
      if (!node.hasError) sites.set(node, omitted);
      visit(node, omitted);
    }
  };
  visit(source.root);
  return sites;
}

function touches(node: Node, lines: ReadonlySet<number>): boolean {
  const last = lastLineOf(node);
  for (let line = lineOf(node); line <= last; line++) if (lines.has(line)) return true;
  return false;
}

function keepsLines({ written: { node, text } }: Candidate): boolean {
  return text.split("\n").length === lastLineOf(node) - lineOf(node) + 1;
}

/** Without semicolons, a new `(` at the start of a statement calls the one before. */
function joinsLineBefore({ written: { node, text } }: Candidate): boolean {
  return text.startsWith("(") && !node.text.startsWith("(") &&
    enclosing(node, ({ type }) => type === "expression_statement")?.startIndex === node.startIndex;
}

function editOf({ path, text: code }: Source, { node, text }: Defect["written"]): TextEdit {
  const { startIndex: start, endIndex: end } = node;
  const before = runTogether(code[start - 1], text[0]) ? " " : "";
  const after = runTogether(text.at(-1), code[end]) ? " " : "";
  return { path, start, end, text: before + text + after };
}

/** Whether two tokens would be read as one, as when `a+-b` becomes `a--b`. */
function runTogether(left = "", right = ""): boolean {
  return /^([\p{L}\d_$]{2}|[-+*/<&|]{2})$/u.test(left + right);
}

/** Every line's most telling mutant goes before any line's second. */
function ranksOf(candidates: Candidate[]): Map<Candidate, number> {
  const family = ({ operator }: Candidate): number => placeOf(operator);
  const lateness = ({ omitted, isCoarse }: Candidate): number => omitted ? 2 : isCoarse ? 1 : 0;
  const ranks = new Map<Candidate, number>();
  for (const onLine of Map.groupBy(candidates, ({ node }) => lineOf(node)).values()) {
    onLine.sort((a, b) => lateness(a) - lateness(b) || family(a) - family(b)).forEach((
      candidate,
      place,
    ) => ranks.set(candidate, place * OPERATORS.length + family(candidate)));
  }
  return ranks;
}

/** Names each line by its text, so that ids outlast edits elsewhere in the file. */
function lineKeysOf(text: string): { key: string; indent: number }[] {
  const seen = new Map<string, number>();
  return text.split("\n").map((line) => {
    const code = line.trim();
    seen.set(code, (seen.get(code) ?? 0) + 1);
    return { key: `${seen.get(code)} ${code}`, indent: line.length - line.trimStart().length };
  });
}
