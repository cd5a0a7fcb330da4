// Splits the test code of a Rust file into tests and helpers.
import type {
  Declaration,
  Place,
  SupportDeclaration,
  TestDeclaration,
} from "../../../syntax/language.ts";
import {
  childrenOf,
  descendants,
  field,
  lastLineOf,
  lineOf,
  type Node,
} from "../../../syntax/tree.ts";
import { type Condition, onlyInTests } from "./conditions.ts";
import { type Example, examplesIn } from "./examples.ts";
import { importsOf, wordsOf } from "./imports.ts";
import {
  caseAttributes,
  conditionsOfItem,
  isPlainTest,
  isTestFunction,
  type Item,
  itemsIn,
  macroArguments,
  macroCallIn,
  macroName,
  moduleBody,
  nameOf,
  nodesOf,
} from "./items.ts";
import { Macros, testsOfCall, wrapsOnlyTests } from "./macros.ts";
import {
  childrenOfFile,
  conditionsInTokens,
  type Module,
  moduleOf,
  ownConditions,
} from "./modules.ts";
import { implementedType, memberName } from "./names.ts";
import { workspaceOf } from "./packages.ts";
import { namesAfter, tokensOf } from "./tokens.ts";

/** What it takes to run a test, beyond its definition. Plain data. */
export interface TestFacts {
  /** The same for the same test in any version of its file. */
  identity: string;
  /** The module that it stands in, from the crate's root. */
  module: string[];
  conditions: Condition[];
  /** The test binary knows it by the definition's name, and by no other. */
  isPlain: boolean;
  /** For a macro call, the words that the names of its tests may hold. */
  words?: string[];
  /** For a doctest, its text. */
  example?: string;
}

export interface RustTest extends TestDeclaration {
  facts: TestFacts;
}

/** One name in a `use` list, or one of several tests in a macro call. */
export interface InList {
  /** What to take out of the list in order to remove it. */
  part?: Node[];
}

export function isRustTest(declaration: Declaration): declaration is RustTest {
  return declaration.kind === "test";
}

interface Scope {
  names: string[];
  conditions: Condition[];
  allTestCode: boolean;
}

export async function declarations(root: Node, place: Place): Promise<Declaration[]> {
  const module = await moduleOf(place.path, place.files);
  const reader = new Reader(place, module, new Macros(root, place.path, place.files));
  const scope = { names: [], conditions: module?.conditions ?? [], allTestCode: place.allTestCode };
  const found = [...await reader.items(root, scope), ...await reader.doctests(root)];
  const startOf = ({ nodes }: Declaration): number => nodes.at(-1)!.startIndex;
  return found.toSorted((a, b) => startOf(a) - startOf(b));
}

/** Whether an item's own syntax says that it is there for tests alone. */
export function isMarkedAsTestCode(item: Item): boolean {
  if (isTestFunction(item) || onlyInTests(conditionsOfItem(item))) return true;
  // A module of tests does not have to say `cfg(test)`, if it has nothing to give to other code.
  const inside = itemsIn(moduleBody(item));
  const gives = ({ node }: Item): boolean =>
    node.firstChild?.type === "visibility_modifier" ||
    !/^(use_declaration|(function|const|struct|enum|type)_item)$/.test(node.type);
  return inside.some(isTestFunction) &&
    (isNamedForTests(item) || inside.every((each) => isMarkedAsTestCode(each) || !gives(each)));
}

function isNamedForTests({ node }: Item): boolean {
  return node.firstChild?.type !== "visibility_modifier" && /(^|_)tests?$/.test(nameOf(node) ?? "");
}

class Reader {
  constructor(
    private readonly place: Place,
    private readonly module: Module | undefined,
    private readonly macros: Macros,
  ) {}

  async items(container: Node | undefined, scope: Scope): Promise<Declaration[]> {
    const found: Declaration[] = [];
    for (const item of itemsIn(container)) {
      const allTestCode = scope.allTestCode || await this.#isTestCode(item, scope);
      if (!allTestCode && !/^(mod|impl)_item$/.test(item.node.type)) continue;
      const conditions = [...scope.conditions, ...conditionsOfItem(item)];
      found.push(...await this.#item(item, { ...scope, conditions, allTestCode }));
    }
    return found;
  }

  async #isTestCode(item: Item, scope: Scope): Promise<boolean> {
    if (isMarkedAsTestCode(item)) return true;
    const { node } = item;
    const call = macroCallIn(item);
    if (call && wrapsOnlyTests(call)) return true;
    if (call || node.type === "macro_definition") {
      return this.macros.inThisFile(call ? macroName(call) : nameOf(node)!)?.onlyTests ?? false;
    }
    if (node.type !== "mod_item" || moduleBody(item)) return false;
    // `mod name;` can leave it to the file to say `#![cfg(test)]`.
    const { path, files } = this.place;
    const name = [...scope.names, nameOf(node)].join("::");
    const child = (await childrenOfFile(path, files)).find(({ path }) => path.join("::") === name);
    const file = child?.files.find((each) => files.has(each));
    return file !== undefined && onlyInTests(await ownConditions(file, files));
  }

  async #item(item: Item, scope: Scope): Promise<Declaration[]> {
    const body = moduleBody(item);
    if (body) {
      return await this.items(body, { ...scope, names: [...scope.names, nameOf(item.node)!] });
    }
    if (item.node.type === "impl_item") return implementation(item, scope);
    if (!scope.allTestCode) return [];
    const call = macroCallIn(item);
    if (call) return await this.#macroCall(item, call, scope);
    if (!isTestFunction(item) && !this.#isOwnHarness(item, scope)) {
      return helpers(item, scope.names);
    }
    const nodes = nodesOf(item);
    const test = this.#test(nameOf(item.node)!, nodes, lineOf(field(item.node, "name")!), scope);
    test.facts.isPlain = isPlainTest(item);
    if (!test.facts.isPlain) test.definition.pattern = `^${RegExp.escape(test.definition.name)}::`;
    if (caseAttributes(item.attributes).length > 0) test.tables = [item.node];
    return [test];
  }

  #isOwnHarness({ node }: Item, scope: Scope): boolean {
    const crate = this.module?.crate;
    return crate?.kind === "test" && !crate.harness && crate.root === this.place.path &&
      scope.names.length === 0 && node.type === "function_item" && nameOf(node) === "main";
  }

  async #macroCall(item: Item, call: Node, scope: Scope): Promise<(Declaration & InList)[]> {
    const expansion = await this.macros.find(macroName(call));
    const tests = testsOfCall(call, expansion);
    if (tests.length === 0) {
      const keywords = ["static", "ref", "const", "fn", "struct", "enum", "type", "trait"];
      const names = namesAfter(tokensOf(macroArguments(call)), keywords);
      const kind = names.length > 0 ? "helper" : "loose";
      return [{ kind, names, scope: scope.names, nodes: nodesOf(item) }];
    }
    const inRows = new Set(tests.flatMap(({ tokens }) => tokens.map(({ id }) => id)));
    const shared = tokensOf(macroArguments(call)).filter(({ id, type }) =>
      !inRows.has(id) && type !== "," && type !== ";"
    );
    return tests.map(({ name, tokens, isRow }) => {
      const own = isRow ? tokens : nodesOf(item);
      const conditions = [...scope.conditions, ...conditionsInTokens(tokens)];
      const line = lineOf(tokens.find(({ text }) => text === name) ?? call);
      const test = this.#test(name, own, line, { ...scope, conditions });
      test.definition.generates = true;
      // Calls and rows can share a line, which then does not tell whose a test is.
      test.definition.pattern = `(^|::|_)${RegExp.escape(name)}($|::|_)`;
      const words = tokens.flatMap((token) => descendants(token, ["identifier", "primitive_type"]));
      test.facts.words = [...words.map(({ text }) => text), ...expansion?.fixedNames ?? []];
      if (!isRow) return test;
      return {
        ...test,
        part: own,
        nodes: [...item.attributes, field(call, "macro")!, ...shared, ...own],
      };
    });
  }

  #test(name: string, nodes: Node[], line: number, scope: Scope): RustTest {
    const module = [...this.module?.path ?? [], ...scope.names];
    const identity = [...scope.names, name].join("::");
    return {
      kind: "test",
      scope: scope.names,
      nodes,
      tables: [],
      identity,
      definition: {
        name: [...module, name].join("::"),
        line,
        firstLine: lineOf(nodes[0]!),
        lastLine: lastLineOf(nodes.at(-1)!),
      },
      facts: { identity, module, conditions: scope.conditions, isPlain: false },
    };
  }

  async doctests(root: Node): Promise<RustTest[]> {
    const { module, place: { path, files } } = this;
    if (!module?.crate.hasDoctests || onlyInTests(module.conditions)) return [];
    const examples = examplesIn(root).filter(({ conditions }) => !onlyInTests(conditions));
    if (examples.length === 0) return [];
    const workspace = await workspaceOf(module.owner.folder, files);
    const file = workspace === "" ? path : path.slice(workspace.length + 1);
    return examples.map((example) => doctest(example, file, module));
  }
}

function doctest(example: Example, file: string, module: Module): RustTest {
  const { nodes, firstLine, lastLine, text } = example;
  const item = [...module.path, ...example.item].join("::");
  const name = [file, "-", item, `(line ${firstLine})`].filter(Boolean).join(" ");
  const conditions = [...module.conditions, ...example.conditions];
  return {
    kind: "test",
    scope: [],
    nodes,
    tables: [],
    identity: `example of ${example.item.at(-1) ?? "the module"}`,
    definition: { name, line: firstLine, firstLine, lastLine },
    facts: { identity: text, module: module.path, conditions, isPlain: false, example: text },
  };
}

function helpers(item: Item, scope: string[]): (SupportDeclaration & InList)[] {
  const { node, attributes } = item;
  if (node.type === "use_declaration") {
    return importsOf(node).map((each) => ({
      kind: "helper",
      scope,
      names: each.name === "*" || each.name === "_" ? [] : [each.name],
      nodes: [...attributes, ...wordsOf(each)],
      part: [each.specifier],
    }));
  }
  const name = field(node, "alias")?.text ?? nameOf(node);
  const inside = childrenOf(field(node, "body")).flatMap((each) => nameOf(each) ?? []);
  const names = name === undefined ? inside : [name];
  // A trait's methods are called without naming it.
  if (node.type === "trait_item") names.push(...inside);
  return [{ kind: names.length > 0 ? "helper" : "loose", scope, names, nodes: nodesOf(item) }];
}

function implementation(item: Item, { names: scope, allTestCode }: Scope): SupportDeclaration[] {
  const { node } = item;
  const members = itemsIn(field(node, "body"));
  const helper = { kind: "helper", scope } as const;
  if (!allTestCode || !field(node, "trait")) {
    return members.filter((member) => allTestCode || isMarkedAsTestCode(member)).map((member) => (
      { ...helper, member: true, names: [memberName(member.node, node)], nodes: nodesOf(member) }
    ));
  }
  // Whoever holds a value of the type may have these methods called for it.
  const type = implementedType(node);
  const isOwnType = childrenOf(node.parent).some((other) => nameOf(other) === type);
  const names = isOwnType ? [type] : members.flatMap((member) => nameOf(member.node) ?? []);
  return [{ ...helper, member: !isOwnType, names, nodes: nodesOf(item) }];
}
