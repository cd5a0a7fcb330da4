// One import that fails stops a whole file. Takes it out, with the tests that depend on it.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { contains, field, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { importedName } from "./imports.ts";
import { isFunction, isString } from "./literals.ts";
import { variablesUsed } from "./names.ts";

export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const broken = new Map<Declaration, string>();
  for (const error of errors) {
    for (const part of partsAt(source, error)) broken.set(part, error.message);
  }
  spread(source.declarations, broken);
  const dropped = [...broken].flatMap(([part, message]) =>
    part.kind === "test" ? [{ name: part.definition.name, message }] : []
  );
  // Without tests to charge it to, the damage would show in other files as something else.
  if (broken.size === 0 || !source.declarations.some(({ kind }) => kind === "test")) {
    return undefined;
  }
  const sound = source.declarations.filter((part) => !broken.has(part));
  const cuts = [...broken.keys()].flatMap((part) => cutsFor(part, sound));
  return { text: applied(source.text, cuts), dropped };
}

/** An error at a module's specifier breaks all that is imported from it. */
function partsAt({ declarations }: Source, { line, column, message }: BuildError): Declaration[] {
  const spansLine = (node: Node): boolean => lineOf(node) <= line && line <= lastLineOf(node);
  const candidates = declarations.filter((part) =>
    isImport(part) ? spansLine(statementOf(part.nodes[0]!)) : spansLine(part.nodes[0]!)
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
function spread(parts: Declaration[], broken: Map<Declaration, string>): void {
  const uses = new Map(
    parts.map((part) => [part, isImport(part) ? [] : part.nodes.flatMap(variablesUsed)]),
  );
  // A map's iteration includes what is added meanwhile.
  for (const [cause, message] of broken) {
    if (cause.kind === "test") continue;
    // A value that nothing names is computed for its effect.
    const isNamed = (part: Declaration): boolean =>
      cause.names.some((name) => uses.get(part)!.includes(name));
    const isSetUp = cause.kind !== "helper" ||
      (cause.value !== undefined && !isFunction(cause.value) && !parts.some(isNamed));
    for (const part of parts) {
      if (broken.has(part) || !cause.scope.every((name, depth) => part.scope[depth] === name)) {
        continue;
      }
      if (isSetUp ? part.kind === "test" : isNamed(part)) broken.set(part, message);
    }
  }
}

interface Cut {
  node: Node;
  /** What takes its place. */
  text: string;
}

function cutsFor(part: Declaration, sound: Declaration[]): Cut[] {
  const node = part.nodes[0]!;
  if (isImport(part)) {
    const statement = statementOf(node);
    const isNeeded = sound.some(({ nodes }) => contains(statement, nodes[0]!));
    if (!isNeeded) return [{ node: statement, text: ";" }];
    const comma = node.nextSibling?.type === "," ? [{ node: node.nextSibling, text: "" }] : [];
    return [{ node, text: "" }, ...comma];
  }
  if (part.kind === "test") return [{ node, text: "void 0" }];
  if (part.kind !== "helper") return [{ node, text: ";" }];
  // An empty list lets a loop over a broken table run, and make no test.
  const value = field(node, "value");
  if (value) return isFunction(value) ? [] : [{ node: value, text: "[]" }];
  return node.type === "class_declaration" ? [{ node, text: `class ${part.names[0]} {}` }] : [];
}

function applied(text: string, cuts: Cut[]): string {
  let result = "";
  let position = 0;
  for (const { node, text: replacement } of cuts.toSorted(byPosition)) {
    if (node.startIndex < position) continue;
    const lineBreaks = node.text.replace(/[^\n]/g, "");
    result += text.slice(position, node.startIndex) + replacement + lineBreaks;
    position = node.endIndex;
  }
  return result + text.slice(position);
}

function byPosition(a: Cut, b: Cut): number {
  return a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex;
}
