// Ties the cases that a runner reports to each other, and to the tests in the source.
import type { CaseResult } from "../model/results.ts";
import type { TestDefinition } from "../syntax/language.ts";

/** Each case under an id that it has in every run. Namesakes are told apart by their order. */
export function identify(cases: CaseResult[]): Map<string, CaseResult> {
  const seen = new Map<string, number>();
  return new Map(cases.map((result) => {
    const name = nameOf(result);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${name}\0${seen.get(name)}`, result];
  }));
}

/** Without the memory addresses that the text of a parameter can hold. */
export function nameOf({ file, name }: CaseResult): string {
  return `${file}\0${name.replace(/\b0x[0-9a-f]{8,}\b/gi, "0x")}`;
}

export function isFinished({ status }: CaseResult): boolean {
  return status !== "started" && status !== "listed";
}

/** Finds the definition that a case came from, among all those of its file. */
export type Owners = (result: CaseResult) => TestDefinition | undefined;

export function ownersAmong(files: { path: string; definitions: TestDefinition[] }[]): Owners {
  const finders = new Map(files.map(({ path, definitions }) => [path, ownerFinder(definitions)]));
  return (result) => finders.get(result.file)?.(result);
}

function ownerFinder(definitions: TestDefinition[]): Owners {
  const byName = Map.groupBy(definitions, ({ name }) => name);
  const patterns = definitions.flatMap((definition) =>
    definition.pattern ? [{ definition, pattern: new RegExp(definition.pattern, "s") }] : []
  );
  return ({ test, line, definedIn }) => {
    const holdsLine = ({ firstLine, lastLine }: TestDefinition): boolean =>
      line !== undefined && !definedIn && firstLine <= line && line <= lastLine;
    const named = byName.get(test) ?? [];
    const fitting = (): TestDefinition[] =>
      patterns.filter(({ pattern }) => pattern.test(test)).map(({ definition }) => definition);
    return named.findLast(holdsLine) ?? fitting().findLast(holdsLine) ??
      definitions.findLast(holdsLine) ?? named.at(-1) ?? fitting()[0];
  };
}

/** A subtest's name is its parent's, a separator, and its own. */
export function isInside(child: CaseResult, parent: CaseResult): boolean {
  return child.file === parent.file && child.name.startsWith(parent.name) &&
    /^(\/| › | \(| ?\[)/.test(child.name.slice(parent.name.length));
}
