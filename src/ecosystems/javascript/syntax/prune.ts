// One import that fails stops a whole file. Takes it out, with the tests that depend on it.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { addUsers, type Broken, cut, holdsLine, pruned } from "../../../syntax/prune.ts";
import type { Splice } from "../../../syntax/splice.ts";
import { contains, field, lineOf, type Node } from "../../../syntax/tree.ts";
import { importedName } from "./imports.ts";
import { isFunction, isString } from "./literals.ts";
import { variablesUsed } from "./names.ts";

export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  // Without tests to charge it to, the damage would show in other files as something else.
  if (!source.declarations.some(({ kind }) => kind === "test")) return undefined;
  const broken: Broken = new Map();
  for (const error of errors) {
    for (const part of partsAt(source, error)) broken.set(part, error.message);
  }
  spread(source, broken);
  const sound = source.declarations.filter((part) => !broken.has(part));
  return pruned(source, broken, [...broken.keys()].flatMap((part) => cutsFor(part, sound)));
}

/** An error at a module's specifier breaks all that is imported from it. */
function partsAt({ declarations }: Source, error: BuildError): Declaration[] {
  const { line, column, message } = error;
  const candidates = declarations.filter((part) =>
    holdsLine(isImport(part) ? statementOf(part.nodes[0]!) : part.nodes[0]!, error)
  );
  const quoted = [...message.matchAll(/['"]([\w$]+)['"]/g)].map(([, name]) => name);
  const named = candidates.filter((part) =>
    isImport(part) && quoted.includes(importedName(part.nodes[0]!))
  );
  if (/export (named|')|exported member/i.test(message) && named.length > 0) return named;
  const pointedAt = candidates.filter(({ nodes: [node] }) =>
    lineOf(node!) === line && node!.startPosition.column + 1 === column
  );
  return /\bTS\d+/.test(message) && pointedAt.length > 0 ? pointedAt : candidates;
}

function isImport({ kind, nodes }: Declaration): boolean {
  return kind === "helper" && nodes.length === 2 && isString(nodes[1]);
}

function statementOf(node: Node): Node {
  const isStatement = /_(statement|declaration)$/.test(node.type);
  return isStatement || !node.parent ? node : statementOf(node.parent);
}

/** What uses a broken name is broken, and so is every test beside broken set-up code. */
function spread(source: Source, broken: Broken): void {
  const parts = source.declarations;
  const uses = new Map(
    parts.map((part) => [part, isImport(part) ? [] : part.nodes.flatMap(variablesUsed)]),
  );
  addUsers(source, broken, (cause) => {
    const isNamed = (part: Declaration): boolean =>
      cause.names.some((name) => uses.get(part)!.includes(name));
    // A value that nothing names is computed for its effect.
    const isSetUp = cause.kind !== "helper" ||
      (cause.value !== undefined && !isFunction(cause.value) && !parts.some(isNamed));
    return isSetUp ? ({ kind }) => kind === "test" : isNamed;
  });
}

function cutsFor(part: Declaration, sound: Declaration[]): Splice[] {
  const node = part.nodes[0]!;
  if (isImport(part)) {
    const statement = statementOf(node);
    const isNeeded = sound.some(({ nodes }) => contains(statement, nodes[0]!));
    if (!isNeeded) return [cut(statement, ";")];
    const comma = node.nextSibling?.type === "," ? [cut(node.nextSibling)] : [];
    return [cut(node), ...comma];
  }
  if (part.kind === "test") return [cut(node, "void 0")];
  if (part.kind !== "helper") return [cut(node, ";")];
  // An empty list lets a loop over a broken table run, and make no test.
  const value = field(node, "value");
  if (value) return isFunction(value) ? [] : [cut(value, "[]")];
  return node.type === "class_declaration" ? [cut(node, `class ${part.names[0]} {}`)] : [];
}
