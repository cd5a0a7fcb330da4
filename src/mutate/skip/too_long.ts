// Changes, lines and chains that nobody writes by hand, and that the rules would be slow on.
import type { Obstacle } from "../../syntax/obstacles.ts";
import type { Node } from "../../syntax/tree.ts";
import { isBlock } from "../code/kinds.ts";

const LARGEST_CHANGE = 200_000;
const LONGEST_LINE = 1000;
/** The rules recurse along a chain such as `a + b + c`. */
const LONGEST_CHAIN = 200;

/** What keeps these added lines of one file from being mutated. */
export function obstacleInAmount(added: string[]): Obstacle | undefined {
  const written = added.filter(({ length }) => length <= LONGEST_LINE);
  return written.join("").length <= LARGEST_CHANGE ? undefined : {
    cause: `gains more than ${LARGEST_CHANGE} characters`,
    remedy: "Split the file, or the change.",
  };
}

/** From 1. */
export function longLinesIn(text: string): Set<number> {
  const lines = text.split("\n");
  return new Set(lines.flatMap(({ length }, row) => length > LONGEST_LINE ? row + 1 : []));
}

export function isLongChain(node: Node): boolean {
  let link: Node | null = node;
  for (let length = 0; link && length < LONGEST_CHAIN; length++) link = link.firstNamedChild;
  return link !== null && !isBlock(node);
}

export function longLine(line: number): Obstacle {
  return {
    cause: `has more than ${LONGEST_LINE} characters on line ${line}`,
    remedy: "If that is code, break the line.",
  };
}

export function longChain(line: number): Obstacle {
  return {
    cause: `has a chain of more than ${LONGEST_CHAIN} operands or calls on line ${line}`,
    remedy: "Split the chain.",
  };
}
