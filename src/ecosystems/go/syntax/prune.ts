// Takes the test code that does not compile out of a Go file, so that the rest can run.
// What goes must be missed by the compiler wherever it is used, or a test could fail for lack of it.
import type { BuildError, Declaration, Loss, Pruned, Source } from "../../../syntax/language.ts";
import {
  addUsers,
  type Broken,
  brokenBy,
  cut,
  holdsLine,
  lossesOf,
  pruned,
} from "../../../syntax/prune.ts";
import type { Splice } from "../../../syntax/splice.ts";
import { field, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { importedNameOf, namesUsed } from "./names.ts";
import { receiverOf } from "./test_functions.ts";

const UNUSED_IMPORT = /imported (as \S+ )?and not used/;

export function prune(
  source: Source,
  errors: BuildError[],
  losses: Loss[] = [],
): Pruned | undefined {
  if (losses.length > 0 || errors.some(({ thrown }) => thrown)) {
    return prunePanics(source, errors, losses);
  }
  const partsAt = (error: BuildError): Declaration[] =>
    source.declarations.filter((part) => holdsLine(syntaxOf(part), error));
  const isUnused = (part: Declaration, { message }: BuildError): boolean =>
    isImport(part) && UNUSED_IMPORT.test(message);
  const broken = brokenBy(
    errors,
    (error) =>
      partsAt(error).flatMap((part) => isUnused(part, error) ? [] : victimsOf(part, error, source)),
  );
  const unused = new Set([
    ...errors.flatMap((error) => partsAt(error).filter((part) => isUnused(part, error))),
    ...importsLeftUnused(source, broken),
  ]);
  return pruned(source, broken, [
    ...unused.difference(broken).values().map(anonymous),
    ...[...broken.keys()].flatMap(({ nodes }) => nodes)
      .map((node) => cut(node, node.previousSibling?.type === "import" ? "()" : "")),
  ]);
}

/** Takes out a variable or an `init` that panics, with all that names it at any remove. */
function prunePanics(source: Source, errors: BuildError[], losses: Loss[]): Pruned | undefined {
  const parts = source.declarations.filter((part) => !isImport(part));
  const namesAny = (names: string[]) => (user: Declaration): boolean =>
    !isImport(user) && namesUsed(syntaxOf(user)).some((name) => names.includes(name));
  const broken = brokenBy(
    errors,
    (error) => parts.filter((part) => holdsLine(syntaxOf(part), error)),
  );
  for (const { names, message } of losses) {
    for (const user of parts.filter(namesAny(names))) broken.set(user, message);
  }
  addUsers(source, broken, ({ kind, names }) => namesAny(kind === "hook" ? [] : names));
  const result = pruned(source, broken, [
    ...importsLeftUnused(source, broken).map(anonymous),
    ...[...broken.keys()].flatMap(({ nodes }) => nodes).map((node) => cut(node)),
  ]);
  const named = new Map(
    [...broken].map((
      [part, message],
    ) => [part.kind === "hook" ? { ...part, names: [] } : part, message]),
  );
  return result && { ...result, losses: lossesOf(source, named, () => true) };
}

/** What has to go for an error in `part`. Nothing, where the other tests would then mean less. */
function victimsOf(part: Declaration, error: BuildError, source: Source): Declaration[] {
  if (part.kind === "test") return [part];
  if (part.kind !== "helper") return [];
  const node = syntaxOf(part);
  if (isImport(part)) return importedNameOf(node) === "_" ? [] : [part];
  // An exported method, or the test that runs a suite, has the type's name among its own.
  const type = node.type.endsWith("_declaration") && field(node, "body") && part.names[1];
  if (!type || type.startsWith(".")) return [part];
  // The old code cannot ask for a method whose signature it cannot spell.
  const isInSignature = error.line < lineOf(field(node, "body")!) ||
    (error.line === lineOf(node) && error.line < lastLineOf(node));
  if (receiverOf(node) && isInSignature) return [part];
  const parts = source.declarations.filter((each) =>
    each.kind !== "test" && each.names.includes(type)
  );
  const declaresType = parts.some((each) => syntaxOf(each).type.startsWith("type_"));
  return declaresType ? parts : [];
}

/** The compiler would name these only in the next round. */
function importsLeftUnused(source: Source, broken: Broken): Declaration[] {
  const namesIn = (parts: Declaration[]): Set<string> =>
    new Set(parts.filter((part) => !isImport(part)).flatMap((part) => namesUsed(syntaxOf(part))));
  const staying = source.declarations.filter((part) => !broken.has(part));
  const orphans = namesIn([...broken.keys()]).difference(namesIn(staying));
  return staying.filter((part) => isImport(part) && orphans.has(importedNameOf(syntaxOf(part))));
}

/** The import stays for the sake of its `init`. */
function anonymous(part: Declaration): Splice {
  const spec = syntaxOf(part);
  return { start: spec.startIndex, end: field(spec, "path")!.startIndex, text: "_ " };
}

/** Its code, without the directives above. */
function syntaxOf(part: Declaration): Node {
  return part.nodes.at(-1)!;
}

function isImport(part: Declaration): boolean {
  return syntaxOf(part).type === "import_spec";
}
