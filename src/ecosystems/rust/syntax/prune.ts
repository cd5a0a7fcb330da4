// Takes the test code that does not build out of a file, so that the other tests can run.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { addUsers, blank, type Broken, brokenBy, pruned, sees } from "../../../syntax/prune.ts";
import type { Splice } from "../../../syntax/splice.ts";
import { contains, type Node } from "../../../syntax/tree.ts";
import { type InList, isRustTest } from "./declarations.ts";
import { itemsIn } from "./items.ts";
import { namesInScope } from "./names.ts";
import { endOf, itemAround } from "./transplant.ts";

/** Lints that `deny(warnings)` makes errors of once the only user of something has gone. */
const LEFT_UNUSED = /^(dead_code|unused_imports|unused_macros|unused_extern_crates): /;

export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const excused = new Map<string, Splice>();
  const broken = brokenBy(errors, (error) => {
    const node = nodeAt(source, error);
    const found = node ? declarationsAt(source, node) : [];
    const lint = LEFT_UNUSED.exec(error.message)?.[1];
    if (!node || !lint || found.some(isRustTest)) return found;
    const { startIndex: start } = itemAround(node);
    const text = `#[allow(${lint})] `;
    if (!source.text.endsWith(text, start)) excused.set(start + lint, { start, end: start, text });
    return [];
  });
  spread(source, broken);
  const blanks = stretchesOf([...broken.keys()], source).map((stretch) =>
    blank(source, ...stretch)
  );
  const kept = [...excused.values()]
    .filter((splice) => !blanks.some(({ start }) => start === splice.start));
  return pruned(source, broken, [...blanks, ...kept]);
}

function nodeAt({ root, text }: Source, { line, column }: BuildError): Node | null {
  const lineText = text.split("\n", line)[line - 1] ?? "";
  // The compiler counts characters, and the syntax tree counts UTF-16 units.
  const offset = column === undefined
    ? Math.max(0, lineText.search(/\S/))
    : [...lineText].slice(0, column - 1).join("").length;
  const row = line - 1;
  return root.descendantForPosition({ row, column: offset }, { row, column: offset + 1 });
}

/** Those that hold the node. Failing that, all that share its item, as the names in a `use` do. */
function declarationsAt({ declarations }: Source, node: Node): Declaration[] {
  const compiled = declarations.filter((each) =>
    !isRustTest(each) || each.facts.example === undefined
  );
  const holding = compiled.filter(({ nodes }) => nodes.some((each) => contains(each, node)));
  if (holding.length > 0) return holding;
  const item = itemAround(node);
  if (item.type === "mod_item" || !item.parent) return [];
  const inside = compiled.filter(({ nodes }) => contains(item, nodes.at(-1)!));
  // Of an `impl` in the file's own code, the few members that are test code are not to blame.
  const isAllTestCode = item.type !== "impl_item" ||
    inside.length === itemsIn(item.childForFieldName("body") ?? undefined).length;
  return isAllTestCode ? inside : [];
}

/**
 * Whatever names a broken helper goes with it. Left to the compiler, the name could find
 * another meaning through a glob import, and the test would no longer be the same.
 */
function spread(source: Source, broken: Broken): void {
  const uses = new Map<Declaration, Set<string>>();
  addUsers(source, broken, (helper) => {
    if (helper.member) return () => false;
    const [name] = helper.names;
    const hiders = source.declarations.filter((other) =>
      other.kind !== "test" && !other.member && other.names[0] === name &&
      other.scope.length > helper.scope.length
    );
    return (user) => {
      if (hiders.some((each) => sees(user, each))) return false;
      if (!uses.has(user)) uses.set(user, new Set(user.nodes.flatMap(namesInScope)));
      return uses.get(user)!.has(name!);
    };
  });
}

type Stretch = [start: number, end: number];

function stretchesOf(broken: Declaration[], { declarations }: Source): Stretch[] {
  const itemOf = ({ nodes }: Declaration): Node => itemAround(nodes.at(-1)!);
  const starts = new Map<number, number>();
  const siblings = Map.groupBy(declarations, (each) => itemOf(each).id);
  return [...Map.groupBy(broken, (each) => itemOf(each).id)].flatMap(([id, gone]) => {
    const left = siblings.get(id)!.filter((each) => !gone.includes(each));
    if (left.length > 0) return partsOfList(gone.map(partOf), left.map(partOf));
    const item = itemOf(gone[0]!);
    if (!starts.has(id)) {
      for (const { node, start } of itemsIn(item.parent!)) starts.set(node.id, start);
    }
    return [[starts.get(id)!, endOf({ node: item })]];
  });
}

function partOf({ part, nodes }: Declaration & InList): Node[] {
  return part ?? nodes;
}

function partsOfList(gone: Node[][], left: Node[][]): Stretch[] {
  const stretches = gone.map((part): Stretch => [
    part[0]!.startIndex,
    (separatorAfter(part) ?? part.at(-1)!).endIndex,
  ]);
  // A macro that was called without a separator at the end may not accept one.
  const end = gone.find((part) => !separatorAfter(part))?.[0];
  const last = left.at(-1)!;
  const spare = end?.parent?.type === "token_tree" && separatorAfter(last);
  return spare ? [...stretches, [spare.startIndex, spare.endIndex]] : stretches;
}

function separatorAfter(part: Node[]): Node | undefined {
  let next = part.at(-1)!.nextSibling;
  while (next?.type.endsWith("comment")) next = next.nextSibling;
  return next?.type === "," || next?.type === ";" ? next : undefined;
}
