// Takes the test code that does not compile out of a Java file, so that the rest can run.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { contains, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { annotationsOf } from "./annotations.ts";

export function prune({ text, declarations }: Source, errors: BuildError[]): Pruned | undefined {
  const tests = declarations.filter((part) => part.kind === "test");
  // Other files may refer to its code by a string, which no compiler checks.
  if (tests.length === 0) return undefined;
  const going = new Map<Node, string>();
  for (const { line, message } of errors.toReversed()) {
    const holdsLine = (node: Node): boolean => lineOf(node) <= line && line <= lastLineOf(node);
    for (const part of declarations.filter(({ nodes }) => nodes.some(holdsLine))) {
      for (const node of victimsOf(part, declarations)) going.set(node, message);
    }
  }
  if (going.size === 0) return undefined;
  for (const { startIndex: start, endIndex: end } of going.keys()) {
    text = text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, " ") + text.slice(end);
  }
  const dropped = tests.flatMap(({ nodes, definition: { name } }) => {
    const cause = [...going].find(([node]) => contains(node, nodes[0]!));
    return cause ? { name, message: cause[1] } : [];
  });
  return { text, dropped };
}

/** A part goes alone only if the compiler will miss it wherever it is used. Else its class goes. */
function victimsOf(part: Declaration, all: Declaration[]): Node[] {
  const node = part.nodes[0]!;
  if (part.kind === "test") return [part.definition.generates ? typeAround(node) : node];
  if (node.type === "import_declaration") return [node];
  const [name = ""] = part.names;
  const isOverloaded = all.some((other) =>
    other !== part && other.kind !== "test" && other.names.includes(name)
  );
  const goesAlone = part.kind === "helper" && /^(method|field)_declaration$/.test(node.type) &&
    !isOverloaded && annotationsOf(node, /^(?!SuppressWarnings)./).length === 0;
  if (!goesAlone) return part.kind === "loose" ? [] : [typeAround(node)];
  return [node, ...all.flatMap(({ alsoUses, nodes }) => alsoUses?.includes(name) ? nodes : [])];
}

function typeAround(node: Node): Node {
  return node.parent!.type.endsWith("_declaration") ? node.parent! : typeAround(node.parent!);
}
