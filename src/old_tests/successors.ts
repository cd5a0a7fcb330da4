// Finds the test of the head that stands in the place of a test of the base.
import type { Change } from "../change/change.ts";
import { essenceOf, type FreshRow, identityOf } from "../change/edited_declarations.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import { type Token, tokensIn } from "../syntax/values.ts";

export interface Successor {
  source: Source;
  test: TestDeclaration;
  /** It only gives the code the same input, and so counts only if it pins the new behaviour. */
  isRewritten?: boolean;
}

export class Successors {
  #fresh?: Promise<Successor[]>;

  constructor(private readonly change: Change) {}

  /** Where a file of the base is at the head. */
  pathOf(basePath: string): string {
    return this.change.files.find((file) => file.basePath === basePath && file.base)?.path ??
      basePath;
  }

  /** Its namesake, or else the new tests that are, or are like, it under another name. */
  async of(source: Source, test: TestDeclaration): Promise<Successor[]> {
    const now = await this.change.sources.head.get(this.pathOf(source.path));
    const namesakes = testsIn(now).filter((each) => identityOf(each) === identityOf(test));
    const place = testsIn(source).filter((each) => identityOf(each) === identityOf(test)).indexOf(
      test,
    );
    if (namesakes.length > 0) {
      return [{ source: now!, test: namesakes[place] ?? namesakes.at(-1)! }];
    }

    const fresh = (await (this.#fresh ??= this.#freshTests())).filter((each) =>
      each.source.language === source.language
    );
    const essence = essenceOf(source, test);
    const same = fresh.find((each) => essenceOf(each.source, each.test) === essence);
    if (same) return [same];
    const ownName = ({ definition }: TestDeclaration): string | undefined =>
      definition.name.split(/::| › /).at(-1);
    return fresh.filter((each) =>
      ownName(each.test) === ownName(test) || givesSameInput({ source, test }, each)
    )
      .map((each) => ({ ...each, isRewritten: true }));
  }

  /** The tests of the changed files that have no namesake at the base. */
  async #freshTests(): Promise<Successor[]> {
    const { files, sources } = this.change;
    const fresh: Successor[] = [];
    for (
      const { path, basePath } of files.filter(({ role }) => role === "test" || role === "mixed")
    ) {
      const [base, source] = await Promise.all([
        sources.base.get(basePath),
        sources.head.get(path),
      ]);
      const known = new Set(testsIn(base).map(identityOf));
      fresh.push(
        ...testsIn(source).filter((test) => !known.has(identityOf(test))).map((test) => ({
          source: source!,
          test,
        })),
      );
    }
    return fresh;
  }
}

/** Their arguments are what a test expects, or its words for a failure. */
const CHECKING =
  /^(to[A-Z]|is[A-Z])|assert|expect|should|fatal|error|equal|eql|raises|throws|match/i;

function givesSameInput(old: Successor, now: Successor): boolean {
  const [before, after] = [old, now].map(tokensOf) as [Token[], Token[]];
  const [calls, newCalls] = [before, after].map(callsWithValues) as [string[], string[]];
  if (calls.length > 0) return calls.every((call) => newCalls.includes(call));
  // The input is in variables, and the expected value tends to come last.
  const [first, newFirst] = [before, after].map((tokens) =>
    tokens.find(({ isValue }) => isValue)?.text
  );
  const [words, newWords] = [before, after].map((tokens) =>
    new Set(
      tokens.filter(({ isValue, text }) => !isValue && /^\w/.test(text)).map(({ text }) => text),
    )
  );
  const isExpectation = before.filter(({ isValue }) => isValue).length <= 1;
  return (first === newFirst || isExpectation) &&
    words!.intersection(newWords!).size >= 0.8 * words!.union(newWords!).size;
}

function tokensOf({ source, test }: Successor): Token[] {
  const labels = new Set(
    source.language.labelsOf(test).flatMap(tokensIn).slice(0, 1).map(({ text }) => text),
  );
  return test.nodes.flatMap(tokensIn).filter(({ text }) => !labels.has(text));
}

/** The innermost calls that are given a literal, as `fee(5)`. Tokens serve where a macro hides the syntax. */
function callsWithValues(tokens: Token[]): string[] {
  const calls: string[] = [];
  let open = -1;
  for (const [index, { text, isValue }] of tokens.entries()) {
    if (!isValue && text === "(") open = index;
    if (isValue || text !== ")" || open < 1) continue;
    const call = tokens.slice(open - 1, index);
    const callee = call[0]!.text;
    if (/^\w/.test(callee) && !CHECKING.test(callee) && call.some(({ isValue }) => isValue)) {
      calls.push(call.map(({ text }) => text).filter((text) => text !== ",").join(" "));
    }
    open = -1;
  }
  return calls;
}

/** Whether a new row of a table is an old one with another expected value. */
export function replacesRow({ values: old, strings }: FreshRow, { values }: FreshRow): boolean {
  const isSame = old.map((value, index) => value === values[index]);
  // A row may start with its label, which is reworded with it.
  const mayHaveLabel = strings.length > 0 && old.length > 2 && /^\W/.test(old[0]!);
  return !!isSame[0] || (mayHaveLabel && !!isSame[1]) ||
    (old.length > 2 && 2 * isSame.filter(Boolean).length > old.length);
}
