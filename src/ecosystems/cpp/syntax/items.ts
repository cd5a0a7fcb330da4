// Splits a file into its top-level items. Macros defeat the grammar, so only its tokens are trusted.
import { isComment, type Node } from "../../../syntax/tree.ts";

/** In source order. Each is a list of tokens. Undefined where the brackets do not match. */
export function itemsIn(root: Node, startsItem: RegExp): Node[][] | undefined {
  const [source, tokens] = [root.text, tokensIn(root)];
  const items: Node[][] = [];
  let item: Node[] = [];
  let depth = 0;
  const close = (): void => {
    if (item.length > 0) items.push(item);
    item = [];
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const { text } = token;
    if (depth === 0 && item.length === 0 && text.startsWith("#")) {
      const end = token.startIndex +
        /(?:\\\r?\n|.)*/y.exec(source.slice(token.startIndex - root.startIndex))![0].length;
      for (item = [token]; (tokens[index + 1]?.startIndex ?? end) < end;) {
        item.push(tokens[++index]!);
      }
      close();
    } else if (depth === 0 && (text === "}" || (text === "{" && opensScope(item)))) {
      item = [];
    } else {
      // A macro before it may lack a semicolon.
      if (depth === 0 && startsItem.test(text) && tokens[index + 1]?.text === "(") close();
      item.push(token);
      depth += depthChange(token);
      if (depth < 0) return undefined;
      if (
        depth === 0 &&
        (text === ";" || (text === "}" && !/^[;,{]$/.test(tokens[index + 1]?.text ?? "")))
      ) close();
    }
  }
  close();
  return depth === 0 ? items : undefined;
}

function depthChange({ text }: Node): number {
  return /^[({]$/.test(text) ? 1 : /^[)}]$/.test(text) ? -1 : 0;
}

function opensScope(item: Node[]): boolean {
  return item.some(({ text }) => text === "namespace") ||
    (item.at(-2)?.text === "extern" && item.at(-1)?.type === "string_literal");
}

function tokensIn(root: Node): Node[] {
  const tokens: Node[] = [];
  for (const waiting = [root]; waiting.length > 0;) {
    const node = waiting.pop()!;
    if (isComment(node) || (node.childCount === 0 && node.text.trim() === "")) continue;
    if (node.childCount === 0 || /^((raw_)?string|char)_literal$/.test(node.type)) {
      tokens.push(node);
    } else for (const child of node.children.toReversed()) if (child) waiting.push(child);
  }
  return tokens;
}

/** The tokens of each argument of the macro that an item starts with. */
export function argumentsOf(item: Node[]): Node[][] {
  const found: Node[][] = [[]];
  let depth = 0;
  for (const token of item.slice(2)) {
    depth += depthChange(token);
    if (depth < 0) break;
    if (depth === 0 && token.text === ",") found.push([]);
    else found.at(-1)!.push(token);
  }
  return found;
}
