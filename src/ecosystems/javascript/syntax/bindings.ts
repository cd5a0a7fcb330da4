// The helpers that a statement declares: imports, exports, constants, functions and classes.
import type { SupportDeclaration } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { keyOf, textOf, untyped, unwrap } from "./literals.ts";
import { moduleName, specifierOf } from "./modules.ts";
import { boundBy } from "./names.ts";

export type Binding = Pick<SupportDeclaration, "names" | "nodes" | "value" | "alsoUses">;

/**
 * Undefined for a statement that does more than to declare. A default export goes by the name of
 * its module, `path`, which is all that its importers say of it.
 */
export function bindingsOf(statement: Node, path: string): Binding[] | undefined {
  switch (statement.type) {
    case "import_statement":
      return imported(statement);
    case "export_statement":
      return exported(statement, path);
    case "lexical_declaration":
    case "variable_declaration":
    case "using_declaration":
      return childrenOf(statement).flatMap(declared);
    case "expression_statement":
      return assignedToExports(childrenOf(statement)[0], path);
    case "ambient_declaration":
    case "function_signature":
    case "empty_statement":
    case "hash_bang_line":
      return [];
  }
  const name = statement.type.endsWith("_declaration") ? field(statement, "name") : undefined;
  return name && [{ names: [name.text], nodes: [statement] }];
}

function imported(statement: Node): Binding[] | undefined {
  const [clause] = childrenOf(statement);
  if (!clause?.type.endsWith("_clause")) return undefined;
  const source = specifierOf(statement) ?? specifierOf(clause)!;
  return childrenOf(clause).flatMap((part): Binding[] => {
    if (part.type === "named_imports") return childrenOf(part).map((each) => named(each, source));
    const names = descendants(part, "identifier").map(({ text }) => text);
    return names.length > 0 ? [whole(names, part, source)] : [];
  });
}

function named(specifier: Node, source: Node | undefined): Binding {
  const name = field(specifier, "alias") ?? field(specifier, "name") ?? specifier;
  return { names: [name.text], nodes: source ? [specifier, source] : [specifier] };
}

function whole(names: string[], node: Node, source: Node): Binding {
  return { names, nodes: [node, source], alsoUses: [moduleName(textOf(source))] };
}

function exported(statement: Node, path: string): Binding[] {
  const declaration = field(statement, "declaration");
  const isDefault = statement.children.some((child) => child?.type === "default");
  if (declaration && !isDefault) return bindingsOf(declaration, path) ?? [];
  if (isDefault) {
    const own = field(declaration, "name");
    return [{ names: [...own ? [own.text] : [], moduleName(path)], nodes: [statement] }];
  }
  const source = specifierOf(statement);
  return descendants(statement, "export_specifier")
    .filter((specifier) => source || field(specifier, "alias"))
    .map((specifier) => named(specifier, source));
}

function declared(declarator: Node): Binding[] {
  const [pattern, value] = [field(declarator, "name"), field(declarator, "value")];
  const namesIn = (node: Node | undefined): string[] => boundBy(node).map(({ text }) => text);
  const source = specifierOf(value);
  if (!source) {
    const isOneName = pattern?.type === "identifier";
    return [{
      names: namesIn(pattern),
      nodes: [declarator],
      value: isOneName ? value && untyped(value) : undefined,
    }];
  }
  if (pattern?.type !== "object_pattern") return [whole(namesIn(pattern), declarator, source)];
  return childrenOf(pattern).map((part) => {
    return { names: namesIn(part), nodes: [part, source], alsoUses: [keyOf(part) ?? ""] };
  });
}

function assignedToExports(assignment: Node | undefined, path: string): Binding[] | undefined {
  if (assignment?.type !== "assignment_expression") return undefined;
  const [target, value] = [field(assignment, "left")!, unwrap(field(assignment, "right")!)];
  if (/^(module\.)?exports$/.test(field(target, "object")?.text ?? "")) {
    return [{ names: [field(target, "property")?.text ?? ""], nodes: [assignment], value }];
  }
  if (target.text !== "module.exports") return undefined;
  if (value.type !== "object") return [{ names: [moduleName(path)], nodes: [assignment] }];
  return childrenOf(value).filter(({ type }) => !type.startsWith("shorthand"))
    .map((member) => ({ names: [keyOf(member) ?? ""], nodes: [member] }));
}
