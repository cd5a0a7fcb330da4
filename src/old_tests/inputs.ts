// What a test gives the code, by which it is known again after a split, a merge or a move to a table.
import { Scopes } from "../change/scopes.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { type Token, tokensIn, valuesIn } from "../syntax/values.ts";

/** A call that is given a literal and holds no other call, as `fee(5)`. */
export interface Call {
  callee: string;
  text: string;
  /** The literals in each argument that has any. */
  values: string[][];
}

/** The values in a row of a table, as they are written. */
export type Row = string[];

export interface Inputs {
  calls: Call[];
  rows: Row[];
  /** All that it calls, but for what only checks. */
  callees: Set<string>;
  tokens: Token[];
}

/** Their arguments are what a test expects, or its words for a failure. */
const CHECKING =
  /^(to[A-Z]|is[A-Z])|assert|expect|should|fatal|error|equal|eql|raises|throws|match|skip|^subTest$/i;

export function inputsOf(source: Source, test: TestDeclaration): Inputs {
  const title = source.language.labelsOf(test).flatMap(tokensIn)[0]?.text;
  const tokens = test.nodes.flatMap(tokensIn).filter(({ text }) => text !== title);
  const rows = new Scopes(source).tablesOf(test).flatMap(({ rows }) => rows?.nodes ?? []);
  const calls: Call[] = [];
  const callees = new Set<string>();
  // Tokens serve also where a macro hides the syntax.
  let open: number | undefined;
  for (const [index, { text }] of tokens.entries()) {
    if (text === "(") {
      const callee = tokens[index - 1]?.text ?? "";
      open = /^\w/.test(callee) && !CHECKING.test(callee) ? index : undefined;
      if (open) callees.add(callee);
    } else if (text === ")" && open) {
      calls.push(callOf(tokens[open - 1]!.text, tokens.slice(open + 1, index)));
      open = undefined;
    }
  }
  return {
    calls: calls.filter(({ values }) => values.length > 0),
    rows: rows.map(valuesIn),
    callees,
    tokens,
  };
}

function callOf(callee: string, tokens: Token[]): Call {
  const values: string[][] = [[]];
  let depth = 0;
  for (const { text, isValue } of tokens) {
    if (isValue) values.at(-1)!.push(text);
    else if (text === "[" || text === "{") depth++;
    else if (text === "]" || text === "}") depth--;
    else if (text === "," && depth === 0) values.push([]);
  }
  const words = tokens.map(({ text }) => text).filter((text) => text !== ",");
  return {
    callee,
    text: [callee, ...words].join(" "),
    values: values.filter(({ length }) => length > 0),
  };
}

/** Those that `other` does not have. */
export function inputsBeyond(inputs: Inputs, other: Inputs | undefined): Inputs {
  const calls = new Set(other?.calls.map(({ text }) => text));
  const rows = new Set(other?.rows.map(String));
  return {
    ...inputs,
    calls: inputs.calls.filter(({ text }) => !calls.has(text)),
    rows: inputs.rows.filter((row) => !rows.has(String(row))),
  };
}

export function givesCall(now: Inputs, { callee, text, values }: Call): boolean {
  return now.calls.some((call) => call.text === text) ||
    (now.callees.has(callee) && now.rows.some((row) => startsWith(row, values.flat())));
}

/** `old` are the inputs of the row's own test. */
export function givesRow(now: Inputs, row: Row, old: Inputs): boolean {
  const isCalled = now.calls.some(({ callee, values }) =>
    old.callees.has(callee) && values.some((argument) => startsWith(row, argument))
  );
  return isCalled ||
    (!now.callees.isDisjointFrom(old.callees) && now.rows.some((each) => replacesRow(row, each)));
}

/** A row starts with its input, or with its label and then its input. */
function startsWith(row: Row, values: string[]): boolean {
  return (mayHaveLabel(row) ? [0, 1] : [0]).some((start) =>
    values.every((value, index) => row[start + index] === value)
  );
}

function mayHaveLabel(row: Row): boolean {
  return row.length > 2 && /^["`]/.test(row[0]!);
}

/** Whether a new row is an old one with another expected value. */
export function replacesRow(old: Row, now: Row): boolean {
  const isSame = old.map((value, index) => unescaped(value) === unescaped(now[index] ?? ""));
  // A label is reworded with its row.
  return !!isSame[0] || (mayHaveLabel(old) && !!isSame[1]) ||
    (old.length > 2 && 2 * isSame.filter(Boolean).length > old.length);
}

/** One spelling for a string, whether it is written raw or with its backslashes and quotes escaped. */
function unescaped(value: string): string {
  if (value.startsWith('"')) return value.replace(/\\([\\"])/g, "$1");
  return value.replace(/^(?:r"|`)(.*)["`]$/s, '"$1"');
}

/** For a test whose input is in variables: nearly the same words, and the same first value. */
export function readsAlike(old: Inputs, now: Inputs): boolean {
  const literalsOf = ({ tokens }: Inputs): Token[] => tokens.filter(({ isValue }) => isValue);
  const wordsOf = ({ tokens }: Inputs): Set<string> =>
    new Set(
      tokens.filter(({ isValue, text }) => !isValue && /^\w/.test(text)).map(({ text }) => text),
    );
  const [literals, words, newWords] = [literalsOf(old), wordsOf(old), wordsOf(now)];
  // An only value is the expected one.
  return (literals.length <= 1 || literals[0]!.text === literalsOf(now)[0]?.text) &&
    words.intersection(newWords).size >= 0.8 * words.union(newWords).size;
}
