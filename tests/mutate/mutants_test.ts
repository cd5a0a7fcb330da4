import { assert, assertEquals } from "@std/assert";
import { applyEdit } from "../../src/base/text_edit.ts";
import { mutantsOf, shown, sourceOf } from "./snippets.ts";
import * as fc from "fast-check";

const CLAMP = "def f(a, b):\n    if a < b and g(a):\n        h(a)\n    return a - b\n";

Deno.test("only mutants that start on the given lines are made", async () => {
  assertEquals((await mutantsOf("a.py", CLAMP, [3, 4])).map(shown), ["h(a) → pass", "- → +"]);
  assertEquals(await mutantsOf("a.py", CLAMP, []), []);
});

Deno.test("a row added to a table is mutated, not the table", async () => {
  const mutants = await mutantsOf("a.js", "x = [\n  'a',\n  'b',\n];", [3]);
  assertEquals(mutants.map(shown), ["'b' → ''"]);
});

Deno.test("ids outlast edits elsewhere, and tell equal lines and files apart", async () => {
  const ids = async (path: string, text: string) =>
    (await mutantsOf(path, text)).map(({ id }) => id);
  assertEquals(await ids("a.py", `import os\n\n${CLAMP}`), await ids("a.py", CLAMP));
  const all = [...await ids("a.py", CLAMP + CLAMP), ...await ids("b.py", CLAMP)];
  assertEquals(new Set(all).size, all.length);
});

Deno.test("every line's best mutant ranks before any line's second", async () => {
  const ranked = (await mutantsOf("a.py", CLAMP)).sort((a, b) => a.rank - b.rank);
  assertEquals(ranked.slice(0, 3).map(shown), ["< → <=", "h(a) → pass", "- → +"]);
});

Deno.test("columns count UTF-16 units from 1", async () => {
  const [mutant] = await mutantsOf("a.js", "const é = /😀/.source <= b;");
  assertEquals([mutant!.column, mutant!.endColumn], [23, 25]);
});

Deno.test("tokens that would run together are kept apart", async () => {
  const mutated = async (path: string, text: string) =>
    (await mutantsOf(path, text)).map(({ edit }) => applyEdit(text, edit));
  assert((await mutated("a.js", "let x = a+-b")).includes("let x = a- -b"));
  assert((await mutated("a.js", "function f(){return!a}")).includes("function f(){return a}"));
  assert((await mutated("a.go", "package a\nvar x = a**p")).includes("package a\nvar x = a/ *p"));
  assertEquals(await mutated("a.rs", "const X: bool = a as u8 <= b;"), [
    "const X: bool = (a as u8) < b;",
  ]);
});

Deno.test("no mutant turns the statement before it into a call", async () => {
  const mutants = await mutantsOf("a.js", "const a = b\nlist\n  .filter(c)\n  .forEach(d)\n");
  assertEquals(mutants.map(({ operator }) => operator), ["statement"]);
});

Deno.test("a chain of hundreds of operands is left alone, and the code around it is not", async () => {
  const mutants = await mutantsOf("a.js", `const a = b${" +\n b".repeat(300)};\nconst c = true;`);
  assertEquals(mutants.map(shown), ["true → false"]);
});

/** Programs are made from templates, in which E stands for an expression and S for a statement. */
interface Grammar {
  file: string;
  atoms: string[];
  expressions: string[];
  statements: string[];
}

const SHARED = [
  "(E)",
  "E + E",
  "E-E",
  "E * E",
  "(E <= E)",
  "(E>E)",
  "(E == E)",
  "(-E)",
  "g(E,\nE)",
];
const BRACED = [...SHARED, "E && E", "E ||\nE", "!E"];
const SCRIPT: Grammar = {
  file: "function* f() {\nS\nS\n}",
  atoms: ["a", "0", "10", "true", "'é😀'", "`a\n${b}`", "[1,\n2]", "g({ a: 1 })", "a?.b", "a?.[0]"],
  expressions: [
    ...BRACED,
    "(E ? E : E)",
    "((E) ?? (E))",
    "(E)\n.trim()",
    "Math.min(E, E)",
    "(() => E)",
  ],
  statements: [
    "g(E)",
    "a = E;",
    "a += E;",
    "a++;",
    "return E;",
    "throw E;",
    "if (E) S\nelse S",
    "while (E) { S\nbreak }",
  ],
};
const GRAMMARS: Record<string, Grammar> = {
  js: SCRIPT,
  ts: SCRIPT,
  py: {
    file: "def f(a):\n  S\n  S\n",
    atoms: ["a", "0", "10", "True", "'é😀'", "'''a\nb'''", "f'{a + 1}'", "[1,\n2]", "{1: 2}"],
    expressions: [
      ...SHARED,
      "E and E",
      "(E or\n    E)",
      "(not E)",
      "(E if E else E)",
      "(E not\n    in E)",
      "abs(E)",
      "[a for a in b if(E)]",
    ],
    statements: [
      "g(E)",
      "a = E; g()",
      "a += E",
      "return E",
      "raise E",
      "if E: g(E)\n  else: return(E)",
      "while E: break",
    ],
  },
  go: {
    file: "package a\nfunc f() int {\nS\nS\n}\n",
    atoms: ["a", "0", "10", "true", '"é😀"', "`a\nb`", "[]int{1,\n2}", "*p"],
    expressions: [...BRACED, "strings.TrimSpace(E)", "min(E, E)"],
    statements: [
      "g(E)",
      "a = E",
      "a += E",
      "a++",
      "return E",
      "defer g(E)",
      "if g(); E { S } else { S }",
      "for E { S; break }",
    ],
  },
  rs: {
    file: "fn f() -> Option<u8> {\nS\nE\n}\n",
    atoms: ["a", "0", "10u8", "true", '"é😀"', 'r#"a\nb"#', "vec![1,\n2]"],
    expressions: [
      ...BRACED,
      "(a as u8 <= E)",
      "(E)\n.unwrap_or(E)",
      "(E).min(E)",
      "(if E { E } else { E })",
    ],
    statements: [
      "g(E)?;",
      "a = E;",
      "a += E;",
      "return E;",
      "if E { S }",
      "for i in 0..(E) { S continue; }",
    ],
  },
};

function programs({ file, atoms, expressions, statements }: Grammar): fc.Arbitrary<string> {
  const fill = (template: string, depth: number): fc.Arbitrary<string> =>
    fc.tuple(
      ...template.split(/\b([ES])\b/).map((part) => {
        if (part !== "E" && part !== "S") return fc.constant(part);
        const choices = part === "S"
          ? statements.filter((statement) => depth < 2 || !/\bS\b/.test(statement))
          : depth < 3
          ? expressions.concat(atoms)
          : atoms;
        return fc.constantFrom(...choices).chain((choice) => fill(choice, depth + 1));
      }),
    ).map((parts) => parts.join(""));
  return fc.tuple(fill(file, 0), fc.constantFrom("\n", "\r\n"))
    .map(([text, lineEnd]) => text.replaceAll("\n", lineEnd));
}

async function parses(path: string, text: string): Promise<boolean> {
  const { root } = await sourceOf(path, text);
  const isValid = !root.hasError;
  return isValid;
}

for (const [extension, grammar] of Object.entries(GRAMMARS)) {
  Deno.test(`every mutant of a .${extension} file parses, differs and keeps its lines`, async () => {
    const path = `a.${extension}`;
    let checked = 0;
    const holds = fc.asyncProperty(programs(grammar), async (text) => {
      fc.pre(await parses(path, text));
      const mutants = await mutantsOf(path, text);
      const mutated = mutants.map(({ edit }) => applyEdit(text, edit));
      assertEquals(new Set([text, ...mutated]).size, mutants.length + 1);
      assertEquals(new Set(mutants.map(({ id }) => id)).size, mutants.length);
      for (const [index, { line, column, original }] of mutants.entries()) {
        assert(await parses(path, mutated[index]!), mutated[index]);
        assertEquals(mutated[index]!.split("\n").length, text.split("\n").length);
        assert(text.split("\n").slice(line - 1).join("\n").startsWith(original, column - 1));
        checked++;
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: Number(Deno.env.get("RUNS") ?? 60) });
    assert(checked > 200, `only ${checked} mutants`);
  });
}

Deno.test("a guard that is always taken is the last mutant of its line", async () => {
  const mutants = await mutantsOf("a.js", "if (a > b) return a * c;");
  assertEquals(mutants.toSorted((a, b) => a.rank - b.rank).map(({ replacement }) => replacement), [
    ">=",
    "false",
    "/",
    "true",
  ]);
});
