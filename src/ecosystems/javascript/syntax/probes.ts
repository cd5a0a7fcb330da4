// Puts calls into source code that show which stretches of it a test reaches.
import { field, type Node } from "../../../syntax/tree.ts";
import { isFunction } from "./literals.ts";

export interface Probed {
  /** Every line keeps its number. */
  text: string;
  /** For each stretch, the probe that runs before it. Undefined where there is no place for one. */
  probes: (number | undefined)[];
}

/** `call` gives the expression for a probe. Probes are numbered from `first`. */
export function withProbes(
  text: string,
  root: Node,
  stretches: { start: number; end: number }[],
  call: (probe: number) => string,
  first: number,
): Probed {
  const numbers = new Map<number, number>();
  const insertions: [number, string][] = [];
  const probes = stretches.map(({ start, end }) => {
    const site = siteAround(root.namedDescendantForIndex(start, end));
    if (!site) return undefined;
    if (numbers.has(site.id)) return numbers.get(site.id);
    const probe = first + numbers.size;
    numbers.set(site.id, probe);
    // The line before may lack its semicolon.
    if (!isArrowBody(site)) insertions.push([site.startIndex, `;${call(probe)};`]);
    else insertions.push([site.startIndex, `(${call(probe)},`], [site.endIndex, ")"]);
    return probe;
  });
  let position = 0;
  const pieces = insertions.toSorted(([a, first], [b]) => a - b || (first === ")" ? -1 : 0))
    .map(([index, insertion]) => text.slice(position, position = index) + insertion);
  return { text: pieces.join("") + text.slice(position), probes };
}

/** The innermost statement or arrow body that runs whenever a node does. */
function siteAround(start: Node | null): Node | undefined {
  for (let node = start; node?.parent; node = node.parent) {
    // Default values and fields run at other times than the statement that declares them.
    if (isFunction(node) || node.type === "class_body") return undefined;
    const isStatement = /^(statement_block|switch_case|switch_default)$/.test(node.parent.type) &&
      /_(statement|declaration)$/.test(node.type);
    if (isStatement || isArrowBody(node)) return node;
  }
}

function isArrowBody(node: Node): boolean {
  return node.parent?.type === "arrow_function" && node.type !== "statement_block" &&
    field(node.parent, "body")?.id === node.id;
}
