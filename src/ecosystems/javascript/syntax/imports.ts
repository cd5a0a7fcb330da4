// What a module takes from others, name by name.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { bindingsOf } from "./bindings.ts";
import { isString, keyOf, textOf } from "./literals.ts";
import { specifierOf } from "./modules.ts";

export interface Import {
  local: string;
  /** The export's own name, `default`, or `*` for the whole module. */
  imported: string;
  specifier: string;
  node: Node;
}

export function importsIn(root: Node): Import[] {
  return childrenOf(root).flatMap((statement) => bindingsOf(statement, "") ?? [])
    .flatMap(({ names: [local], nodes: [node, source] }) =>
      local && isString(source)
        ? [{ local, imported: importedName(node!), specifier: textOf(source!), node: node! }]
        : []
    );
}

export function importedName(node: Node): string {
  if (/^(namespace_import|variable_declarator)$/.test(node.type)) return "*";
  return node.type === "identifier" ? "default" : keyOf(node) ?? field(node, "left")?.text ?? "*";
}

/** The modules whose exports it may pass on without naming them. CommonJS has many ways to. */
export function reexportedIn(root: Node): string[] {
  const stars = childrenOf(root).filter((node) =>
    node.type === "export_statement" && node.children.some((child) => child?.type === "*")
  );
  const required = descendants(root, "call_expression").filter((call) =>
    field(call.parent, "name")?.type !== "object_pattern"
  );
  return [...stars, ...required].flatMap((node) => specifierOf(node) ?? []).map(textOf);
}
