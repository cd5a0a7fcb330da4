// The names and strings that a piece of Go refers to. A field or method is spelled `.name`.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

const NAMES = ["identifier", "type_identifier", "field_identifier", "package_identifier"];

export function namesUsed(node: Node): string[] {
  const locals = Map.groupBy(localsIn(node), ({ name }) => name.text);
  const isLocal = (use: Node): boolean =>
    locals.get(use.text)?.some(({ name, from, to }) =>
      name.id === use.id || (from <= use.startIndex && use.startIndex < to)
    ) ?? false;
  const names = descendants(node, NAMES).flatMap((use) => {
    if (use.type !== "field_identifier") return isLocal(use) || isFieldKey(use) ? [] : use.text;
    const owner = field(use.parent, "operand");
    if (!owner) return [];
    const mayBePackage = owner.type === "identifier" && !isLocal(owner);
    return mayBePackage ? [use.text, `.${use.text}`] : `.${use.text}`;
  });
  return [...new Set(names)];
}

/** A local name, and the stretch of the text in which it hides the package's. */
export interface Local {
  name: Node;
  from: number;
  to: number;
}

const PARAMETERS = ["parameter_declaration", "variadic_parameter_declaration"];
const DEFINITIONS = ["short_var_declaration", "range_clause", "receive_statement"];
const SPECS = ["var_spec", "const_spec", "type_spec"];
const SCOPE = /^(block|func_literal|function_type|method_elem)$|_case$|^(function|method)_decl/;
const STATEMENT_SCOPE = /^(if|for|expression_switch|type_switch)_statement$/;

export function localsIn(node: Node): Local[] {
  return descendants(node, [...PARAMETERS, ...DEFINITIONS, ...SPECS]).flatMap((declaration) => {
    let scope = declaration.parent;
    while (scope && !SCOPE.test(scope.type) && !STATEMENT_SCOPE.test(scope.type)) {
      scope = scope.parent;
    }
    if (!scope) return [];
    const to = scope.endIndex;
    return namesDeclaredBy(declaration).map((name) => ({ name, from: declaration.endIndex, to }));
  });
}

export function namesDeclaredBy(declaration: Node): Node[] {
  if (DEFINITIONS.includes(declaration.type)) {
    const defines = declaration.children.some((child) => child?.type === ":=");
    return defines ? childrenOf(field(declaration, "left")) : [];
  }
  return declaration.childrenForFieldName("name").filter((name): name is Node => !!name?.isNamed);
}

/** The `name` of `T{name: 1}`. In a map or an array, a key is an expression. */
function isFieldKey(use: Node): boolean {
  const pair = use.parent?.parent;
  if (pair?.type !== "keyed_element" || pair.firstNamedChild?.id !== use.parent!.id) return false;
  return !/map|array|slice/.test(field(pair.parent?.parent, "type")?.type ?? "");
}

export function strings(node: Node): string[] {
  if (node.type === "comment") {
    const [directive, ...patterns] = node.text.trim().split(/\s+/);
    return directive === "//go:embed"
      ? patterns.map((each) => each.replace(/^all:|["`]/g, ""))
      : [];
  }
  return descendants(node, ["interpreted_string_literal", "raw_string_literal"])
    .map(({ text }) => text.slice(1, -1));
}

export function importPathOf(spec: Node): string {
  return field(spec, "path")?.text.slice(1, -1) ?? "";
}

/** Its alias, else what packages at such a path are called by custom. */
export function importedNameOf(spec: Node): string {
  const last = importPathOf(spec).replace(/[/.]v\d+$/, "").split("/").at(-1)!;
  return field(spec, "name")?.text ?? last.replace(/^go-|[-.]go$/g, "").replaceAll("-", "");
}
