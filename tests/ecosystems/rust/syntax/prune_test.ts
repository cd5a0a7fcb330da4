import { assertEquals } from "@std/assert";
import { rust } from "../../../../src/ecosystems/rust/syntax/rust.ts";
import { library, squeezed } from "./crate.ts";

/** Prunes with an error at each `^`. */
async function pruned(marked: string, message = "E0425: unknown") {
  const errors = marked.split("\n").flatMap((text, row) =>
    text.includes("^") ? [{ line: row + 1, column: [...text].indexOf("^") + 1, message }] : []
  );
  const result = rust.prune!(await library(marked.replaceAll("^", "")), errors);
  if (result) assertEquals(result.text.split("\n").length, marked.split("\n").length);
  return result && [squeezed(result.text), ...result.dropped.map(({ name }) => name)];
}

Deno.test("a Rust test that does not build goes alone, with its attributes", async () => {
  assertEquals(
    await pruned(
      '/// Docs.\n#[test]\nfn a() { "😀😀😀😀😀😀😀😀😀"; } #[test] fn b() { ^new() }\n#[test] fn c() {}',
    ),
    ['/// Docs. #[test] fn a() { "😀😀😀😀😀😀😀😀😀"; } #[test] fn c() {}', "b"],
  );
});

Deno.test("a missing name leaves its use list, and takes its users through helpers", async () => {
  assertEquals(
    await pruned(`#[cfg(test)] mod t { use super::{old, ^parse, other};
      fn help() { parse() }
      #[test] fn a() { help() }
      #[test] fn b() { old("1".parse()) } }`),
    ['#[cfg(test)] mod t { use super::{old, other}; #[test] fn b() { old("1".parse()) } }', "t::a"],
  );
  assertEquals(
    await pruned("#[cfg(test)] use crate::^new::{a, b};\n#[test] fn t() { b() }"),
    ["", "t"],
  );
});

Deno.test("a mock of a changed trait takes the tests that use the mock", async () => {
  assertEquals(
    await pruned(`#[cfg(test)] mod t { struct Fake; impl Clock for Fake { ^fn zone() {} }
      #[test] fn a() { run(Fake) } #[test] fn b() {} }`),
    ["#[cfg(test)] mod t { #[test] fn b() {} }", "t::a"],
  );
});

Deno.test("a row leaves its macro call without a stray separator", async () => {
  const rule = "macro_rules! m { ($($n:ident: $v:expr),*) => { $(#[test] fn $n() { $v; })* } }";
  assertEquals(await pruned(`${rule} m!(a: 1, b: ^new());`), [`${rule} m!(a: 1 );`, "b"]);
  assertEquals(await pruned(`${rule} m!(a: ^new(), b: 1);`), [`${rule} m!( b: 1);`, "a"]);
  assertEquals(await pruned(`${rule} ^m!(a: 1, b: 1);`), [rule, "a", "b"]);
});

Deno.test("what is left unused is excused, and the code's own errors are not touched", async () => {
  assertEquals(await pruned("#[inline] fn ^f() {}", "dead_code: unused"), [
    "#[inline] #[allow(dead_code)] fn f() {}",
  ]);
  assertEquals(await pruned("fn f() { ^new() } #[test] fn t() {}"), undefined);
  assertEquals(await pruned("impl ^S { fn f() {} #[cfg(test)] fn g() {} }"), undefined);
});
