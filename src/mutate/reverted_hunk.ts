// Where no operator applies to a hunk that changes behaviour, to revert it is its mutant.
import type { TextEdit } from "../base/text_edit.ts";
import type { Hunk } from "../change/fix_hunks.ts";
import type { Mutant } from "../model/mutant.ts";
import type { NodeTypes } from "../syntax/dialect.ts";
import type { Source } from "../syntax/language.ts";
import { childrenOf, field, lastLineOf, lineOf, type Node } from "../syntax/tree.ts";
import { isPure } from "./code/expressions.ts";
import { dialectOf, isBlock, isKind, isString, setDialect } from "./code/kinds.ts";
import { idOf, omissionOf } from "./mutants.ts";
import { placeOf } from "./operators/operators.ts";
import { ignoredLines } from "./skip/ignored.ts";
import { isNotBehaviour } from "./skip/not_behaviour.ts";

/** `text` is the whole file at the head, and `read` parses another version as `source` was. */
export async function revertingMutant(
  hunk: Hunk,
  source: Source,
  text: string,
  read: (text: string) => Promise<Source | undefined>,
): Promise<Mutant | undefined> {
  const reverted = hunk.reverted?.();
  const old = reverted === undefined ? undefined : await read(reverted);
  if (!old || old.root.hasError) return undefined;
  setDialect(old.root, dialectOf(source.root));
  const [before, after] = [nearTo(hunk.line, hunk.removed), nearTo(hunk.line, hunk.added)];
  // Without a type or a field that is new, the code that uses it would not build.
  const isObeyedAlike = hunk.removed.length === 0 ||
    obeyedIn(old.root, before) === obeyedIn(source.root, after);
  const isAlike = (isLeftOut: (node: Node) => boolean): boolean =>
    isObeyedAlike &&
    behaviourOf(old.root, before, isLeftOut) === behaviourOf(source.root, after, isLeftOut);
  const isIdle = (node: Node): boolean => isNotBehaviour(node) || isUnusedDefinition(node, text);
  if (isAlike(isIdle)) return undefined;
  let omitted: Mutant["omitted"];
  const isOmitted = isAlike((node) => {
    const reason = omissionOf(node);
    omitted = reason ?? omitted;
    return isIdle(node) || reason !== undefined;
  });

  const edit = editBetween(source.path, text, reverted!);
  const [start, end] = [edit.start, edit.end].map((offset) => text.slice(0, offset).split("\n"));
  const original = text.slice(edit.start, edit.end);
  return {
    id: idOf([source.path, "revert", hunk.line, hunk.removed, hunk.added]),
    operator: "revert",
    edit,
    movesLines: `${original}${edit.text}`.includes("\n"),
    line: start!.length,
    column: start!.at(-1)!.length + 1,
    endLine: end!.length,
    endColumn: end!.at(-1)!.length + 1,
    original,
    replacement: edit.text,
    rank: placeOf("revert"),
    ignored: ignoredLines(source).has(hunk.line),
    omitted: isOmitted ? omitted : undefined,
  };
}

/** To bring back a top-level name that the file no longer has changes nothing in it. */
function isUnusedDefinition(node: Node, head: string): boolean {
  const name = node.parent?.parent ? undefined : nameDefinedBy(node);
  return !!name && !head.includes(name.text);
}

/** Of a function or class, or of a variable that is declared, not exported, and calls nothing. */
function nameDefinedBy(node: Node): Node | undefined {
  const definition = field(node, "declaration") ?? node;
  if (field(definition, "body") || isKind(definition, "tokens")) {
    return field(definition, "receiver") ? undefined : field(definition, "name");
  }
  const variable = childrenOf(node).length === 1 ? childrenOf(node)[0] : node;
  const value = field(variable, "value");
  return value && isPure(value) ? field(variable, "name") : undefined;
}

/** Whether a node is in these lines, the first of which has this number, or next to them. */
function nearTo(line: number, lines: string[]): (node: Node) => boolean {
  return (node) => lastLineOf(node) >= line - 1 && lineOf(node) <= line + lines.length;
}

function obeyedIn(root: Node, isNear: (node: Node) => boolean): string {
  const obeyed = dialectOf(root).obeyedIn?.(root) ?? [];
  return obeyed.filter(isNear).map(({ text }) => text.replace(/\s+/g, " ")).join("\0");
}

/** In these, a sign or a keyword says what is done. Elsewhere it is punctuation or a modifier. */
const ACTIONS: (keyof NodeTypes)[] = [
  ...["operation", "prefix", "compoundAssignment", "step", "wrapper"] as const,
  ...["if", "else", "loop", "statement", "return", "throw", "break", "continue"] as const,
];

/** The names, values, actions and nesting in some lines and those next to them. */
function behaviourOf(
  root: Node,
  isNear: (node: Node) => boolean,
  isLeftOut: (node: Node) => boolean,
): string {
  const visit = (node: Node, depth: number): string[] => {
    if (!isNear(node) || /modifier/.test(node.type) || (node.isNamed && isLeftOut(node))) return [];
    if (isString(node)) return [`${depth} ${node.text.replace(/["']/g, "")}`];
    if (node.childCount > 0) {
      return node.children.flatMap((child) => visit(child!, depth + Number(isBlock(node))));
    }
    // A formatter adds and removes last commas.
    const counts = node.isNamed || (node.text !== "," && isKind(node.parent, "tokens")) ||
      (/[^;:(){}]/.test(node.text) && ACTIONS.some((kind) => isKind(node.parent, kind)));
    return counts ? [`${depth} ${node.text}`] : [];
  };
  return visit(root, 0).join("\0");
}

/** The words that differ within one line, or else the lines. */
function editBetween(path: string, before: string, after: string): TextEdit {
  const differing = (split: RegExp): TextEdit => {
    const [these, those] = [before.split(split), after.split(split)];
    const shortest = Math.min(these.length, those.length);
    let [same, sameAtEnd] = [0, 0];
    while (same < shortest && these[same] === those[same]) same++;
    while (same + sameAtEnd < shortest && these.at(-1 - sameAtEnd) === those.at(-1 - sameAtEnd)) {
      sameAtEnd++;
    }
    return {
      path,
      start: these.slice(0, same).join("").length,
      end: these.slice(0, these.length - sameAtEnd).join("").length,
      text: those.slice(same, those.length - sameAtEnd).join(""),
    };
  };
  const byWord = differing(/(?<!\w)|(?!\w)/u);
  const isInOneLine = !`${before.slice(byWord.start, byWord.end)}${byWord.text}`.includes("\n");
  if (isInOneLine) return byWord;
  const { start, end, text } = differing(/(?<=\n)/);
  // The last line break stays, so that the edit ends on a line of its own.
  const kept = /\r?\n$/.exec(before.slice(start, end))?.[0] ?? "";
  return { path, start, end: end - kept.length, text: kept ? text.replace(/\r?\n$/, "") : text };
}
