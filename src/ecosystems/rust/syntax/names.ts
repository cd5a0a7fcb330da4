// The names and the strings that a piece of Rust mentions.
import { contains, descendants, field, type Node } from "../../../syntax/tree.ts";
import { stringIn } from "./tokens.ts";

const NAMES = ["identifier", "type_identifier", "field_identifier"];
const BINDERS = ["let_declaration", "for_expression", "closure_expression"];

export function namesUsed(node: Node): string[] {
  // A format string can name a constant: "{LIMIT}".
  const formatted = strings(node)
    .flatMap((text) => [...text.matchAll(/\{(\w+)[:}]/g)].map(([, name]) => name!));
  const found = mentions(node);
  return [...found.map(({ text }) => text), ...found.flatMap(withItsType), ...formatted];
}

/** A method goes by its own name. Any other member goes with its type's, as in `Mock::new`. */
export function memberName(member: Node, implementation: Node): string {
  const name = field(member, "name")?.text ?? "";
  const first = field(member, "parameters")?.firstNamedChild;
  const isMethod = first?.type === "self_parameter" || field(first, "pattern")?.type === "self";
  return isMethod ? name : `${implementedType(implementation)}::${name}`;
}

export function implementedType(implementation: Node): string {
  return descendants(field(implementation, "type")!, "type_identifier")[0]?.text ?? "";
}

function withItsType(name: Node): string[] {
  const path = name.previousSibling?.type === "::" && name.previousSibling.previousSibling;
  if (!path) return [];
  const plain = field(path, "type") ?? path;
  const type = (field(plain, "name") ?? plain).text;
  let around = type === "Self" ? name.parent : null;
  while (around && around.type !== "impl_item") around = around.parent;
  return [`${around ? implementedType(around) : type}::${name.text}`];
}

/** The names that must be in scope: not methods, fields, or the later parts of a path. */
export function namesInScope(node: Node): string[] {
  return mentions(node).filter((name) => name.type !== "field_identifier" && !isQualified(name))
    .map(({ text }) => text);
}

export function strings(node: Node): string[] {
  return descendants(node, ["string_literal", "raw_string_literal"]).map(stringIn);
}

function isQualified({ previousSibling }: Node): boolean {
  return previousSibling?.type === "." || previousSibling?.type === "::";
}

function mentions(node: Node): Node[] {
  const locals = Map.groupBy(descendants(node, BINDERS).flatMap(localsOf), ({ name }) => name.text);
  return descendants(node, NAMES).filter((mention) =>
    !locals.get(mention.text)?.some(({ name, start, within }) =>
      name.id === mention.id ||
      (mention.type === "identifier" && mention.startIndex >= start && contains(within, mention) &&
        !isQualified(mention) && !/^(!|::)$/.test(mention.nextSibling?.type ?? ""))
    )
  );
}

/** A local variable hides a name from `start` to the end of `within`. */
interface Local {
  name: Node;
  start: number;
  within: Node;
}

function localsOf(binder: Node): Local[] {
  const pattern = field(binder, "pattern") ?? field(binder, "parameters");
  const body = field(binder, "body");
  const within = body ?? binder.parent;
  if (!pattern || !within) return [];
  const start = body?.startIndex ?? binder.endIndex;
  // A capital starts the name of a variant or a constant, which a pattern uses and does not bind.
  return descendants(pattern, "identifier").filter(({ text }) => !/^\p{Lu}/u.test(text))
    .map((name) => ({ name, start, within }));
}
