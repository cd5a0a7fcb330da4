// One import that fails stops a whole file. Takes it out, with the tests that depend on it.
import type { BuildError, Declaration, Loss, Pruned, Source } from "../../../syntax/language.ts";
import {
  addUsers,
  type Broken,
  cut,
  holdsLine,
  lossesOf,
  pruned,
  sees,
  thrownAmong,
} from "../../../syntax/prune.ts";
import type { Splice } from "../../../syntax/splice.ts";
import { contains, field, lineOf } from "../../../syntax/tree.ts";
import { importedName } from "./imports.ts";
import { isFunction, isString, textOf } from "./literals.ts";
import { nodeAt, statementAround } from "./loading.ts";
import { moduleName } from "./modules.ts";
import { variablesUsed } from "./names.ts";

export function prune(
  source: Source,
  errors: BuildError[],
  losses: Loss[] = [],
): Pruned | undefined {
  if (source.declarations.length === 0) return undefined;
  const broken: Broken = new Map();
  const splices: Splice[] = [];
  for (const error of errors) {
    const { parts, cuts } = error.thrown
      ? throwingAt(source, error)
      : { parts: partsAt(source, error), cuts: [] };
    for (const part of parts) broken.set(part, error.message);
    splices.push(...cuts);
  }
  for (const loss of losses) {
    for (const part of takersOf(source, loss)) broken.set(part, loss.message);
  }
  const isThrown = thrownAmong([...errors, ...losses]);
  spread(source, broken, isThrown);
  const sound = source.declarations.filter((part) => !broken.has(part));
  splices.push(...[...broken.keys()].flatMap((part) => cutsFor(part, sound)));
  const result = pruned(source, broken, splices);
  return result && { ...result, losses: lossesOf(source, broken, isThrown) };
}

/** The part that threw, or else the group or loop whose head did, with all that is in it. */
function throwingAt(
  { root, declarations }: Source,
  { line, column = 1 }: BuildError,
): { parts: Declaration[]; cuts: Splice[] } {
  const node = nodeAt(root, line, column);
  const holding = declarations.filter(({ nodes }) => contains(nodes[0]!, node));
  if (holding.length > 0) return { parts: holding, cuts: [] };
  const statement = statementAround(node);
  if (!statement.parent) return { parts: [], cuts: [] };
  const parts = declarations.filter(({ nodes }) => nodes.some((each) => contains(statement, each)));
  return { parts, cuts: [cut(statement, ";")] };
}

/** The imports, by name, of what another file has lost. */
function takersOf({ declarations }: Source, { file, names }: Loss): Declaration[] {
  return declarations.filter((part) =>
    isImport(part) && moduleName(textOf(part.nodes[1]!)) === moduleName(file) &&
    names.includes(importedName(part.nodes[0]!))
  );
}

/** An error at a module's specifier breaks all that is imported from it. */
function partsAt({ declarations }: Source, error: BuildError): Declaration[] {
  const { line, column, message } = error;
  const candidates = declarations.filter((part) =>
    holdsLine(isImport(part) ? statementAround(part.nodes[0]!) : part.nodes[0]!, error)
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

/**
 * What uses a broken name is broken, and so is every test beside a hook that lacks one. What else
 * depends on the cuts is left to a run with the fix.
 */
function spread(source: Source, broken: Broken, isThrown: (message: string) => boolean): void {
  const parts = source.declarations;
  const uses = new Map(
    parts.map((part) => [part, isImport(part) ? [] : part.nodes.flatMap(variablesUsed)]),
  );
  addUsers(source, broken, (cause) => {
    const threw = isThrown(broken.get(cause)!);
    if (cause.kind === "hook") return ({ kind }) => kind === "test" && !threw;
    const isHidden = (name: string, user: Declaration): boolean =>
      parts.some((part) =>
        part.kind === "helper" && part.names.includes(name) &&
        part.scope.length > cause.scope.length && sees(user, part)
      );
    // A call may never get to the value, and nothing counts as a catch on a guess.
    return (user) =>
      !(threw && isCallable(user)) &&
      cause.names.some((name) => uses.get(user)!.includes(name) && !isHidden(name, user));
  });
}

function isCallable(part: Declaration): boolean {
  return part.kind === "helper" && isFunction(part.value ?? part.nodes[0]!);
}

function cutsFor(part: Declaration, sound: Declaration[]): Splice[] {
  const node = part.nodes[0]!;
  if (isImport(part)) {
    const statement = statementAround(node);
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
