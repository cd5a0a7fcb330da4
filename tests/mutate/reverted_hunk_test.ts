// Which hunks are reverted where no operator fits. An edit is written «base|head».
import { assertEquals } from "@std/assert";
import type { Hunk } from "../../src/change/fix_hunks.ts";
import { isMutable } from "../../src/mutate/mutants.ts";
import { revertingMutant } from "../../src/mutate/reverted_hunk.ts";
import { sourceOf } from "./snippets.ts";

async function revertOf([extension, code]: string[]) {
  const read = (text: string) => sourceOf(`src/a.${extension}`, text);
  const start = extension === "go" ? "package a\n" : "";
  const [base, head] = ["$1", "$2"].map((side) =>
    `${start}${code!.replace(/«([^|]*)\|([^»]*)»/, side)}\n`
  ) as [string, string];
  const [removed, added] = [base.split("\n"), head.split("\n")];
  let line = 1;
  for (; removed[0] === added[0]; line++) removed.shift(), added.shift();
  while (removed.length > 0 && removed.at(-1) === added.at(-1)) removed.pop(), added.pop();
  const source = await read(head);
  assertEquals([isMutable(source), source.root.hasError], [true, false], head);
  const hunk = { line, removed, added, reverted: () => base } as Hunk;
  return await revertingMutant(hunk, source, head, read);
}

async function assertAll(expected: boolean, examples: string[][]): Promise<void> {
  const wrong = [];
  for (const example of examples) if (!!await revertOf(example) !== expected) wrong.push(example);
  assertEquals(wrong, []);
}

Deno.test("a hunk that only a type checker sees is not reverted", () =>
  assertAll(false, [
    ["ts", "const a = b as «A|B»;"],
    ["ts", "const a = b«| satisfies A»;"],
    ["ts", "class A «|implements B» {}"],
    ["ts", "abstract class A {\n«|abstract f(a: A): B;\n»}"],
    ["ts", "class A {\n«|f(a: A): B;\n[key: string]: B;\ndeclare b: B;\n»f(a) {}\n}"],
    ["ts", "«|export type { A } from './a';\n»f();"],
    ["ts", "export {\n«|type A,\n»b };"],
    ["ts", "function f(a): «boolean|a is A» {}"],
    ["ts", "function f(a): «void|asserts a» {}"],
    ["ts", "function f(«|this: A, »a) {}"],
    ["py", "«|@typing.final\n»class A: pass"],
    ["py", "«|if TYPE_CHECKING:\n    import a\n»b = c"],
    ["rs", "fn f() { let «mut |»a = b; }"],
    ["rs", "fn f(«mut a: &'a A|a: &A») {}"],
    ["rs", "fn f<T>(a: T) «|where T: A» {}"],
    ["rs", "fn f() { g(vec![a«|,»]); }"],
    ["go", 'type A struct {\n«|B int `json:"b"`\n»}'],
  ]));

Deno.test("nor is the removal of a constant that the file no longer names", () =>
  assertAll(false, [
    ["js", "«const OLD = /a/;\n|»f();"],
    ["go", "«var old = &B{}\nconst older = 1\n|»func F() {}"],
    ["rs", "«const OLD: u8 = 1;\n|»fn f() {}"],
    ["rs", "«macro_rules! old { () => { 1 } }\n|»fn f() {}"],
  ]));

Deno.test("a hunk that a running program can tell is reverted, even in a type", () =>
  assertAll(true, [
    ["ts", "const a = «b|c» as A;"],
    ["ts", "«|export { a } from './a';\n»f();"],
    ["ts", "enum A {\nB = «1|2»,\n}"],
    ["js", "«const OLD = register();\n|»f();"],
    ["js", "«export const OLD = 1;\n|»f();"],
    ["js", "«const OLD = 1;\n|»f(OLD);"],
    ["py", "«OLD = 1\n|»f()"],
    ["py", "«|if TYPE_CHECKING:\n    pass\nelse:\n    a = b\n»b = c"],
    ["rs", "fn f() { g(&«mut |»a); }"],
    ["rs", "enum A {\nB = «1|2»,\n}"],
    ["rs", "fn f() { let a = vec![b «+|-» c]; }"],
    ["rs", 'fn f() { assert!(a «<|<=» b, "c"); }'],
    ["rs", "macro_rules! m { ($a:expr) => { $a «+|-» 1 } }"],
    ["go", "func (v «V|*V») F() {}"],
    ["go", 'type A struct {\nB int `json:"«b|c»"`\n}'],
    ["go", 'type A struct {\nB int«| `json:"b"`»\n}'],
    ["go", "«func init() { g() }\n|»func F() {}"],
  ]));

Deno.test("a macro's message is wording, and its log is logging", async () => {
  const bodies = [
    'panic!("«a|b»");',
    'assert!(a, "«a|b»");',
    'return Err(format!("«a|b»"));',
    'log::debug!("{}", «a|b»);',
    'assert_eq!(a, "«a|b»");',
    'let a = format!("«a|b»");',
  ];
  const reverts = await Promise.all(bodies.map((body) => revertOf(["rs", `fn f() { ${body} }`])));
  assertEquals(
    reverts.map((revert) => revert!.omitted),
    ["wording", "wording", "wording", "logging", undefined, undefined],
  );
});
