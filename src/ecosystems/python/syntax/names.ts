// The names and strings that a piece of Python refers to.
import { childrenOf, contains, descendants, field, type Node } from "../../../syntax/tree.ts";
import { callsTo, fixtureDecorator } from "./calls.ts";

/** How a name looks when it is reached through an object. An import cannot be meant then. */
export function asAttribute(name: string): string {
  return `.${name}`;
}

const FIXTURE_REQUESTS = ["usefixtures", "getfixturevalue", "lazy_fixture", "lf"];

export function namesUsed(node: Node): string[] {
  const fieldIds = (types: string[], name: string): Set<number | undefined> =>
    new Set(descendants(node, types).map((each) => field(each, name)?.id));
  const attributes = fieldIds(["attribute"], "attribute");
  const labels = fieldIds(["keyword_argument", "function_definition", "class_definition"], "name");
  const functions = descendants(node, ["function_definition", "lambda"]).map((definition) => ({
    parts: [field(definition, "parameters"), field(definition, "body")],
    locals: localsOf(definition),
  }));
  // `super(TestA, self)` makes a method depend on nothing else in its class.
  const ownClass = field(node.parent?.parent, "name")?.text;
  const isLocal = (identifier: Node, name: string): boolean =>
    name === ownClass ||
    functions.some(({ parts, locals }) =>
      locals.has(name) && parts.some((part) => part && contains(part, identifier))
    );
  const names = descendants(node, "identifier").flatMap((identifier) => {
    const name = identifier.text;
    if (attributes.has(identifier.id)) return asAttribute(name);
    return labels.has(identifier.id) || isLocal(identifier, name) ? [] : name;
  });
  return [...new Set([...names, ...callsTo(node, FIXTURE_REQUESTS).flatMap(strings)])];
}

const BINDERS = ["assignment", "for_statement", "for_in_clause", "as_pattern_target"];

function localsOf(definition: Node): Set<string> {
  const body = field(definition, "body") ?? definition;
  const locals = new Set(descendants(body, BINDERS).flatMap((each) => namesBound(each)));
  for (const statement of descendants(body, "global_statement")) {
    for (const { text } of childrenOf(statement)) locals.delete(text);
  }
  const takesFixtures = field(definition, "name")?.text.startsWith("test") ||
    fixtureDecorator(definition.parent ?? definition) !== undefined;
  for (const parameter of childrenOf(field(definition, "parameters"))) {
    const name = descendants(parameter, "identifier")[0]?.text ?? "";
    if (takesFixtures) locals.delete(name);
    else locals.add(name);
  }
  return locals;
}

/** The variables that an assignment, a loop or a pattern sets. */
export function namesBound(target: Node | undefined): string[] {
  if (!target || target.type === "attribute" || target.type === "subscript") return [];
  if (target.type === "identifier") return [target.text];
  const left = field(target, "left");
  if (!left) return childrenOf(target).flatMap(namesBound);
  const right = field(target, "right");
  return [...namesBound(left), ...right?.type === "assignment" ? namesBound(right) : []];
}

export function strings(node: Node): string[] {
  return descendants(node, "string").map((literal) =>
    childrenOf(literal).slice(1, -1).map(({ text }) => text).join("")
  );
}
