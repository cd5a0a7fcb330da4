import { assertEquals } from "@std/assert";
import { OPERATORS } from "../../src/mutate/operators/operators.ts";
import { assertExamples, type Example } from "./snippets.ts";

const FAMILIES: Record<string, Example[]> = {
  equality: [
    ["js", "x = [a === b, a != b, k in o]", "=== → !==", "!= → =="],
    ["py", "x = a == b, a is  not b, a in b", "== → !=", "is  not → is", "in → not in"],
    ["go", "x := a != b", "!= → =="],
    ["rs", "let x = a == b;", "== → !="],
  ],
  boundary: [
    ["tsx", "x = <A<B> c={a <= b} />", "<= → <"],
    ["py", "x = a < b <= c", "< → <=", "<= → <"],
    ["go", "x := a >= b", ">= → >"],
    ["rs", "for i in a..b { g(i > n, a..b); }", ".. → ..=", "> → >="],
  ],
  boolean: [
    ["mjs", "x = true", "true → false"],
    ["py", "f(a=False)", "False → True"],
    ["go", "x := false", "false → true"],
    ["rs", "let x = true;", "true → false"],
  ],
  logical: [
    ["cjs", "x = a && b || c", "&& → ||", "|| → &&"],
    ["py", "x = a and b", "and → or"],
    ["go", "x := a || b", "|| → &&"],
    ["rs", "let x = a && b;", "&& → ||"],
  ],
  negation: [
    ["jsx", "x = [!a, !!b, -c, -1]", "!a → a", "!!b → !b", "-c → c"],
    ["py", "x = not a", "not a → a"],
    ["go", "a := !ok", "!ok → ok"],
    ["rs", "let x = (!a, *b);", "!a → a"],
  ],
  condition: [
    ["js", "if (a) f(); while (b) g();", "a → false", "a → true", "b → false"],
    ["js", "x = a && (b || c) ? d : e", "a → true", "b → false", "c → false"],
    ["js", "if (a == b) f(); if (c != d) g();", "a == b → false", "c != d → true"],
    ["js", "for (; a;) if (b) throw e; for (;;) f();", "a → false", "b → false", "b → true"],
    ["py", "x = [a for a in b if c]", "c → False", "c → True"],
    ["py", "x = a if b is None else c", "b is None → False"],
    ["py", "if a:\n  f()\nelif b in c:\n  g()", "a → False", "a → True", "b in c → False"],
    ["py", "if m := f():\n  g(m)\nfor a in b:\n  g()"],
    [
      "go",
      "if v, ok := m[k]; ok { return }\nfor a { g() }",
      "ok → false",
      "ok → true",
      "a → false",
    ],
    ["go", "switch {\ncase a == b: g()\n}\nswitch a {\ncase b: g()\n}", "a == b → false"],
    ["rs", "if let Some(a) = b && c { g(a); }", "c → true"],
    ["rs", "match a { b if b == c => g(), _ => h() }", "b == c → false"],
  ],
  arithmetic: [
    ["mts", "x = (a + b) * c % d", "+ → -", "* → /", "% → /"],
    ["js", "x = a + 'b' + c + (d ? e : '')"],
    ["py", "x = a // b, a << b, '%s' % a, fmt % a, [a] * b", "// → *", "<< → >>"],
    ["go", "func f(s, t string, n int) { g(s+t, n+n, n|n) }", "+ → -", "| → &"],
    ["rs", "let x = a / b - c;", "/ → *", "- → +"],
  ],
  assignment: [
    ["cts", "a += b; c--; d ||= e; s += 'a'", "+= → -=", "-- → ++", "||= → &&="],
    ["py", "a *= b", "*= → /="],
    ["go", "a++\nb -= c\nd = e", "++ → --", "-= → +="],
    ["rs", "a |= b;", "|= → &="],
  ],
  integer: [
    ["py", "match a:\n    case 404 | [7, *b]: pass", "404 → 403", "7 → 6"],
    [
      "js",
      "f(0, 1, 1_000, -1, 2n, 0.5, 0xff)",
      "0 → 1",
      "1 → 0",
      "1_000 → 999",
      "-1 → 0",
      "2n → 1n",
    ],
    ["py", "x = a[1:]", "1 → 0"],
    ["go", "g(a-1, 0644)", "1 → 0"],
    ["rs", "g(255u8, 3_usize, a.0);", "255u8 → 254u8", "3_usize → 2_usize"],
  ],
  return: [
    ["ts", "function f() { return g(a => b); }", "b → undefined"],
    ["js", "function f() { if (a) return null; return g(); }", "g() → undefined"],
    ["py", "def f():\n  return g()", "g() → None"],
    ["go", "func f() (a, b string) { return c, d }", 'c → ""'],
    ["go", "func f() (*T, error) { g(); return a, err }", "err → nil"],
    ["go", "func f() (T, error) { return a, nil }", "a → *new(T)"],
    ["go", "func f() (int, error) { return g() }"],
    ["go", "func f() T { g(func() I { return &T{a} }); return T{a} }", "&T{a} → nil", "T{a} → T{}"],
    [
      "rs",
      "fn f() -> Option<u8> { match a { A => b, B => { c } C => None } }",
      "b → None",
      "c → None",
    ],
    ["rs", "fn f() -> io::Result<usize> { let a = { b }; return c; }", "c → Ok(0)"],
    ["rs", "fn f() -> Thing { a }"],
  ],
  statement: [
    [
      "js",
      "const a = f(); await g(a); a.b = c; delete a.b;",
      "await g(a); →",
      "a.b = c; →",
      "delete a.b; →",
    ],
    ["js", "class A extends B { constructor() { super(); } }"],
    ["js", "for (a of b) { switch (a) { case c: break; } break; }", "break; →"],
    [
      "py",
      "def f(a):\n  b = g()\n  a = b\n  b.c = a\n  yield a",
      "a = b → pass",
      "b.c = a → pass",
      "yield a → pass",
    ],
    ["go", "a := g()\ndefer a.Close()\nb = a\n_ = b", "defer a.Close() →", "b = a →"],
    ["go", "func f() int { g(); panic(a) }", "g() →"],
    ["rs", "let a; a = g(); b = a; h()?; assert!(a);", "b = a; →", "h()?; →", "assert!(a); →"],
  ],
  call: [
    [
      "js",
      "x = [a.trim(), Math.abs(a - b)]; a.sort();",
      "a.trim() → a",
      "Math.abs(a - b) → (a - b)",
    ],
    ["py", "x = sorted(a, key=b), a.lower()", "sorted(a, key=b) → a", "a.lower() → a"],
    ["go", "x := strings.TrimSpace(a)", "strings.TrimSpace(a) → a"],
    ["rs", "let x = a.iter().rev();", "a.iter().rev() → a.iter()"],
  ],
  optional: [
    ["ts", "x = a?.b?.[c]?.()", "?. → .", "?. →", "?. →"],
    ["js", "x = a ?? b", "a ?? b → a"],
    ["rs", "let x = a.unwrap_or(b);", "a.unwrap_or(b) → a.unwrap()"],
  ],
  empty: [
    [
      "js",
      "f('a', `b${c}`, '', [d], { 'e': e }, [], g`h`, i['j'])",
      "'a' → ''",
      "`b${c}` → ``",
      "[d] → []",
      "{ 'e': e } → {}",
    ],
    [
      "py",
      "f(rb'a', f'{b}', {c}, {d: e}, 'g' 'h')",
      "rb'a' → b''",
      "f'{b}' → ''",
      "{c} → set()",
      "{d: e} → {}",
      "'g' 'h' → ''",
    ],
    ["py", "x = [a for a in b]", "[a for a in b] → []"],
    ["go", 'switch a {\ncase "b", c:\n}', '"b" → ""'],
    ["go", 'g("a", []T{b}, T{c}, fmt.Sprintf("%d", d))', '"a" → ""', "[]T{b} → []T{}"],
    ["rs", 'g(r#"a"#, b"c", vec![d], vec![]);', 'r#"a"# → ""', 'b"c" → b""', "vec![d] → vec![]"],
  ],
  pair: [
    [
      "js",
      "f(Math.min(a, b), a.some(b), schema.min(a), a.constructor())",
      "min → max",
      "some → every",
    ],
    [
      "py",
      "f(max(a), any(b for b in c), a.startswith(b), rows.all())",
      "max → min",
      "any → all",
      "startswith → endswith",
    ],
    ["go", "g(min(a, b), strings.HasPrefix(a, b))", "min → max", "HasPrefix → HasSuffix"],
    [
      "rs",
      "g(cmp::max(a, b), a.all(b), a.is_some());",
      "max → min",
      "all → any",
      "is_some → is_none",
    ],
  ],
};

for (const [operator, examples] of Object.entries(FAMILIES)) {
  Deno.test(`the ${operator} family`, () => assertExamples(examples, operator));
}

Deno.test("every family has examples, and a row in the manual", async () => {
  const names = OPERATORS.map(({ name }) => name);
  assertEquals(Object.keys(FAMILIES).sort(), names.toSorted());
  const manual = await Deno.readTextFile(new URL("../../docs/mutation.md", import.meta.url));
  const section = manual.slice(manual.indexOf("## Operators")).split("\n#")[0];
  assertEquals([...section.matchAll(/^\| `(\w+)` /gm)].map(([, name]) => name), [
    ...names,
    "revert",
  ]);
});
