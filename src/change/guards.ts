// The comment `redgreen: guard` marks a test of behaviour that already worked.
import type { Source, TestDefinition } from "../syntax/language.ts";
import { isComment } from "../syntax/tree.ts";

/** The tests that have the comment on their first lines, or in the comments just above. */
export function guardsIn(source: Source, definitions: TestDefinition[]): TestDefinition[] {
  const marks = [...source.text.matchAll(/redgreen: ?guard\b/g)];
  if (marks.length === 0) return [];
  const lines = source.text.split("\n");
  const isCommentLine = (row: number): boolean => {
    const column = lines[row]?.search(/\S/) ?? -1;
    return column !== -1 && insideComment(source.root.descendantForPosition({ row, column }));
  };
  return marks.flatMap(({ index }) => {
    if (!insideComment(source.root.descendantForIndex(index))) return [];
    const markLine = source.text.slice(0, index).split("\n").length;
    let codeLine = markLine;
    while (isCommentLine(codeLine - 1)) codeLine++;
    const opens = ({ firstLine, line, lastLine }: TestDefinition): boolean =>
      firstLine <= markLine && markLine <= Math.min(line + 1, lastLine);
    return definitions.findLast(({ firstLine }) => firstLine === codeLine) ??
      definitions.findLast(opens) ?? [];
  });
}

function insideComment(node: Source["root"] | null): boolean {
  return node !== null && (isComment(node) || (node.parent !== null && isComment(node.parent)));
}
