// Turns the statements of a module or a class into the helpers and hooks that they declare.
import type { SupportDeclaration } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { isHookName } from "../conventions.ts";
import { argumentOf, fixtureDecorator, undecorated } from "./calls.ts";
import { asAttribute, namesBound, strings } from "./names.ts";

/** A statement, with the conditions of the `if` blocks around it. */
export interface Statement {
  node: Node;
  conditions: Node[];
}

const BRANCHING = /^((if|try)_statement|(elif|else|except|finally)_clause|block)$/;

/** The statements of a body, without those that do nothing when it is imported. */
export function statementsIn(body: Node | undefined, conditions: Node[] = []): Statement[] {
  return childrenOf(body).flatMap((node): Statement[] => {
    if (isMainGuard(node) || isFiller(node)) return [];
    if (BRANCHING.test(node.type)) {
      return statementsIn(node, [...conditions, ...[field(node, "condition") ?? []].flat()]);
    }
    return /_(statement|definition)$/.test(node.type) ? [{ node, conditions }] : [];
  });
}

export function isMainGuard(node: Node): boolean {
  const condition = node.type === "if_statement" && field(node, "condition");
  return !!condition && strings(condition).includes("__main__");
}

function isFiller(node: Node): boolean {
  return node.type === "pass_statement" || node.type === "future_import_statement" ||
    (node.type === "expression_statement" && /^(string|ellipsis)$/.test(childrenOf(node)[0]!.type));
}

/** The name of the function or class that a statement defines. */
export function definedName(statement: Node, type: "function" | "class"): string | undefined {
  const definition = undecorated(statement);
  return definition.type === `${type}_definition` ? field(definition, "name")?.text : undefined;
}

export function helper(names: string[], nodes: Node[], scope: string[]): SupportDeclaration {
  const kind = names.length === 0 ? "loose" : names.some(isHookName) ? "hook" : "helper";
  const member = scope.length > 0;
  return { kind, names: [...names, ...names.map(asAttribute)], nodes, scope, member };
}

/** `constants` are the variables that earlier statements of the same body set. */
export function supportIn(
  { node, conditions }: Statement,
  scope: string[],
  constants: Set<string>,
): SupportDeclaration[] {
  if (node.type.startsWith("import_")) return importsIn(node, scope);
  const nodes = [...conditions, node];
  const name = definedName(node, "function") ?? definedName(node, "class");
  if (name !== undefined) {
    const fixture = fixtureDecorator(node);
    const alias = fixture && argumentOf(fixture, "name");
    const declared = helper([...alias ? strings(alias) : [], name], nodes, scope);
    const autouse = fixture && argumentOf(fixture, "autouse");
    return [autouse && autouse.type !== "false" ? { ...declared, kind: "hook" } : declared];
  }
  const [expression] = node.type === "expression_statement" ? childrenOf(node) : [];
  const names = expression?.type === "assignment" ? namesBound(expression) : [];
  if (names.length > 0) {
    for (const each of names) constants.add(each);
    const isPlain = field(expression, "left")?.type === "identifier" && conditions.length === 0;
    const value = isPlain ? field(expression, "right") : undefined;
    return [{ ...helper(names, nodes, scope), value }];
  }
  // `CASES.append(…)`, `CASES += …` and `CASES[key] = …` are part of what the constant holds.
  const subject = expression && descendants(expression, "identifier")[0]?.text;
  return [helper(subject && constants.has(subject) ? [subject] : [], nodes, scope)];
}

function importsIn(statement: Node, scope: string[]): SupportDeclaration[] {
  const source = field(statement, "module_name");
  const specifiers = childrenOf(statement).filter(({ id }) => id !== source?.id);
  return specifiers.map((specifier) => {
    const nodes = source ? [source, specifier] : [specifier];
    const [first, ...rest] = descendants(field(specifier, "alias") ?? specifier, "identifier");
    // `import a.b` matters only to code that goes on to name `b`.
    const name = rest.length > 0 ? asAttribute(rest.at(-1)!.text) : first?.text;
    return { kind: "helper", names: name ? [name] : [], nodes, scope };
  });
}
