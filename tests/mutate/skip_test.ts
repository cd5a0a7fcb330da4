import { assertEquals } from "@std/assert";
import { isMutable } from "../../src/mutate/mutants.ts";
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
      "seats.reserve(a)\ntask.delay(a)\nmetrics.append(a)\nmetrics.hits.inc()",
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
    ["py", "def __repr__(self):\n  return 'a'"],
    ["rs", 'let a = (b.expect("c"), Err("d".into()));'],
  ],
  "debug dumps": [
    ["go", 'func (n *Node) Dump(level int) { fmt.Println("a") }'],
    ["go", "func (n *Node) Dump(w io.Writer) { w.Write(a) }", "w.Write(a) →"],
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
  "guards that only choose an error's words": [
    [
      "js",
      "if (a) throw Error('a'); if (b) throw Error('b'); throw Error('c');",
      "throw Error('c'); →",
    ],
    [
      "py",
      "if a:\n  raise KeyError('a')\nraise TypeError('b')",
      "a → False",
      "raise TypeError('b') → pass",
    ],
    ["py", "if a:\n  raise KeyError('a')\nif b:\n  raise KeyError('b')", "a → False", "b → False"],
    [
      "js",
      "if (a) throw Failure(4); throw Failure(5);",
      "a → false",
      "4 → 3",
      "throw Failure(5); →",
      "5 → 4",
    ],
    [
      "go",
      'func f() error { if a { return errors.New("a") }; return errors.New("b") }',
      'errors.New("b") → nil',
    ],
    [
      "js",
      "if (a) throw Error('bad flag: too long'); if (b) throw Error('bad flag');",
      "b → false",
    ],
    [
      "js",
      "if (a) throw Error('bad flag: long'); if (b) throw Error('bad flag: short');",
      "a → false",
      "b → false",
    ],
  ],
  "short cuts": [
    ["js", "// Fast path.\nif (a) return b;", "b → undefined"],
    ["py", "def f():\n  # The fast path, for one item.\n  if a:\n    return"],
    ["go", "if a {\n// Optimization: skip the copy.\nreturn\n}"],
    ["rs", "// fast path\nif a { return; }"],
    ["js", "// A keyboard shortcut.\nif (a) return b;", "a → false"],
    [
      "py",
      "def f(self, other):\n  if self is other:\n    return True",
      "is → is not",
      "True → False",
    ],
    ["rs", "fn f(a: T, b: T) -> T { if a == b { return 0; } g(a, b) }", "== → !=", "0 → 1"],
    [
      "js",
      "function f(a, b) { if (a === b) return 0; g(a < b); }",
      "a === b → false",
      "=== → !==",
      "g(a < b); →",
      "< → <=",
    ],
    [
      "js",
      "function f(a, b) { if (a === b) return; g(); }",
      "a === b → false",
      "=== → !==",
      "g(); →",
    ],
    [
      "js",
      "function f(a) { if (a === b) return true; }",
      "a === b → false",
      "=== → !==",
      "true → false",
    ],
    ["py", "def f():\n  if len(a) == 0:\n    return len(b)", "== → !=", "len(b) → None"],
    ["py", "def f():\n  if len(a) == 0:\n    return b", "len(a) == 0 → False", "== → !="],
    ["go", "for range a { if b { c = true; break } }", "b → false", "true → false"],
    [
      "py",
      "for a in b:\n  if a:\n    c = True\n    break\nx = a",
      "a → False",
      "True → False",
      "break → pass",
    ],
    ["go", "for { if b { c = true; break } }", "b → false", "true → false", "break →"],
    ["js", "for (a of b) if (a) { c = a; break; }", "a → false", "c = a; →", "break; →"],
  ],
  "debug assertions and unreachable code": [
    ["go", 'if !ok { panic("this should never happen") }'],
    [
      "js",
      "throw Error('host unreachable, try later');",
      "throw Error('host unreachable, try later'); →",
    ],
    ["py", "assert a > 1\nraise NotImplementedError"],
    ["rs", "debug_assert!(a > 1); if a { unreachable!(); }"],
  ],
  "capacity hints, sleeps and tuning": [
    ["js", "await sleep(10); const retryDelay = 5 * 1000, t = setTimeout(f, 10);"],
    ["py", "time.sleep(1)\nBUFFER_SIZE = 4096\nx = open(a, encoding='utf-8')"],
    ["go", "a, b := make([]T, n, n+1), make(map[K]V, 8)\ntime.Sleep(2 * time.Second)"],
    ["rs", "let a = Vec::with_capacity(n + 1); a.reserve(2);"],
  ],
  "labels and priorities, whose exact value means nothing": [
    ["go", 'const a Option = "a"\nconst b = "b"\nx := Prioritized(c, 500)', '"b" → ""'],
    ["js", "const a = Symbol('a');"],
    ["py", "a = Symbol('a')"],
  ],
  "tests of the platform": [["py", "x = a if sys.version_info >= (3, 12) else b"]],
  "Go results beside an error": [[
    "go",
    "func f() (bool, error) { return false, err }",
    "err → nil",
  ]],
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
    ["rs", "fn f() -> T { if a < b { return a; } b }", "a < b → false"],
    [
      "go",
      "func f() T { if a >= b { return c, a - b }; return c, 0 }",
      "a >= b → false",
      "- → +",
      "0 → 1",
    ],
    [
      "go",
      "func f() T { if a >= b { return c, a - b }; return d, 0 }",
      "a >= b → false",
      ">= → >",
      "- → +",
      "0 → 1",
    ],
    ["go", "func f() T { if len(a) > n { return a[n:] }; return nil }", "len(a) > n → false"],
    ["py", "if len(a) > n:\n  a = a[:n]", "len(a) > n → False", "len(a) > n → True"],
    [
      "py",
      "if len(a) > n:\n  a = a[:n] + b",
      "len(a) > n → False",
      "len(a) > n → True",
      "> → >=",
      "+ → -",
    ],
    ["py", "def f():\n  a = abs(b)\n  c = abs(g(a))", "abs(b) → b"],
    [
      "py",
      "def f():\n  a = abs(b)\n  c = abs(a - b)",
      "abs(b) → b",
      "abs(a - b) → (a - b)",
      "- → +",
    ],
    ["go", "func f() ast.Status { return ast.Stop }"],
    ["go", "func f() Status { return a.Status }", "a.Status → *new(Status)"],
    ["js", "const x = a ?? undefined, y = a.indexOf(b) !== -1;", "!== → ==="],
    ["js", "function f() { for (a of b) { g(); continue; } return; }", "g(); →"],
    ["js", "function f() { for (a of b) { continue; g(); } }", "continue; →", "g(); →"],
  ],
  "mutants that can only hang": [
    ["go", "for i := a; ; i++ { g() }", "g() →"],
    ["py", "while True:\n  g()", "g() → pass"],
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
      "if a == nil || a.b == nil || a.c == nil {}",
      "== → !=",
      "== → !=",
      "a.c == nil → false",
      "== → !=",
    ],
    ["py", "x = ('a', 'b', 'c')", "'c' → ''"],
    ["py", "x = ['a', 'b', 1]", "['a', 'b', 1] → []"],
    ["py", "def f():\n  if a:\n    return b\n  return c - d", "a → False", "- → +"],
    ["go", "func f() error { if failed { return err }; return nil }", "failed → false"],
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

Deno.test("in a Rust module of errors, every Display is wording", async () => {
  const code = "impl Display for Quoted { fn fmt(f: F) { g(f); } }";
  assertEquals(await mutantsOf("src/error.rs", code), []);
});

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
    ["benches/a.rs", "const X: u8 = 1;", false],
    ["_benchmark/cmark/main.go", "package main\n", false],
    ["packages/ui/examples/src/a.js", code, false],
    ["src/benchmarks/a.py", code, true],
    ["example/a.py", code, true],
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
