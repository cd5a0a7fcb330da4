// Reduces code to what it means to a compiler, so that reformatting it is no change.
import type { Tokens } from "./language.ts";
import { isComment, type Node } from "./tree.ts";

/** What formatters add, drop and swap. The shape of the tree keeps their meaning. */
const PUNCTUATION = new Set([",", ";", '"', "'", "\n"]);

/** Grammars give the escapes in these a node each, but not the text between them. */
const LITERAL_TEXT = /string_(content|literal)$/;

/** The tokens and the shape of some code, without comments, layout and the nodes in `leaveOut`. */
export function fingerprint(
  nodes: Node[],
  language: Tokens,
  leaveOut: Node[] = [],
): string {
  const walk = new Walk(nodes, language, new Set(leaveOut.map((node) => node.id)));
  const parts: string[] = [];
  for (let part = walk.next(); part !== undefined; part = walk.next()) parts.push(part);
  return parts.join("\0");
}

/** Some code, and how to tell its meaning from its layout. */
export interface Code {
  root: Node;
  tokens: Tokens;
}

/** Quicker than two fingerprints, as it looks into no node that is the same on both sides. */
export function haveSameFingerprint(one: Code, other: Code): boolean {
  const [left, right] = [new Walk([one.root], one.tokens), new Walk([other.root], other.tokens)];
  while (left.peek() !== undefined) {
    if (isSameText(left.peek(), right.peek())) {
      left.skip();
      right.skip();
    } else if (left.next() !== right.next()) return false;
  }
  return right.peek() === undefined;
}

/** The column is what the indent of the later lines is measured against. */
function isSameText(one: Piece | undefined, other: Piece | undefined): boolean {
  return typeof one === "object" && typeof other === "object" && one.type === other.type &&
    one.startPosition.column === other.startPosition.column && one.text === other.text;
}

type Piece = Node | string;

/** Gives the parts of a fingerprint one by one. */
class Walk {
  /** A stack, as generated code can nest deeper than calls may. */
  readonly #pending: Piece[];
  #ahead?: Piece;

  constructor(
    nodes: Node[],
    private readonly language: Tokens,
    private readonly leftOut = new Set<number>(),
  ) {
    this.#pending = nodes.toReversed();
  }

  /** The next piece that counts. */
  peek(): Piece | undefined {
    while (this.#ahead === undefined && this.#pending.length > 0) {
      const piece = this.#pending.pop()!;
      if (typeof piece === "string") this.#ahead = piece;
      else if (this.leftOut.has(piece.id) || isLayout(piece, this.language)) continue;
      else if (isComment(piece)) {
        if (this.language.isSignificantComment?.(piece)) this.#ahead = piece.text.trim();
      } else if (this.language.isWrapper?.(piece)) this.#open(piece);
      else this.#ahead = piece;
    }
    return this.#ahead;
  }

  /** Passes over the piece that `peek` gave, with all that is in it. */
  skip(): void {
    this.#ahead = undefined;
  }

  next(): string | undefined {
    const piece = this.peek();
    this.skip();
    if (typeof piece !== "object") return piece;
    const token = tokenOf(piece, this.language);
    if (token !== undefined) return token.replaceAll("\r\n", "\n");
    this.#pending.push(")");
    this.#open(piece);
    return `(${piece.type}`;
  }

  #open(node: Node): void {
    for (const piece of piecesOf(node).toReversed()) this.#pending.push(piece);
  }
}

/** The children, and any text that none of them holds, such as the number in `10px`. */
function piecesOf(node: Node): Piece[] {
  const { text, startIndex } = node;
  const pieces: Piece[] = [];
  let done = 0;
  const takeUpTo = (end: number): void => {
    const loose = text.slice(done, end).replace(/\\\r?\n/g, "").trim();
    if (loose !== "") pieces.push(loose);
  };
  for (const child of node.children) {
    if (!child) continue;
    takeUpTo(child.startIndex - startIndex);
    pieces.push(child);
    done = child.endIndex - startIndex;
  }
  takeUpTo(text.length);
  return pieces;
}

/** Undefined for a node that counts by its parts. */
function tokenOf(node: Node, language: Tokens): string | undefined {
  return language.tokenOf?.(node) ??
    (node.childCount === 0 || LITERAL_TEXT.test(node.type) ? node.text : undefined);
}

function isLayout(node: Node, language: Tokens): boolean {
  if (!PUNCTUATION.has(node.type)) return language.isLayout?.(node) ?? false;
  const isMark = node.type === "," || node.type === ";";
  return !(isMark && language.isSignificantMark?.(node, node.parent!));
}
