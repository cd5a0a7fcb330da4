// Splits a PHP file into its tests, and the imports, helpers and hooks around them.
import type {
  Declaration,
  Rows,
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

const TYPE = /^(class|trait|interface|enum)_declaration$/;
const HOOK = /^(setUp|tearDown|assert(Pre|Post)Conditions$|__)/;

export function declarations(root: Node): Declaration[] {
  return childrenOf(root).flatMap((node): Declaration[] => {
    if (node.type === "namespace_definition") {
      return field(node, "body") ? declarations(field(node, "body")!) : [];
    }
    if (TYPE.test(node.type)) return partsOf(node);
    if (/^(php_tag|declare_statement)$/.test(node.type)) return [];
    if (node.type === "namespace_use_declaration") {
      const names = descendants(node, "namespace_use_clause").map((clause) =>
        descendants(clause, "name").at(-1)!.text
      );
      return [support("helper", [], names, [node])];
    }
    const names = node.type === "function_definition" ? [nameOf(node)] : [];
    const isImport = /^(require|include)/.test(childrenOf(node)[0]?.type ?? "");
    return [support(names.length > 0 || isImport ? "helper" : "loose", [], names, [node])];
  });
}

function partsOf(type: Node): Declaration[] {
  const name = nameOf(type);
  const members = childrenOf(field(type, "body"));
  const header = childrenOf(type).filter(({ id }) => id !== field(type, "body")?.id);
  const base = header.find((part) => part.type === "base_clause");
  const isSuite = !!base && !header.some((part) => part.type === "abstract_modifier") &&
    (name.endsWith("Test") || members.some(isTest));
  // What no test calls by name acts on every test in the class, or else on whoever names the class.
  const hook = (nodes: Node[]): SupportDeclaration =>
    isSuite ? support("hook", [name], [], nodes) : support("helper", [], [name], nodes);
  const parts = members.map((member): Declaration => {
    if (isTest(member)) return isSuite ? test(member, name) : hook([member]);
    if (member.type === "method_declaration") {
      const isHook = HOOK.test(nameOf(member)) ||
        marksOf(member, /^(before|after)(Class)?$/i).length > 0;
      return isHook
        ? hook([member])
        : { ...support("helper", [name], [nameOf(member)], [member]), value: tableIn(member) };
    }
    const names = descendants(member, ["const_element", "property_element", "enum_case"]).map((
      each,
    ) => descendants(each, "name")[0]!.text);
    return names.length > 0 ? support("helper", [name], names, [member]) : hook([member]);
  });
  const traits = members.filter((member) => member.type === "use_declaration");
  const inherits = isSuite && (traits.length > 0 || !/\bTestCase$/.test(base.text));
  return [hook(header), ...inherits ? [inheritedTests(type, [base, ...traits])] : [], ...parts];
}

function isTest(member: Node): boolean {
  const isHidden = childrenOf(member).some(({ type, text }) =>
    type === "visibility_modifier" && text !== "public"
  );
  return member.type === "method_declaration" && !isHidden &&
    (nameOf(member).startsWith("test") || marksOf(member, /^test$/i).length > 0);
}

function docOf({ previousNamedSibling: doc }: Node): Node[] {
  return doc?.type === "comment" && doc.text.startsWith("/**") ? [doc] : [];
}

/** For each annotation or attribute of such a name, the last word of its first argument. */
function marksOf(method: Node, names: RegExp): string[] {
  const annotations = [...(docOf(method)[0]?.text ?? "").matchAll(/@(\w+)([^\n*]*)/g)].map((
    [, name, value],
  ) => [name, value]);
  const attributes = childrenOf(field(method, "attributes")).flatMap(childrenOf)
    .map((
      each,
    ) => [
      each.firstChild!.text.split("\\").at(-1),
      childrenOf(field(each, "parameters"))[0]?.text,
    ]);
  return [...annotations, ...attributes].filter(([name]) => names.test(name!)).map(([, value]) =>
    value?.match(/\w+/g)?.at(-1) ?? ""
  );
}

function test(method: Node, type: string): TestDeclaration {
  const providers = [...new Set(marksOf(method, /^dataProvider$/i))];
  const own = childrenOf(method.parent).filter((member) => providers.includes(nameOf(member)));
  // Cases are named by their number, so a table counts only where it alone makes them all.
  const isOneTable = providers.length === 1 && own[0] && tableIn(own[0]) &&
    marksOf(method, /^testWith/i).length === 0;
  return {
    kind: "test",
    scope: [type],
    nodes: [method, ...docOf(method)],
    alsoUses: [...providers, ...marksOf(method, /^depends/i)],
    tables: own.flatMap((provider) => field(provider, isOneTable ? "name" : "body") ?? []),
    definition: {
      name: `${type}::${nameOf(method)}`,
      line: lineOf(field(method, "name")!),
      firstLine: lineOf(method),
      lastLine: lastLineOf(method),
    },
  };
}

/** The tests that a class gets from the one that it extends, and from its traits. */
function inheritedTests(type: Node, nodes: Node[]): TestDeclaration {
  const [name, line] = [nameOf(type), lineOf(field(type, "name")!)];
  const definition = {
    name,
    line,
    firstLine: line,
    lastLine: line,
    pattern: `^${name}::`,
    generates: true,
  };
  return { kind: "test", scope: [name], nodes, tables: [], definition };
}

/** What a method returns or yields, if it is all written out. */
function tableIn(method: Node): Node | undefined {
  const body = field(method, "body");
  const [only, ...others] = childrenOf(body);
  const table = only?.type === "return_statement" && others.length === 0
    ? childrenOf(only)[0]
    : body;
  return table && rowsOf(table) && table;
}

export function rowsOf(node: Node): Rows | undefined {
  const nodes = childrenOf(node);
  const isTable = node.type === "array_creation_expression"
    ? nodes.every((row) => !row.text.startsWith("..."))
    : node.type === "compound_statement" && nodes.length > 0 &&
      nodes.every((row) => /^yield\b(?!\s+from)/.test(row.text));
  return isTable ? { nodes, ordered: true } : undefined;
}

function support(
  kind: SupportDeclaration["kind"],
  scope: string[],
  names: string[],
  nodes: Node[],
): SupportDeclaration {
  return { kind, scope, names, nodes, member: scope.length > 0 };
}

function nameOf(node: Node): string {
  return field(node, "name")?.text ?? "";
}
