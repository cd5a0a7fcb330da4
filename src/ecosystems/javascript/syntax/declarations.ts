// Splits a test file into tests, helpers, hooks and loose code, through groups and loops.
import type {
  Declaration,
  Place,
  TestDeclaration,
  TestDefinition,
} from "../../../syntax/language.ts";
import {
  childrenOf,
  contains,
  descendants,
  field,
  lastLineOf,
  lineOf,
  type Node,
} from "../../../syntax/tree.ts";
import { type Binding, bindingsOf } from "./bindings.ts";
import { type Registration, takesTitleAndBody, Vocabulary } from "./calls.ts";
import { importedRegistrars } from "./imported_registrars.ts";
import { argumentsOf, isFunction, unwrap } from "./literals.ts";
import { callsTo, loopOf, tablesBehind, tablesWithin } from "./tables.ts";
import { fullName, type Title, titleOf } from "./titles.ts";

/** What lies around a statement. */
interface Context {
  scope: string[];
  titles: Title[];
  /** Within a function, whose callers may put groups around it. */
  open: boolean;
  /** Loop heads, conditions and modifiers: they are part of each test inside. */
  around: Node[];
  tables: Node[];
}

export async function declarations(root: Node, place: Place): Promise<Declaration[]> {
  if (!place.allTestCode) return [];
  const reader = new Reader(root, place.path, await importedRegistrars(root, place));
  reader.block(root, { scope: [], titles: [], open: false, around: [], tables: [] });
  // A manual mock stands in for its module, whether or not a test names what is in it.
  const isMock = place.path.split("/").includes("__mocks__");
  return reader.found.map((part) =>
    isMock && part.kind !== "test" ? { ...part, kind: "hook" } : part
  );
}

class Reader {
  readonly found: Declaration[] = [];
  readonly #words: Vocabulary;
  /** The file's functions that register tests when it calls them, by name. */
  readonly #registrars = new Map<string, Node>();
  readonly #scopesSeen = new Map<string, number>();

  constructor(root: Node, private readonly path: string, private readonly imported: Set<string>) {
    this.#words = new Vocabulary(root);
    const functions = descendants(root, ["function_declaration", "variable_declarator"])
      .filter((node) => isFunction(field(node, "value") ?? node));
    for (const node of functions.filter((each) => this.#words.registersTests(each))) {
      const name = field(node, "name")!;
      const calls = callsTo(name);
      if (calls.length === 0) continue;
      if (calls.every(takesTitleAndBody)) this.#words.addWrapper(name.text);
      else this.#registrars.set(name.text, name);
    }
  }

  block(body: Node, context: Context): void {
    const isBlock = /^(program|statement_block|else_clause)$/.test(body.type);
    for (const statement of isBlock ? childrenOf(body) : [body]) {
      this.#statement(statement, context);
    }
  }

  #statement(statement: Node, context: Context): void {
    const { scope } = context;
    const bindings = bindingsOf(statement, this.path);
    if (bindings) return bindings.forEach((binding) => this.#binding(binding, context));
    const isWrapped = /^(expression|return)_statement$/.test(statement.type);
    const node = unwrap(isWrapped && childrenOf(statement)[0] || statement);
    const callee = field(node, "function")?.text ?? "";
    // Such a call is a row of the tests that it makes.
    if (this.#registrars.has(callee)) return;
    const registration = this.#words.registration(node);
    if (registration?.kind === "test") return this.#test(registration, context);
    if (registration?.kind === "group") return this.#group(registration, context);
    if (this.imported.has(callee)) return this.#generator(node, context);
    if (!registration && this.#makesTests(node)) return this.#container(node, context);
    const isHook = registration !== undefined || statement.type === "import_statement";
    this.found.push({ kind: isHook ? "hook" : "loose", scope, names: [], nodes: [statement] });
  }

  #binding(binding: Binding, context: Context): void {
    const name = this.#registrars.get(binding.names[0] ?? "");
    const owner = name?.parent;
    if (!name || !owner || !binding.nodes.some((node) => contains(node, owner))) {
      return void this.found.push({ kind: "helper", scope: context.scope, ...binding });
    }
    const registrar = field(owner, "value") ?? owner;
    const calls = callsTo(name);
    const loops = calls.flatMap(ancestorsOf).flatMap((node) => loopOf(node) ?? []);
    this.block(field(registrar, "body")!, {
      scope: this.#within(context, name.text),
      titles: [],
      open: true,
      around: [...calls, ...loops.flatMap(({ head }) => head), ...parametersOf(registrar)],
      tables: [name, ...loops.flatMap(({ table }) => tablesBehind(table))],
    });
  }

  #makesTests(node: Node): boolean {
    return this.#words.registersTests(node) || descendants(node, "call_expression").some((call) => {
      const callee = field(call, "function")!.text;
      return this.#registrars.has(callee) || this.imported.has(callee);
    });
  }

  #test(registration: Registration, context: Context): void {
    const { call, table, title, callback } = registration;
    const names = fullName([...context.titles, titleOf(registration)], context.open);
    const tables = [...tablesBehind(table), ...tablesWithin(callback)];
    // After a long table, the title's line is the one that tells the test.
    this.#addTest(call, context, { ...names, line: lineOf(table ? title! : call) }, tables);
  }

  /** A call to a function of another file that registers tests. */
  #generator(call: Node, context: Context): void {
    const title = { text: `${field(call, "function")!.text}(…)`, pattern: ".*" };
    const names = fullName([...context.titles, title], context.open);
    this.#addTest(call, context, { ...names, line: lineOf(call), generates: true }, []);
  }

  #addTest(
    call: Node,
    { scope, around, tables }: Context,
    definition: Omit<TestDefinition, "firstLine" | "lastLine">,
    ownTables: Node[],
  ): void {
    const test: TestDeclaration = {
      kind: "test",
      scope,
      nodes: [call, ...around],
      tables: [...tables, ...ownTables],
      definition: { ...definition, firstLine: lineOf(call), lastLine: lastLineOf(call) },
    };
    this.found.push(test);
  }

  #group(registration: Registration, context: Context): void {
    const { call, table, title, callback } = registration;
    const body = field(callback, "body");
    const own = titleOf(registration);
    if (!body) {
      return void this.found.push({
        kind: "loose",
        scope: context.scope,
        names: [],
        nodes: [call],
      });
    }
    const callee = field(call, "function")!;
    const isPlain = callee.type === "identifier" && !/^[xf]/.test(callee.text);
    const modifiers = [...isPlain ? [] : [callee], ...argumentsOf(call)]
      .filter((node) => !contains(node, title!) && !contains(node, body));
    this.block(body, {
      scope: this.#within(context, own.text),
      titles: [...context.titles, own],
      open: context.open,
      around: [...context.around, ...modifiers, ...table ? parametersOf(callback!) : []],
      tables: [...context.tables, ...tablesBehind(table)],
    });
  }

  /** A loop, a condition, or any other code with tests inside. */
  #container(node: Node, context: Context): void {
    const loop = loopOf(node);
    const parts = loop ? [loop.body] : partsOf(node);
    const bodies = parts.filter((part) => this.#makesTests(part));
    const head = loop?.head ?? parts.filter((part) => !bodies.includes(part));
    const isBlock = node.type === "statement_block";
    for (const body of isBlock ? [node] : bodies) {
      this.block(body, {
        ...context,
        scope: this.#within(context, this.#firstTitleIn(body)),
        // A callback may be run inside a group of somebody else's making.
        open: context.open || (!loop && node.type === "call_expression"),
        around: [...context.around, ...isBlock ? [] : head],
        tables: [...context.tables, ...tablesBehind(loop?.table)],
      });
    }
  }

  #firstTitleIn(body: Node): string {
    for (const call of descendants(body, "call_expression")) {
      const title = this.#words.registration(call)?.title;
      if (title) return `{${title.text.slice(0, 200)}}`;
    }
    return "{}";
  }

  /** Blocks of one name are still different scopes. */
  #within({ scope }: Context, name: string): string[] {
    const key = JSON.stringify([...scope, name]);
    const count = (this.#scopesSeen.get(key) ?? 0) + 1;
    this.#scopesSeen.set(key, count);
    return [...scope, count === 1 ? name : `${name} (${count})`];
  }
}

function partsOf(node: Node): Node[] {
  return node.type === "call_expression"
    ? [field(node, "function")!, ...argumentsOf(node)]
    : childrenOf(node);
}

function parametersOf(callback: Node): Node[] {
  const parameters = field(callback, "parameters") ?? field(callback, "parameter");
  return parameters ? [parameters] : [];
}

function ancestorsOf(node: Node): Node[] {
  return node.parent ? [node.parent, ...ancestorsOf(node.parent)] : [];
}
