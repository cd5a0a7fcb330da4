// Tells the macro calls that make tests from the others, and splits them into their tests.
import type { Files } from "../../../git/tree.ts";
import { descendants, field, type Node } from "../../../syntax/tree.ts";
import { onlyInTests } from "./conditions.ts";
import { isTestAttributeName, macroArguments, macroName, nameOf } from "./items.ts";
import { conditionsInTokens, readSyntax, sourcesOf } from "./modules.ts";
import { packageOf } from "./packages.ts";
import { remembered } from "./remembered.ts";
import { isWord, itemsOfTokens, namesAfter, rowsOfTokens, tokensOf } from "./tokens.ts";

/** What a `macro_rules!` expands to. */
export interface Expansion {
  makesTests: boolean;
  /** Nothing that it makes exists outside a test build. */
  onlyTests: boolean;
  /** It repeats a test for each of its arguments. */
  repeats: boolean;
  /** The functions and modules that it names itself. */
  fixedNames: string[];
  /** The other macros that it calls. */
  calls: string[];
}

export class Macros {
  readonly #local: Map<string, Expansion>;

  constructor(root: Node, private readonly path: string, private readonly files: Files) {
    this.#local = expansionsIn(root);
  }

  inThisFile(name: string): Expansion | undefined {
    return this.#local.get(name);
  }

  /** Undefined for a macro of another package. */
  async find(name: string, callers: string[] = []): Promise<Expansion | undefined> {
    const expansion = this.#local.get(name) ?? await this.#inPackage(name);
    if (!expansion || expansion.makesTests) return expansion;
    for (const other of expansion.calls.filter((each) => ![name, ...callers].includes(each))) {
      const inner = await this.find(other, [name, ...callers]);
      if (inner?.makesTests ?? soundsLikeTests(other)) return { ...expansion, makesTests: true };
    }
    return expansion;
  }

  async #inPackage(name: string): Promise<Expansion | undefined> {
    const owner = await packageOf(this.path, this.files);
    const paths = owner ? sourcesOf(owner, this.files) : [];
    const texts = await Promise.all(paths.map((path) => this.files.text(path)));
    for (const path of paths.filter((_, index) => texts[index]?.includes(`macro_rules! ${name}`))) {
      const expansion = (await expansionsOfFile(path, this.files)).get(name);
      if (expansion) return expansion;
    }
  }
}

const expansionsOfFile = remembered(async (path, files) =>
  readSyntax(await files.text(path), expansionsIn)
);

function expansionsIn(root: Node): Map<string, Expansion> {
  return new Map(
    descendants(root, "macro_definition").map((definition) => {
      const bodies = descendants(definition, "macro_rule").flatMap((rule) =>
        field(rule, "right") ?? []
      );
      const lists = bodies.flatMap((body) => descendants(body, ["token_tree", "token_repetition"]));
      const levels = bodies.flatMap(itemLevels);
      const makesTests = lists.some((list) => hasTestAttribute(tokensOf(list)));
      return [nameOf(definition) ?? "", {
        makesTests,
        onlyTests: makesTests && bodies.every((body) => areOnlyTests(tokensOf(body))),
        repeats: levels.some((list) => list.type === "token_repetition" && holdsTest(list)),
        fixedNames: levels.flatMap((list) => namesAfter(tokensOf(list), ["fn", "mod"])),
        calls: levels.map(tokensOf).flatMap((tokens) =>
          tokens.filter((token, index) => isWord(token) && tokens[index + 1]?.type === "!")
            .map(({ text }) => text)
        ),
      }];
    }),
  );
}

/** The token lists in which items stand, which leaves out the bodies of functions. */
function itemLevels(list: Node): Node[] {
  const inner = itemsOfTokens(tokensOf(list)).flatMap((tokens) => {
    const isFunction = tokens.some(({ type }) => type === "fn");
    return tokens.filter(({ type, firstChild }) =>
      type === "token_repetition" || (!isFunction && firstChild?.type === "{")
    );
  });
  return [list, ...inner.flatMap(itemLevels)];
}

function holdsTest(list: Node): boolean {
  return itemLevels(list).some((level) => hasTestAttribute(tokensOf(level)));
}

function hasTestAttribute(tokens: Node[]): boolean {
  return tokens.some((token, index) => {
    if (token.firstChild?.type !== "[" || tokens[index - 1]?.type !== "#") return false;
    return isTestAttributeName(tokensOf(token).filter(isWord).map(({ text }) => text).join("::"));
  });
}

function areOnlyTests(tokens: Node[]): boolean {
  const [first] = tokens;
  if (tokens.length === 1 && first!.type === "token_repetition") {
    // Its brackets are `$(` and `)*`, with perhaps a separator.
    const inside = tokensOf(first).slice(1);
    return areOnlyTests(inside.slice(0, inside.findLastIndex(({ type }) => type === ")")));
  }
  return itemsOfTokens(tokens)
    .every((item) => hasTestAttribute(item) || onlyInTests(conditionsInTokens(item)));
}

function soundsLikeTests(name: string): boolean {
  return /(^|_)(tests?|proptest|quickcheck)(_|$)/.test(name);
}

/** Whether a call among a file's own code holds tests and nothing else, as `proptest!` does. */
export function wrapsOnlyTests(call: Node): boolean {
  const tokens = tokensOf(macroArguments(call));
  return hasTestAttribute(tokens) && areOnlyTests(tokens);
}

/** The stretch of a call's arguments that makes one test, or several that cannot be told apart. */
export interface MacroTest {
  /** The likeliest name. */
  name: string;
  tokens: Node[];
  /** It is one of several in the call, and can be taken out alone. */
  isRow: boolean;
}

/** Empty if the call makes no tests. */
export function testsOfCall(call: Node, expansion: Expansion | undefined): MacroTest[] {
  const list = macroArguments(call);
  const tokens = tokensOf(list);
  const macro = macroName(call);
  const wrapsTests = list !== undefined && holdsTest(list);
  if (!wrapsTests && !(expansion?.makesTests ?? soundsLikeTests(macro))) return [];
  const rows = functionsIn(tokens) ?? (expansion?.repeats ? namedRowsIn(tokens) : undefined);
  return rows ?? [{ name: tokens.find(isWord)?.text ?? `${macro}!`, tokens, isRow: false }];
}

function functionsIn(tokens: Node[]): MacroTest[] | undefined {
  const items = itemsOfTokens(withoutInnerAttributes(tokens));
  const marked = items.some(hasTestAttribute);
  return rowsNamed(
    items,
    (item) => marked && !hasTestAttribute(item) ? undefined : namesAfter(item, ["fn"])[0],
  );
}

function withoutInnerAttributes(tokens: Node[]): Node[] {
  const isOne = tokens[0]?.type === "#" && tokens[1]?.type === "!";
  return isOne ? withoutInnerAttributes(tokens.slice(3)) : tokens;
}

/** `name: (1, 2), …`, `name => 1; …` or `(name, 1), …`. */
function namedRowsIn(tokens: Node[]): MacroTest[] | undefined {
  const separator = tokens.some(({ type }) => type === ";") ? ";" : ",";
  const rows = rowsOfTokens(tokens, separator);
  // Rows of different shapes are not all rows: some may be arguments that the others share.
  const shapeOf = (row: Node[]): string | undefined => row[row.findIndex(isWord) + 1]?.type;
  if (new Set(rows.map(shapeOf)).size > 1) return undefined;
  return rowsNamed(
    rows,
    (row) => (row.length === 1 && !isWord(row[0]!) ? tokensOf(row[0]) : row).find(isWord)?.text,
  );
}

function rowsNamed(
  rows: Node[][],
  nameOfRow: (row: Node[]) => string | undefined,
): MacroTest[] | undefined {
  const names = rows.map(nameOfRow);
  if (rows.length === 0 || names.includes(undefined) || new Set(names).size < rows.length) return;
  return rows.map((tokens, index) => ({ name: names[index]!, tokens, isRow: true }));
}
