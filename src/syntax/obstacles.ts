// What keeps a file from being parsed or edited, in words for the report.
import type { Tree } from "../git/tree.ts";
import { childrenOf, LARGEST_PARSED_FILE, lastLineOf, lineOf, type Node } from "./tree.ts";

export interface Obstacle {
  /** Follows the file's name: "is larger than 5 MB". */
  cause: string;
  remedy: string;
}

const LONGEST_LINE = 100_000;
const DEEPEST_NESTING = 500;

const SAVE_AS_UTF_8 = "Save it as UTF-8.";

export const UNKNOWN_ENCODING: Obstacle = {
  cause: "declares an encoding that redgreen cannot read",
  remedy: SAVE_AS_UTF_8,
};

export function warningOf(path: string, { cause, remedy }: Obstacle, effect: string): string {
  return `${path} ${cause}, so ${effect}. ${remedy}`;
}

/** What shows without parsing. */
export function obstacleInText(text: string): Obstacle | undefined {
  if (text.length > LARGEST_PARSED_FILE) {
    return { cause: `is larger than ${LARGEST_PARSED_FILE / 2 ** 20} MB`, remedy: "Split it." };
  }
  if (text.includes("\0")) {
    return { cause: "holds NUL bytes, as UTF-16 does", remedy: SAVE_AS_UTF_8 };
  }
  if (text.trimEnd().includes("\r") && !text.trimEnd().includes("\n")) {
    return { cause: "ends its lines with CR alone", remedy: "Save it with LF or CRLF." };
  }
  const long = text.split("\n").findIndex(({ length }) => length > LONGEST_LINE);
  return long < 0 ? undefined : {
    cause: `has more than ${LONGEST_LINE} characters on line ${long + 1}`,
    remedy: "Break the line, or move its data to a file of its own.",
  };
}

/** Whatever reads a tree may recurse, also along a chain such as `a + b + c`. */
export function obstacleInNesting(root: Node): Obstacle | undefined {
  const pending = [{ node: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (depth > DEEPEST_NESTING) {
      return {
        cause: `is nested or chained more than ${DEEPEST_NESTING} levels deep on line ${
          lineOf(node)
        }`,
        remedy: "Flatten that code, or move it to a file of its own.",
      };
    }
    if (depth + node.descendantCount <= DEEPEST_NESTING) continue;
    for (const child of childrenOf(node)) {
      pending.push({ node: child, depth: depth + 1 });
    }
  }
  return undefined;
}

/** The places that the grammar could make nothing of, in source order. */
export function syntaxErrorsIn(root: Node): Node[] {
  const errors: Node[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const faulty = node.isError ? [] : node.children.filter((child) => child?.hasError);
    if (faulty.length === 0 && node.hasError) errors.push(node);
    for (const child of faulty.toReversed()) pending.push(child!);
  }
  return errors;
}

export function syntaxObstacle(error: Node): Obstacle {
  const [first, last] = [lineOf(error), lastLineOf(error)];
  const place = first === last ? `line ${first}` : `lines ${first} to ${last}`;
  return {
    cause: `has syntax that redgreen cannot parse on ${place}`,
    remedy: "Correct it, or if it is valid, write it another way.",
  };
}

/** What keeps an edit of a file's text from leaving its other bytes as they are. */
export async function obstacleToEditing(tree: Tree, path: string): Promise<Obstacle | undefined> {
  if (await tree.isEditable(path)) return undefined;
  if (await tree.text(path) === undefined) return UNKNOWN_ENCODING;
  const encoding = await tree.encoding(path);
  return {
    cause: `has bytes that redgreen cannot write back as ${encoding}`,
    remedy: SAVE_AS_UTF_8,
  };
}
