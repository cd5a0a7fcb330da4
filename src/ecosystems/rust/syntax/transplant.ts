// Separates a source file's tests from its code, and puts the head's tests onto the base's code.
import type { Source, Tokens } from "../../../syntax/language.ts";
import { descendants, field, isComment, type Node } from "../../../syntax/tree.ts";
import { isMarkedAsTestCode, isRustTest } from "./declarations.ts";
import { examplesIn, isDocComment } from "./examples.ts";
import { importsOf, pathOf } from "./imports.ts";
import { conditionsOfItem, type Item, itemsIn, moduleBody, nameOf, nodesOf } from "./items.ts";
import { namesInScope } from "./names.ts";
import { type Splice, spliced } from "../../../syntax/splice.ts";

/** One version of a file. */
class Side {
  readonly #declared = new Set<number>();

  constructor(readonly source: Source) {
    for (const declaration of source.declarations) {
      if (isRustTest(declaration) && declaration.facts.example !== undefined) continue;
      this.#declared.add(itemAround(declaration.nodes.at(-1)!).id);
    }
  }

  isTestCode(item: Item): boolean {
    return this.#declared.has(item.node.id) || isMarkedAsTestCode(item);
  }

  /** The outermost items that are test code. */
  testItems(container: Node | undefined = this.source.root): Item[] {
    return itemsIn(container).flatMap((item) =>
      this.isTestCode(item) ? [item] : bodyOf(item) ? this.testItems(bodyOf(item)) : []
    );
  }

  textOf(item: Item): string {
    return this.source.text.slice(item.start, endOf(item));
  }
}

/** The item of a file, a module or an `impl` that a node is part of. */
export function itemAround(node: Node): Node {
  const { parent } = node;
  return !parent || /^(source_file|declaration_list)$/.test(parent.type)
    ? node
    : itemAround(parent);
}

function bodyOf({ node }: Item): Node | undefined {
  return /^(mod|impl)_item$/.test(node.type) ? field(node, "body") : undefined;
}

export function withoutTests(source: Source): Tokens {
  const tests = new Set(new Side(source).testItems().flatMap(nodesOf).map(({ id }) => id));
  let examples: Set<number> | undefined;
  const isExample = ({ id }: Node): boolean =>
    (examples ??= new Set(
      examplesIn(source.root).flatMap(({ nodes }) => nodes).map(({ id }) => id),
    )).has(id);
  return {
    ...source.language,
    isLayout: (node) =>
      tests.has(node.id) || node.type === "empty_statement" ||
      // A derive macro can read the docs of a type and its parts, as for a command's help text.
      (isComment(node) && isDocComment(node) && (!documentsType(node) || isExample(node))),
  };
}

function documentsType(comment: Node): boolean {
  let next = comment.nextNamedSibling;
  while (next && /comment$|^attribute_item$/.test(next.type)) next = next.nextNamedSibling;
  return /^(struct_item|enum_item|enum_variant|field_declaration)$/.test(next?.type ?? "");
}

export function transplant(base: Source | undefined, head: Source): string | undefined {
  if (!base) return undefined;
  const merger = new TestCodeMerger(new Side(base), new Side(head));
  return spliced(base.text, merger.between(base.root, head.root));
}

class TestCodeMerger {
  constructor(private readonly base: Side, private readonly head: Side) {}

  /** What turns the test code of a body of the base into that of its like at the head. */
  between(before: Node, after: Node): Splice[] {
    const { base, head } = this;
    const old = itemsIn(before);
    const waiting = Map.groupBy(old, (item) => `${base.isTestCode(item)} ${keyOf(item)}`);
    const code = old.filter((item) => !base.isTestCode(item));
    const inEveryBuild = new Set(
      code.filter((item) => conditionsOfItem(item).length === 0).map(keyOf),
    );
    const splices: Splice[] = [];
    const matched = new Set<Item>();
    // Order matters to macros, so a new item goes after the one that it follows at the head.
    let place = old[0]?.start ?? endOfBody(before);
    for (const item of itemsIn(after)) {
      const isTest = head.isTestCode(item);
      const like = waiting.get(`${isTest} ${keyOf(item)}`)?.shift();
      if (like) {
        matched.add(like);
        place = endOf(like);
        if (isTest) splices.push(replacing(like, head.textOf(item)));
        else if (bodyOf(like) && bodyOf(item)) {
          splices.push(...this.between(bodyOf(like)!, bodyOf(item)!));
        }
      } else if (!inEveryBuild.has(keyOf(item))) {
        const text = isTest ? head.textOf(item) : this.#testsWithin(item, before, after);
        if (text) splices.push({ start: place, end: place, text: `\n${text}\n` });
      }
    }
    for (const item of old.filter((each) => !matched.has(each))) {
      const gone = base.isTestCode(item)
        ? [item]
        : bodyOf(item)
        ? base.testItems(bodyOf(item))
        : [];
      splices.push(
        ...gone.filter((each) => !this.#isNeeded(each)).map((each) => replacing(each, "")),
      );
    }
    return splices;
  }

  /** The base's code uses this test helper, as in a `#[cfg(test)]` statement. */
  #isNeeded(item: Item): boolean {
    const { node } = item;
    if (!/^(use_declaration|(static|const|struct|enum|type)_item)$/.test(node.type)) return false;
    const names = node.type === "use_declaration"
      ? importsOf(node).map(({ name }) => name)
      : [nameOf(node)];
    const used = this.#namesInCode(node.parent!);
    return names.some((name) => used.has(name!));
  }

  #namesInCode(container: Node): Set<string> {
    const code = itemsIn(container).filter((item) => !this.base.isTestCode(item));
    return new Set(
      code.flatMap(({ node }) =>
        descendants(node, ["identifier", "type_identifier"]).map(({ text }) => text)
      ),
    );
  }

  /** What the tests need of an item that the fix adds, without any of its code. */
  #testsWithin(item: Item, before: Node, after: Node): string {
    const { head } = this;
    if (item.node.type === "use_declaration") return this.#sharedImports(item, before, after);
    const body = bodyOf(item);
    if (!body || head.testItems(body).length === 0) return "";
    const parts = itemsIn(body).map((each) => {
      if (head.isTestCode(each)) return head.textOf(each);
      return each.node.type === "use_declaration"
        ? head.textOf(each)
        : moduleBody(each)
        ? this.#testsWithin(each, before, after)
        : "";
    });
    const heading = head.source.text.slice(item.node.startIndex, body.startIndex);
    return `#[cfg(test)]\n${heading}{\n${parts.filter(Boolean).join("\n")}\n}`;
  }

  /** Through `use super::*`, tests lean on what the fix imports from other crates. */
  #sharedImports({ node }: Item, before: Node, after: Node): string {
    const tests = this.head.testItems(after);
    if (tests.length === 0) return "";
    const wanted = new Set(tests.flatMap(({ node }) => namesInScope(node)));
    const taken = this.#namesInCode(before);
    return importsOf(node)
      .filter((each) => wanted.has(each.name) && !taken.has(each.name))
      .filter((each) => !/^(crate|self|super)::/.test(pathOf(each)))
      .map((each) => `#[cfg(test)] use ${pathOf(each)};`).join("\n");
  }
}

/** What an item is called, or for one without a name, what it says. */
function keyOf({ node }: Item): string {
  const parts = node.type === "impl_item"
    ? [field(node, "trait")?.text, field(node, "type")?.text]
    : [nameOf(node) ?? node.text];
  return [node.type, ...parts].join(" ").replace(/\s+/g, " ");
}

/** Inside a body, the grammar gives the `;` after a macro call a node of its own. */
export function endOf({ node }: Pick<Item, "node">): number {
  const next = node.nextSibling;
  return (next?.type === "empty_statement" ? next : node).endIndex;
}

function replacing(item: Item, text: string): Splice {
  return { start: item.start, end: endOf(item), text };
}

function endOfBody(container: Node): number {
  return container.parent ? container.endIndex - 1 : container.endIndex;
}

/** An example means the same on any item, so each new one gets an item of its own at the end. */
export function carriedExamples(base: Source, head: Source): string {
  const textsIn = ({ declarations }: Source): string[] =>
    declarations.filter(isRustTest).flatMap(({ facts }) => facts.example ?? []);
  const fresh = new Set(textsIn(head)).difference(new Set(textsIn(base)));
  return [...fresh].map((text, index) => {
    const comment = text.split("\n").map((line) => `/// ${line}\n`).join("");
    return `\n${comment}#[cfg(doctest)]\nstruct CarriedExample${index};\n`;
  }).join("");
}
