// Takes the test code that does not compile out of a Java file, so that the rest can run.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { blank, type Broken, holdsLine, pruned } from "../../../syntax/prune.ts";
import { contains, type Node } from "../../../syntax/tree.ts";
import { annotationsOf } from "./annotations.ts";

export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const { declarations } = source;
  const tests = declarations.filter((part) => part.kind === "test");
  // Other files may refer to its code by a string, which no compiler checks.
  if (tests.length === 0) return undefined;
  const going = new Map(
    errors.toReversed().flatMap((error) =>
      declarations.filter(({ nodes }) => nodes.some((node) => holdsLine(node, error)))
        .flatMap((part) => victimsOf(part, declarations)).map((node) =>
          [node, error.message] as const
        )
    ),
  );
  const broken: Broken = new Map();
  for (const test of tests) {
    const cause = going.entries().find(([node]) => contains(node, test.nodes[0]!));
    if (cause) broken.set(test, cause[1]);
  }
  const blanks = [...going.keys()].map((node) => blank(source, node.startIndex, node.endIndex));
  return pruned(source, broken, blanks);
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
