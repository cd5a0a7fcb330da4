// The names that code binds, and the names that it takes from around it.
import { childrenOf, contains, descendants, field, type Node } from "../../../syntax/tree.ts";
import { FUNCTIONS } from "./literals.ts";

/** The identifiers that a pattern binds: `a`, `{ a, b: c = 1 }`, `[a, ...rest]`. */
export function boundBy(pattern: Node | undefined): Node[] {
  if (!pattern) return [];
  if (/^(identifier|shorthand_property_identifier_pattern)$/.test(pattern.type)) return [pattern];
  if (pattern.type === "pair_pattern") return boundBy(field(pattern, "value"));
  const target = field(pattern, "left") ?? field(pattern, "pattern");
  return target ? boundBy(target) : childrenOf(pattern).flatMap(boundBy);
}

const REFERENCES = [
  "identifier",
  "shorthand_property_identifier",
];

/** Variables from outside and property names. Types have no effect on a run, and are left out. */
export function namesUsed(node: Node): string[] {
  const properties = [
    ...descendants(node, "member_expression").flatMap((member) => field(member, "property") ?? []),
    ...descendants(node, "shorthand_property_identifier_pattern"),
  ];
  return [...new Set([...variablesUsed(node), ...properties.map(({ text }) => text)])];
}

/** Only variables: an import that fails breaks these, and no property of the same name. */
export function variablesUsed(node: Node): string[] {
  const locals = localsIn(node);
  return descendants(node, REFERENCES)
    .filter((use) => !locals.get(use.text)?.some(({ scope }) => contains(scope, use)))
    .map(({ text }) => text);
}

interface Local {
  name: string;
  scope: Node;
}

function localsIn(node: Node): Map<string, Local[]> {
  const binders = [...FUNCTIONS, "variable_declarator", "for_in_statement", "catch_clause"];
  const locals = descendants(node, binders).flatMap((binder): Local[] => {
    const isVariable = binder.type === "variable_declarator";
    const scope = isVariable ? binder.parent?.parent : binder;
    if (!scope || !contains(node, scope)) return [];
    const pattern = isVariable
      ? field(binder, "name")
      : field(binder, "parameters") ?? field(binder, "parameter") ?? field(binder, "left");
    return boundBy(pattern).map(({ text }) => ({ name: text, scope }));
  });
  return Map.groupBy(locals, ({ name }) => name);
}
