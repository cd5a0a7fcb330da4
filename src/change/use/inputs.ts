// Whether a test only passes what a module makes on to the code that it tests.
import { stemOf } from "../../base/paths.ts";
import type { Declaration, Source, SupportDeclaration } from "../../syntax/language.ts";
import { contains, descendants, field, type Node } from "../../syntax/tree.ts";
import type { Change } from "../change.ts";

export function givesOnlyInput({ head, kinds }: Change, test: Source, module: string): boolean {
  const modules = new Set(
    head.paths.filter((path) => kinds.isCode(path) && !kinds.isTestPath(path)).map(stemOf),
  );
  const imports = test.declarations.filter((part): part is SupportDeclaration =>
    part.kind === "helper" && !part.value && !part.nodes.some(({ text }) => /[\n(]/.test(text))
  );
  const wordsOf = ({ nodes }: Declaration): string[] =>
    nodes.flatMap(({ text }) => text.split(/[^\w-]+/));
  const own = imports.filter((part) => wordsOf(part).includes(module));
  const others = imports.filter((part) =>
    !own.includes(part) && wordsOf(part).some((word) => modules.has(word))
  );
  const tested = new Set(others.flatMap(({ names }) => names));
  const uses = usesOf(test.root, own.flatMap(({ names }) => names))
    .filter((use) => !imports.some(({ nodes }) => nodes.some((node) => contains(node, use))));
  return uses.length > 0 &&
    uses.every((use) => isArgument(use, tested) || isHeldForArgument(use, tested));
}

function usesOf(scope: Node, names: string[]): Node[] {
  return descendants(scope, "identifier").filter(({ text }) => names.includes(text));
}

function isArgument(use: Node, tested: Set<string>): boolean {
  for (let node = use; node.parent; node = node.parent) {
    const callee = field(node.parent, "arguments")?.id === node.id && node.parent.firstNamedChild;
    if (callee && tested.has(/^[\w$]*/.exec(callee.text)![0])) return true;
  }
  return false;
}

/** It gives a variable its value, and that is only ever an argument. */
function isHeldForArgument(use: Node, tested: Set<string>): boolean {
  for (let node = use; node.parent; node = node.parent) {
    const { parent } = node;
    if ((field(parent, "right") ?? field(parent, "value"))?.id !== node.id) continue;
    const variable = field(parent, "left") ?? field(parent, "name");
    const later = usesOf(parent.parent?.parent ?? parent, [variable?.text ?? ""])
      .filter(({ startIndex }) => startIndex > node.endIndex);
    return later.length > 0 && later.every((each) => isArgument(each, tested));
  }
  return false;
}
