import { assertEquals } from "@std/assert";
import { isMutable } from "../../src/mutate/mutants.ts";
import { examplesAround } from "../../src/mutate/skip/files.ts";
import { assertExamples, type Example, mutantsOf, sourceOf } from "./snippets.ts";

const KINDS: Record<string, Example[]> = {
  "comments, types and imports": [
    ["ts", "'use strict'; // a + 1\nimport a from 'a'; export * from 'b'; const c = require('c');"],
    [
      "ts",
      "type A = 1 | 'a'; interface B { c: true } enum C { D = 1 } let e: 2; declare const f = 3;",
    ],
    ["js", "module.exports = { a, b }; exports.c = c;"],
    ["py", "'Doc.'\nfrom a import b\n__all__ = ['a']\nT = TypeVar('T')\nA = Literal['a', 1]"],
    [
      "py",
      "def f(a: 'A' | None) -> Literal[1]:\n  'Doc.'\n  b = cast('B', a), isinstance(a, A | B)",
    ],
    ["py", "if TYPE_CHECKING:\n  f(1)\nif __name__ == '__main__':\n  f(2)"],
    ["go", 'import "a"\ntype T struct { A [4]int `json:"a"` }'],
    ["rs", '#[doc = "a"] fn f(a: [u8; 4]) { let b = [c; 4]; match a { 1 => {} _ => {} } }'],
  ],
  "Rust's test code": [
    ["rs", "fn f() { g(); }\n#[cfg(test)]\nmod tests { #[test] fn t() { h(1); } }", "g(); →"],
  ],
  "logging, and branches that only log": [
    [
      "js",
      "console.log(a + 1); console.warn('a'); this.logger.info(1); debug('b'); if (a > 1) log.debug(a);",
    ],
    ["py", "if a:\n  _LOGGER.info('a %s', a + 1)\nelse:\n  warnings.warn('b')"],
    ["go", 'log.Printf("a", 1)\ns.logger.Debug("b")'],
    ["rs", 'log::debug!("a"); if a { trace!("b"); }'],
    ["py", "self.log('a', 1)\nx = log(a - b)", "- → +"],
    ["js", "const x = f(() => logger.info(a)).then(true);", "true → false"],
    [
      "py",
      "seats.reserve(a)\ntask.delay(a)\nmetrics.append(a)",
      "seats.reserve(a) → pass",
      "task.delay(a) → pass",
      "metrics.append(a) → pass",
    ],
    ["js", "catalog.add(a); blog.post(a);", "catalog.add(a); →", "blog.post(a); →"],
    ["js", "const x = log.length + Math.log(a); log.push(a);", "+ → -", "log.push(a); →"],
  ],
  "the wording of errors and help, but not that they are raised": [
    ["js", "throw new Failure(2, `a ${b + 1}`);", "throw new Failure(2, `a ${b + 1}`); →", "2 → 1"],
    ["js", "const x = onError(a - b);", "- → +"],
    ["js", "const message = 'a' + b, c = new TypeError('d');"],
    ["py", "def f():\n  msg = _('a').format(b + 1)\n  c = option(help='d')"],
    ["go", 'err := fmt.Errorf("a %d", b+1)'],
    ["go", 'func (e E) Error() string { return "a" }'],
    ["rs", 'impl Display for ParseError { fn fmt(f: F) { f.write_str("a"); } }'],
    ["rs", "impl Display for Version { fn fmt(f: F) { g(f); } }", "g(f); →"],
    ["js", "const a = Symbol('a');"],
    ["rs", 'let a = (b.expect("c"), Err("d".into()));'],
  ],
  "variables that are only read for a message": [
    ["js", "function f() { const a = b.join(','), c = 1; }", "',' → ''", "1 → 0"],
    [
      "js",
      "function f() { const a = b.join(','); const message = `c ${a}`; g(message); }",
      "g(message); →",
    ],
    ["js", "function f() { const a = b[0]; const c = a + 1; log.info(c); }"],
    ["js", "function f() { const a = b[0]; log.info(a); return { a }; }", "0 → 1", "{ a } → {}"],
    ["js", "function f() { const a = b.splice(1); log.info(a); }", "1 → 0"],
    ["js", "function f() { a = b - c; log.info(a); }", "a = b - c; →", "- → +"],
    [
      "js",
      "function f() { const a = b - c; return () => a; }",
      "- → +",
      "a → undefined",
    ],
    [
      "js",
      "function f() { const a = b - c; g(new HttpError(a)); }",
      "- → +",
      "g(new HttpError(a)); →",
    ],
    ["py", "def f():\n  a = 's' if b > 1 else ''\n  logger.info(a)"],
    ["py", "def f():\n  global a\n  a = b - c\n  logger.info(a)", "a = b - c → pass", "- → +"],
    [
      "go",
      'a := ""\nfor i := range b { if i > 0 { a += ", " }; a += fmt.Sprint(i) }\nerr := errors.New(a)',
    ],
    ["rs", 'let a = b - 1; debug!("{}", a);'],
  ],
  "the end of a search": [
    ["go", "for range a { if b { c = true; break } }", "b → false", "b → true", "true → false"],
    [
      "py",
      "for a in b:\n  if a:\n    c = True\n    break\nx = a",
      "a → False",
      "a → True",
      "True → False",
      "break → pass",
    ],
    [
      "go",
      "for range a { if b() { c = true; break } }",
      "b() → false",
      "b() → true",
      "true → false",
      "break →",
    ],
    ["go", "for { if b { c = true; break } }", "b → false", "b → true", "true → false", "break →"],
    [
      "js",
      "for (a of b) if (a) { c = a; break; }",
      "a → false",
      "a → true",
      "c = a; →",
      "break; →",
    ],
  ],
  "debug assertions": [["rs", "debug_assert!(a > 1); if a { unreachable!(); }"]],
  "the room that a collection starts with": [
    ["go", "a, b := make([]T, n, n+1), make(map[K]V, 8)"],
    ["rs", "let a = Vec::with_capacity(n + 1); b.reserve(c);", "b.reserve(c); →"],
  ],
  "equivalent mutants": [
    ["js", "const x = a > b ? a : b;", "a > b → false", "a > b → true"],
    ["py", "x = -a if a < 0 else a", "-a → a", "a < 0 → False", "a < 0 → True"],
    [
      "rs",
      "let x = if a > b { a - b } else { 0 };",
      "a > b → false",
      "a > b → true",
      "- → +",
      "0 → 1",
    ],
    ["go", "if a != nil { for range a {} }", "!= → =="],
    ["go", "if a != nil { for range b {} }", "a != nil → true", "!= → =="],
    ["js", "if (a.length > 0) for (b of a) {}", "a.length > 0 → false"],
    ["go", "if a > limit { a = limit }", "a > limit → false", "a > limit → true"],
    ["rs", "fn f() -> T { if a < b { return a; } b }", "a < b → false", "a < b → true"],
    [
      "go",
      "func f() T { if a >= b { return c, a - b }; return c, 0 }",
      "a >= b → false",
      "a >= b → true",
      "- → +",
      "0 → 1",
    ],
    [
      "go",
      "func f() T { if a >= b { return c, a - b }; return d, 0 }",
      "a >= b → false",
      "a >= b → true",
      ">= → >",
      "- → +",
      "0 → 1",
    ],
    [
      "go",
      "func f() T { if len(a) > n { return a[n:] }; return nil }",
      "len(a) > n → false",
      "len(a) > n → true",
    ],
    ["py", "if len(a) > n:\n  a = a[:n]", "len(a) > n → False", "len(a) > n → True"],
    [
      "py",
      "if len(a) > n:\n  a = a[:n] + b",
      "len(a) > n → False",
      "len(a) > n → True",
      "> → >=",
      "+ → -",
    ],
    ["go", "func f() ast.Status { return ast.Stop }"],
    ["go", "func f() Status { return a.Status }", "a.Status → *new(Status)"],
    ["js", "const x = a ?? undefined, y = a.indexOf(b) !== -1;", "!== → ==="],
    ["js", "function f() { for (a of b) { g(); continue; } return; }", "g(); →"],
    ["js", "function f() { for (a of b) { continue; g(); } }", "continue; →", "g(); →"],
  ],
  "mutants that can only hang": [
    ["go", "for i := a; ; i++ { g() }", "g() →"],
  ],
  "near-duplicates": [
    ["js", "const x = a < 10, y = a === 'b';", "< → <=", "=== → !=="],
    ["js", "const x = a + 1, y = a * 2;", "1 → 0", "* → /"],
    ["js", "a += 2; b = true; c = c.trim();", "+= → -=", "true → false", "c.trim() → c"],
    ["js", "if (a.length > 0) f();", "a.length > 0 → false", "a.length > 0 → true"],
    ["js", "const x = a[i - 1][j - 1];", "1 → 0"],
    ["js", "if (!a || b) {}", "!a → false", "|| → &&", "b → false"],
    ["js", "if (!a.includes('?')) {}", "!a.includes('?') → false", "!a.includes('?') → true"],
    ["js", "if (!a) f();", "!a → false", "!a → true"],
    ["js", "if (a && b && c) {}", "a → true", "&& → ||", "b → true", "c → true"],
    [
      "go",
      "func f() int { if a == nil || a.b { return 0 }; return c }",
      "a == nil → false",
      "== → !=",
      "a.b → false",
      "c → 0",
    ],
    [
      "go",
      "func f() (int, error) { if a { return 0, err }; return g() }",
      "a → false",
      "a → true",
    ],
    ["py", "x = ('a', 'b', 'c')", "'c' → ''"],
    ["py", "x = ['a', 'b', 1]", "['a', 'b', 1] → []"],
    ["py", "def f():\n  if a:\n    return b\n  return c - d", "a → False", "a → True", "- → +"],
    [
      "go",
      "func f() error { if failed { return err }; return nil }",
      "failed → false",
      "failed → true",
    ],
  ],
};

for (const [kind, examples] of Object.entries(KINDS)) {
  Deno.test(`skips ${kind}`, () => assertExamples(examples));
}

Deno.test("a name from one language's library means nothing in another", () =>
  assertExamples([
    ["js", "const x = isinstance(a, 2);", "2 → 1"],
    ["py", "x = make(a, 2)", "2 → 1"],
  ]));

Deno.test("nothing is skipped for what it seems to be meant for", () =>
  assertExamples([
    ["js", "// Fast path.\nif (a) return b;", "a → false", "a → true"],
    ["py", "def f(a, b):\n  if a == b:\n    return 0", "a == b → False", "== → !="],
    ["py", "priority = 3\nBUFFER_SIZE = 4096", "3 → 2", "4096 → 4095"],
    ["py", "if sys.platform == a:\n  return", "sys.platform == a → False", "== → !="],
    [
      "js",
      "if (a) throw Error('a'); throw Error('b');",
      "a → false",
      "a → true",
      "throw Error('b'); →",
    ],
    ["py", "def __repr__(self):\n  return 'a'", "'a' → ''"],
    ["go", 'const a Option = "a"', '"a" → ""'],
  ]));

Deno.test("generated, vendored, build and declaration files are not mutable", async () => {
  const code = "x = 1\n";
  const files: [string, string, boolean][] = [
    ["src/a.js", code, true],
    ["src/vendors/generator.js", `${code}// Do not edit.`, true],
    ["src/a.py", `"""Reads the ids generated by the server."""\n${code}`, true],
    ["src/setup.py", code, true],
    ["src/app.config.js", code, true],
    ["setup.py", code, false],
    ["web/eslint.config.mjs", code, false],
    ["build.config.ts", code, false],
    ["vendor/a/a.js", code, false],
    ["lib/a.min.js", code, false],
    ["src/a.d.mts", "export const x = 1;", false],
    ["api_pb2.py", code, false],
    ["a.py", `#!/usr/bin/env python\n# Generated by Django 5\n${code}`, false],
    ["a.go", "// Licence.\n\n// Code generated by stringer. DO NOT EDIT.\npackage a\n", false],
    ["a.rs", "// @generated\nconst X: u8 = 1;", false],
    ["buildSrc/A.java", "class A { int x = 1; }", false],
  ];
  for (const [path, text, expected] of files) {
    const source = await sourceOf(path, text);
    assertEquals(!!source && isMutable(source), expected, `${path}: ${text.slice(0, 60)}`);
  }
  assertEquals(await mutantsOf("vendor/a.js", code), []);
});

Deno.test("inside a source folder, examples and benchmarks are the product's own", () => {
  const paths = [
    "benches/a.rs",
    "packages/ui/examples/src/a.js",
    "src/benchmarks/a.py",
    "example/a.py",
  ];
  assertEquals(paths.map(examplesAround), [
    "benches",
    "packages/ui/examples",
    undefined,
    undefined,
  ]);
});

const IGNORED: Record<string, string> = {
  "a.js": `kept(); const text = "redgreen: ignore"; kept();
    silent(); // redgreen: ignore
    kept();
    /* redgreen: ignore, as it is only a cache */
    // More words.
    function f() {
      silent();
    }
    if (kept) {
      kept();
    } else { // redgreen: ignore
      silent();
    }
    kept();`,
  "a.py": [
    "def f():",
    "    # redgreen: ignore",
    "    silent()",
    "    kept()",
    "    if silent:  # redgreen: ignore",
    "        silent(1)",
    "    kept()",
    "# redgreen: ignore",
    "@cache",
    "def g():",
    "    silent()",
    "kept()",
  ].join("\r\n"),
  "a.go": `package a
    func f() {
      // redgreen:ignore
      for silent {
        silent()
      }
      kept()
    }`,
  "a.rs": `/// redgreen: ignore
    #[inline]
    fn f() {
      silent();
    }
    fn g() { kept(); }
    // redgreen: ignore`,
};

Deno.test("`redgreen: ignore` silences its line, or the statement or block that follows", async () => {
  for (const [path, text] of Object.entries(IGNORED)) {
    const mutants = await mutantsOf(path, text);
    const linesWith = (word: string) =>
      text.split("\n").flatMap((line, row) => line.includes(word) ? [row + 1] : []);
    const linesOf = (
      ignored: boolean,
    ) => [
      ...new Set(mutants.filter((mutant) => mutant.ignored === ignored).map(({ line }) => line)),
    ];
    assertEquals([linesOf(true), linesOf(false)], [linesWith("silent"), linesWith("kept")], path);
  }
});
