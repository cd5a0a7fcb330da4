// A file of test code in the smallest parts that can fail to load, and what each of them needs.
import type { Declaration, Source } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { decoratorsOf, fixtureDecorator, undecorated } from "./calls.ts";
import { asAttribute, namesUsed } from "./names.ts";
import { definedName, helper, statementsIn, supportIn } from "./statements.ts";

export interface Part {
  declaration: Declaration;
  /** The statement that holds it. A member is a part of each test class that inherits it. */
  statement: Node;
  /** How other parts refer to it. A member is spelled `.name`. */
  names: string[];
  /** The names that it needs as its file loads. */
  loads: string[];
  /** Those, and the names that it needs when it is called. */
  uses: string[];
}

/** Unlike among the declarations, a class is only its header, and each member stands alone. */
export function partsOf({ root, declarations }: Source): Part[] {
  const written = partsIn(root, []);
  const byNode = new Map(written.map((part) => [part.statement.id, part]));
  const tests = new Set<number>();
  const inherited = declarations.flatMap((declaration): Part[] => {
    const { kind, scope, nodes } = declaration;
    if (kind === "test" && declaration.definition.name.endsWith("::*")) {
      const owner = written.find((part) => isClass(part) && pathOf(part) === scope.join("."));
      return owner ? [{ ...owner, declaration, names: [] }] : [];
    }
    const part = byNode.get(nodes.at(-1)?.id ?? -1);
    if (!part || isClass(part)) return [];
    if (kind === "test") tests.add(part.statement.id);
    const isHere = part.declaration.scope.join(".") === scope.join(".");
    const isNew = kind === "test" || (scope.length > 0 && !isHere && isMember(declaration, part));
    return isNew ? [{ ...part, declaration }] : [];
  });
  return [...written.filter(({ statement }) => !tests.has(statement.id)), ...inherited];
}

/** The declaration of a whole class ends with its last member, and is not that member. */
function isMember(declaration: Declaration, { declaration: own }: Part): boolean {
  return declaration.kind !== "test" && own.kind !== "test" &&
    declaration.names[0] === own.names[0];
}

function partsIn(body: Node | undefined, scope: string[]): Part[] {
  const constants = new Set<string>();
  return statementsIn(body).flatMap((statement): Part[] => {
    const { node } = statement;
    const name = definedName(node, "class");
    const declared = name === undefined
      ? supportIn(statement, scope, constants)
      : [helper([name], [node], scope)];
    const parts = declared.map((declaration): Part => {
      const isImport = node.type.startsWith("import_");
      const names = isImport ? declaration.names : declaration.names.filter(isBare);
      return {
        declaration,
        statement: node,
        names: scope.length > 0 ? names.map(asAttribute) : names,
        ...isImport ? { loads: [], uses: [] } : needsOf(node, scope),
      };
    });
    if (name === undefined) return parts;
    return [...parts, ...partsIn(field(undecorated(node), "body"), [...scope, name])];
  });
}

function needsOf(statement: Node, scope: string[]): Pick<Part, "loads" | "uses"> {
  const definition = undecorated(statement);
  const body = field(definition, "body");
  const parameters = childrenOf(field(definition, "parameters"));
  const eager = !definition.type.endsWith("_definition") ? [statement] : [
    ...decoratorsOf(statement),
    ...parameters.flatMap((each) => [field(each, "type"), field(each, "value")]),
    field(definition, "return_type"),
    field(definition, "superclasses"),
  ];
  const bare = eager.flatMap((node) => node ? namesUsed(node) : []);
  // In a class body, a bare name may be an earlier member.
  const loads = scope.length > 0 ? [...bare, ...bare.filter(isBare).map(asAttribute)] : bare;
  if (!body || definition.type !== "function_definition") return { loads, uses: loads };
  // A parameter is a fixture or a row's value, whatever else has its name.
  const own = parameters.map((each) => descendants(each, "identifier")[0]?.text);
  const called = namesUsed(definition).filter((name) => !own.includes(name));
  return { loads, uses: [...loads, ...called] };
}

function isBare(name: string): boolean {
  return !name.startsWith(".");
}

export function isClass({ statement, declaration }: Part): boolean {
  return declaration.kind !== "test" && definedName(statement, "class") !== undefined;
}

export function isFunction({ statement }: Part): boolean {
  return definedName(statement, "function") !== undefined;
}

export function isImport({ statement }: Part): boolean {
  return statement.type.startsWith("import_");
}

export function isFixture({ statement }: Part): boolean {
  return fixtureDecorator(statement) !== undefined;
}

/** The scope of a class's members, joined by dots. */
export function pathOf({ declaration, statement }: Part): string {
  return [...declaration.scope, definedName(statement, "class")].join(".");
}
