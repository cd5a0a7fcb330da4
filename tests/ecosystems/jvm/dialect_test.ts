import { assertEquals } from "@std/assert";
import { OPERATORS } from "../../../src/mutate/operators/operators.ts";
import { assertExamples, mutantsOf } from "../../mutate/snippets.ts";

const FAMILIES = {
  boundary: [["x = a < b; y = IntStream.range(a, b);", "< → <=", "range → rangeClosed"]],
  condition: [
    ["if (a.equals(b)) g(); else h();", "a.equals(b) → false", "a.equals(b) → true"],
    ["if (a instanceof B b) g(b);"],
  ],
  statement: [
    ["g(); x = a; throw e;", "g(); →", "x = a; →"],
    [
      "int n; n = g(); x = switch (n) { case 1 -> g(); default -> throw e; };",
      "x = switch (n) { case 1 -> g(); default -> throw e; }; →",
    ],
    ["final int n; int m; A() { this.n = g(); m = g(); }", "m = g(); →"],
  ],
  logical: [["x = a && b;", "&& → ||"]],
  arithmetic: [["x = a * b;", "* → /"], ["String s = g(); x = s + a;"]],
  assignment: [["x += a; y--; for (;; i++) g();", "+= → -=", "-- → ++"]],
  pair: [["x = Math.min(a, b); y = s.startsWith(t);", "min → max", "startsWith → endsWith"]],
  boolean: [["x = true;", "true → false"]],
  equality: [["x = a != b;", "!= → =="]],
  negation: [["x = !a;", "!a → a"]],
  call: [["x = s.trim(); y = Math.abs(a - b);", "s.trim() → s", "Math.abs(a - b) → (a - b)"]],
  return: [
    ["long f() { return g(); }", "g() → 0"],
    ["List<B> f() { return g(); }", "g() → Collections.emptyList()"],
    ["B[] f() { h(() -> { return g(); }); return all; }", "all → null"],
    ["Optional<B> f() { return Optional.empty(); }"],
  ],
  integer: [["x = 10L; y = 0xff; switch (x) { case 1: }", "10L → 9L"]],
  optional: [["x = m.getOrDefault(k, d);", "m.getOrDefault(k, d) → m.get(k)"]],
  empty: [['g("a", List.of(b), new int[] {c});', '"a" → ""', "List.of(b) → List.of()", "{c} → {}"]],
};

Deno.test("Java: every operator makes mutants", async () => {
  for (const { name } of OPERATORS) {
    await assertExamples(FAMILIES[name].map((example) => ["java", ...example]), name);
  }
});

Deno.test("Java: logs, messages, annotations and capacities have no mutants", async () => {
  await assertExamples([
    'LOG.debug("a" + 1);',
    "assert a > 1;",
    'throw new IllegalStateException("bad " + (n + 1));',
    "List<B> all = new ArrayList<>(16);",
    "final long serialVersionUID = 1L;",
    '@Size(max = 3, message = "a") int n;',
  ].map((code) => ["java", code]));
});

Deno.test("Java: a loop is stopped by a value that the compiler does not see through", async () => {
  const mutants = await mutantsOf("A.java", "class A { void f() { while (g()) h(); } }");
  const { replacement, edit } = mutants.find(({ operator }) => operator === "condition");
  assertEquals([replacement, edit.text], ["false", "Boolean.FALSE"]);
});
