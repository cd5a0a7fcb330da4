// Finds the tests of GoogleTest and Catch2 among a file's items, and what each other item declares.
import type { Declaration, TestDeclaration, TestDefinition } from "../../../syntax/language.ts";
import { lastLineOf, lineOf, type Node, nodesAround } from "../../../syntax/tree.ts";
import { argumentsOf, itemsIn } from "./items.ts";

const GOOGLE = /^(G?TEST(_[FP])?|TYPED_TEST(_P)?)$/;
const CATCH = /^(CATCH_)?((TEMPLATE_(PRODUCT_|LIST_)?)?TEST_CASE|SCENARIO)(_METHOD)?(_SIG)?$/;
/** They give a suite its rows or its types. */
const INSTANCES = /^(INSTANTIATE_(TYPED_)?TEST_(SUITE|CASE)_P|TYPED_TEST_(SUITE|CASE))$/;
const MACROS = new RegExp([GOOGLE, CATCH, INSTANCES].map(({ source }) => source).join("|"));

/** Undefined where the file cannot be split, or its tests are another framework's. */
export function declarations(root: Node): Declaration[] | undefined {
  const items = itemsIn(root, MACROS);
  if (!items || items.some(isForeign)) return undefined;
  const instances = Map.groupBy(items.filter(([first]) => INSTANCES.test(first!.text)), suiteOf);
  return items.map((item) => {
    const macro = item[0]!.text;
    if (GOOGLE.test(macro)) return googleTest(item, instances);
    if (CATCH.test(macro)) return catchTest(item);
    const names = INSTANCES.test(macro) ? [`the rows of ${suiteOf(item)}`] : namesOf(item);
    return {
      kind: names.length > 0 || /^#\s*include/.test(macro) ? "helper" : "loose",
      scope: [],
      names,
      nodes: item,
    };
  });
}

/** As `BOOST_AUTO_TEST_CASE(name) { … }` is, a macro of the project's own, or any test of doctest. */
function isForeign([first, second, ...rest]: Node[]): boolean {
  if (first!.text.startsWith("#")) {
    return /include/.test(first!.text) && /doctest/.test(second?.text ?? "");
  }
  return /^[A-Z_]*TEST[A-Z_]*$/.test(first!.text) && !MACROS.test(first!.text) &&
    second?.text === "(" && rest.at(-1)?.text === "}";
}

function suiteOf(instances: Node[]): string {
  return textOf(argumentsOf(instances)[instances[0]!.text.startsWith("INSTANTIATE") ? 1 : 0]);
}

function googleTest(item: Node[], instances: Map<string, Node[][]>): TestDeclaration {
  const [suite, name] = argumentsOf(item).map(textOf);
  const hasRows = /_P$|^TYPED/.test(item[0]!.text);
  const [only, ...others] = hasRows ? instances.get(suite!) ?? [] : [];
  // Cases are named by their number, so a table counts only where it alone makes them all.
  const values = only && others.length === 0 ? argumentsOf(only)[2] : undefined;
  const table = values?.[0] &&
    nodesAround(values[0]).find(({ endIndex }) => endIndex === values.at(-1)!.endIndex);
  const pattern = hasRows ? `^(.*/)?${suite}(/\\w+)?(\\.| › |::)${name}([/<].*)?$` : undefined;
  return {
    ...test(item, { name: `${suite}::${name}`, pattern }),
    tables: table ? [table] : [],
    alsoUses: hasRows ? [`the rows of ${suite}`] : [],
  };
}

function catchTest(item: Node[]): TestDeclaration {
  const macro = item[0]!.text;
  const title = argumentsOf(item)[macro.includes("_METHOD") ? 1 : 0] ?? [];
  const written = title.map(({ text }) => text.replace(/^"|"$/g, "").replace(/\\(["\\])/g, "$1"))
    .join("");
  const name = `${macro.includes("SCENARIO") ? "Scenario: " : ""}${written}`.trim();
  return test(item, {
    name,
    pattern: macro.includes("TEMPLATE") ? `^${RegExp.escape(name)} - .*$` : undefined,
  });
}

function test(nodes: Node[], naming: Pick<TestDefinition, "name" | "pattern">): TestDeclaration {
  const line = lineOf(nodes[0]!);
  return {
    kind: "test",
    scope: [],
    nodes,
    tables: [],
    definition: { ...naming, line, firstLine: line, lastLine: lastLineOf(nodes.at(-1)!) },
  };
}

/** The name that comes before an item's parameters, value or body, with its class if it has one. */
function namesOf(item: Node[]): string[] {
  const words = item.map(({ text }) => text);
  if (words[0]!.startsWith("#")) return /define/.test(words[0]!) ? words.slice(1, 2) : [];
  if (/^[A-Z_\d]+$/.test(words[0]!) && words[1] === "(") return words.slice(2, 3);
  const head = words.join(" ").replace(/^template <.*?> (?![>,])/, "").split(/ [({[=;:](?: |$)/)[0]!
    .replace(/ final$/, "");
  const names = /(?:(\w+) :: )?(\w+)$/.exec(head)?.slice(1).filter(Boolean) ?? [];
  return /\b(operator|namespace|main)\b/.test(head) ? [] : names;
}

function textOf(tokens: Node[] = []): string {
  return tokens.map(({ text }) => text).join("");
}
