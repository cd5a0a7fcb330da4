// Takes the test code that does not compile out of a Go file, so that the rest can run.
// What goes must be missed by the compiler wherever it is used, or a test could fail for lack of it.
import type { BuildError, Declaration, Pruned, Source } from "../../../syntax/language.ts";
import { field, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { importedNameOf, namesUsed } from "./names.ts";
import { receiverOf } from "./test_functions.ts";

const UNUSED_IMPORT = /imported (as \S+ )?and not used/;

export function prune(source: Source, errors: BuildError[]): Pruned | undefined {
  const going = new Map<Declaration, string>();
  const unused = new Set<Declaration>();
  for (const error of errors) {
    for (const part of source.declarations.filter((each) => holdsLine(syntaxOf(each), error))) {
      if (isImport(part) && UNUSED_IMPORT.test(error.message)) unused.add(part);
      else {
        for (const victim of victimsOf(part, error, source)) {
          if (!going.has(victim)) going.set(victim, error.message);
        }
      }
    }
  }
  if (going.size + unused.size === 0) return undefined;
  const edits = [
    ...new Set([...unused, ...importsLeftUnused(source, going)]).values().map(anonymous),
    ...[...going.keys()].flatMap(blanks),
  ];
  const dropped = [...going].flatMap(([part, message]) =>
    part.kind === "test" ? { name: part.definition.name, message } : []
  );
  return { text: applied(source.text, edits), dropped };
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
function importsLeftUnused(source: Source, going: Map<Declaration, string>): Declaration[] {
  const namesIn = (parts: Declaration[]): Set<string> =>
    new Set(parts.filter((part) => !isImport(part)).flatMap((part) => namesUsed(syntaxOf(part))));
  const staying = source.declarations.filter((part) => !going.has(part));
  const orphans = namesIn([...going.keys()]).difference(namesIn(staying));
  return staying.filter((part) => isImport(part) && orphans.has(importedNameOf(syntaxOf(part))));
}

interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** The import stays for the sake of its `init`. */
function anonymous(part: Declaration): Replacement {
  const spec = syntaxOf(part);
  return { start: spec.startIndex, end: field(spec, "path")!.startIndex, text: "_ " };
}

function blanks(part: Declaration): Replacement[] {
  return part.nodes.map((node) => ({
    start: node.startIndex,
    end: node.endIndex,
    text: node.previousSibling?.type === "import" ? "()" : node.text.replace(/[^\r\n]/g, ""),
  }));
}

function applied(text: string, edits: Replacement[]): string {
  // A suite's method is declared once for each test that runs the suite.
  const distinct = [...new Map(edits.map((edit) => [edit.start, edit])).values()];
  return distinct.toSorted((a, b) => b.start - a.start)
    .reduce(
      (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
      text,
    );
}

/** Its code, without the directives above. */
function syntaxOf(part: Declaration): Node {
  return part.nodes.at(-1)!;
}

function isImport(part: Declaration): boolean {
  return syntaxOf(part).type === "import_spec";
}

function holdsLine(node: Node, { line }: BuildError): boolean {
  return lineOf(node) <= line && line <= lastLineOf(node);
}
