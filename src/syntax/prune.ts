// What every language does to take the test code that does not build out of a file.
// Each decides for itself what an error breaks, and how that is cut out.
import type {
  BuildError,
  Declaration,
  Loss,
  Pruned,
  Source,
  SupportDeclaration,
} from "./language.ts";
import { testsIn } from "./sources.ts";
import { type Splice, spliced } from "./splice.ts";
import { lastLineOf, lineOf, type Node } from "./tree.ts";

/** The parts that have to go, each with the error that is to blame. */
export type Broken = Map<Declaration, string>;

/** A part with several errors is charged with the first. */
export function brokenBy(
  errors: BuildError[],
  partsOf: (error: BuildError) => Declaration[],
): Broken {
  const broken: Broken = new Map();
  for (const error of errors) {
    for (const part of partsOf(error)) if (!broken.has(part)) broken.set(part, error.message);
  }
  return broken;
}

/** Adds whatever needs a broken part in its scope, at any remove. No part needs a test. */
export function addUsers(
  { declarations }: Source,
  broken: Broken,
  needs: (cause: SupportDeclaration) => (user: Declaration) => boolean,
): void {
  // A map's iteration includes what is added meanwhile.
  for (const [cause, message] of broken) {
    if (cause.kind === "test") continue;
    const inScope = declarations.filter((user) => !broken.has(user) && sees(user, cause));
    for (const user of inScope.filter(needs(cause))) broken.set(user, message);
  }
}

/** Tells the errors that were thrown by the code under test, by their messages. */
export function thrownAmong(causes: (BuildError | Loss)[]): (message: string) => boolean {
  return (message) => causes.some((cause) => cause.thrown && cause.message === message);
}

export function lossesOf(
  source: Source,
  broken: Broken,
  isThrown: (message: string) => boolean,
): Loss[] {
  const groupOf = (part: Declaration): string[] =>
    testsIn(source).filter((test) => sees(test, part)).map(({ definition }) => definition.name);
  return [...broken].flatMap(([part, message]) =>
    part.kind === "test" ? [] : {
      file: source.path,
      group: part.kind === "loose" && part.scope.length > 0 ? groupOf(part) : undefined,
      names: part.scope.length === 0 ? part.names : [],
      message,
      thrown: isThrown(message),
    }
  );
}

export function sees(user: Declaration, part: Declaration): boolean {
  return part.scope.every((name, depth) => user.scope[depth] === name);
}

export function holdsLine(node: Node, { line }: BuildError): boolean {
  return lineOf(node) <= line && line <= lastLineOf(node);
}

/** Puts `text` in a node's place. The lines after it keep their numbers. */
export function cut(node: Node, text = ""): Splice {
  const lineBreaks = node.text.replace(/[^\r\n]/g, "");
  return { start: node.startIndex, end: node.endIndex, text: text + lineBreaks };
}

/** Fills a stretch with spaces, so that columns stay as well. */
export function blank({ text }: Source, start: number, end: number): Splice {
  return { start, end, text: text.slice(start, end).replace(/[^\r\n]/g, " ") };
}

/** Undefined if there is nothing to take out. */
export function pruned({ text }: Source, broken: Broken, splices: Splice[]): Pruned | undefined {
  if (broken.size + splices.length === 0) return undefined;
  const dropped = [...broken].flatMap(([part, message]) =>
    part.kind === "test" ? { name: part.definition.name, message } : []
  );
  return { text: spliced(text, splices), dropped };
}
