// Tells a test that was edited only because a helper of its file now takes more arguments.
import type { Change } from "../change/change.ts";
import { editsBetween, identityOf } from "../change/edited_declarations.ts";
import type { ObservedTest } from "../model/verdict.ts";
import type { TestDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import { tokensIn } from "../syntax/values.ts";

export async function isOnlyAdapted(
  { files, sources }: Change,
  { file, line }: ObservedTest,
): Promise<boolean> {
  const basePath = files.find(({ path }) => path === file)?.basePath ?? file;
  const [base, head] = await Promise.all([sources.base.get(basePath), sources.head.get(file)]);
  const now = testsIn(head).find(({ definition }) => definition.line === line);
  const old = now && testsIn(base).find((each) => identityOf(each) === identityOf(now));
  if (!old) return false;
  const { edited, tests } = editsBetween(base!, head!);
  const helpers = new Set(edited.flatMap(({ names }) => names));
  return tests.some(({ test, how }) => test === now && how === "edited") &&
    onlyGainsArguments(wordsOf(old), wordsOf(now), helpers);
}

function wordsOf({ nodes }: TestDeclaration): string[] {
  return nodes.flatMap(tokensIn).map(({ text }) => text);
}

function onlyGainsArguments(old: string[], now: string[], helpers: Set<string>): boolean {
  const callees: string[] = [];
  let place = 0;
  for (const [index, word] of old.entries()) {
    if (word === "(") callees.push(old[index - 1] ?? "");
    if (word === ")" && helpers.has(callees.pop() ?? "")) place = endOfCall(now, place);
    if (now[place++] !== word) return false;
  }
  return place === now.length;
}

function endOfCall(words: string[], from: number): number {
  let depth = 1;
  return words.findIndex((word, index) => {
    if (index >= from && word === "(") depth++;
    if (index >= from && word === ")") depth--;
    return depth === 0;
  });
}
