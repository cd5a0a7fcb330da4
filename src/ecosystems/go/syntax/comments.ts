// The comments that Go's tools act on: directives, and the output that an example expects.
import { codeAfter, descendants, field, isComment, type Node } from "../../../syntax/tree.ts";

export function isDirective(comment: Node): boolean {
  if (/^\/\/(go:|export )/.test(comment.text)) return true;
  // cgo compiles the comments before this import.
  const next = codeAfter(comment);
  return next?.type === "import_declaration" && next.text === 'import "C"';
}

export function isSignificantComment(comment: Node): boolean {
  if (comment.text.startsWith("//go:")) return true;
  let outermost = comment;
  while (outermost.parent?.parent) outermost = outermost.parent;
  return expectedOutput(outermost).some(({ id }) => id === comment.id);
}

/** The last group of comments in an example, if that starts with `Output:`. */
export function expectedOutput(example: Node): Node[] {
  if (!field(example, "name")?.text.startsWith("Example")) return [];
  const comments = descendants(example, "comment");
  const start = comments.findLastIndex((comment, index) =>
    index === 0 || comments[index - 1]!.endPosition.row + 1 < comment.startPosition.row ||
    !standsAlone(comments[index - 1]!)
  );
  const group = comments.slice(start);
  const text = group.map((comment) => comment.text.slice(2)).join("\n");
  return /^\s*(unordered )?output:/i.test(text) ? group : [];
}

/** A comment that trails a line of code is a group of its own. */
function standsAlone(comment: Node): boolean {
  const before = comment.previousSibling;
  return !before || before.type === "{" || before.endPosition.column === 0 ||
    before.endPosition.row < comment.startPosition.row;
}

/** The directives, such as `//go:embed`, among the comments just above a node. */
export function directivesAbove(node: Node): Node[] {
  const found: Node[] = [];
  for (let at = node.previousNamedSibling; at && isComment(at); at = at.previousNamedSibling) {
    if (at.text.startsWith("//go:")) found.unshift(at);
  }
  return found;
}
