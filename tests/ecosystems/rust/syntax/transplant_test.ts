import { assertEquals, assertNotEquals } from "@std/assert";
import { rust } from "../../../../src/ecosystems/rust/syntax/rust.ts";
import { fingerprint } from "../../../../src/syntax/fingerprint.ts";
import { library, squeezed } from "./crate.ts";

const inline = rust.inlineTests!;

async function assertRed(base: string, head: string, red: string): Promise<void> {
  assertEquals(
    squeezed(inline.transplant(await library(base), await library(head))),
    squeezed(red),
  );
}

Deno.test("the old code gets the new tests, and loses the deleted ones", () =>
  assertRed(
    "fn f() { 1 } #[test] fn gone() {} #[cfg(test)] mod t { old!(); }",
    "#[cfg(test)] use a::b; fn f() { 2 } fn g() {} #[test] fn new() {} #[cfg(test)] mod t { new!(); }",
    "#[cfg(test)] use a::b; fn f() { 1 } #[test] fn new() {} #[cfg(test)] mod t { new!(); }",
  ));

Deno.test("test code inside modules and impls is carried in place", () =>
  assertRed(
    "pub mod m { pub fn f() { 1 } } impl S { fn a() { 1 } }",
    "pub mod m { pub fn f() { 2 } #[test] fn t() {} } impl S { fn a() { 2 } #[cfg(test)] fn fake() {} }",
    "pub mod m { pub fn f() { 1 } #[test] fn t() {} } impl S { fn a() { 1 } #[cfg(test)] fn fake() {} }",
  ));

Deno.test("a new module brings its tests and none of its code", () =>
  assertRed(
    "fn f() {}",
    "fn f() {} pub mod m { use super::f; pub fn g() {} #[test] fn t() {} }",
    "fn f() {} #[cfg(test)] pub mod m { use super::f; #[test] fn t() {} }",
  ));

Deno.test("tests keep what the fix imports from other crates", () =>
  assertRed(
    "fn f() {}",
    "use std::{rc::Rc, fmt}; use crate::m::New; fn f() {} #[test] fn t() { Rc::new(New); }",
    "#[cfg(test)] use std::rc::Rc; fn f() {} #[test] fn t() { Rc::new(New); }",
  ));

Deno.test("an item that moves between code and tests is there once", async () => {
  await assertRed(
    "use a::B; fn f(_: B) {}",
    "#[cfg(test)] use a::B; fn f() {}",
    "use a::B; fn f(_: B) {}",
  );
  const base = "#[cfg(test)] static N: u8 = 0; fn f() { #[cfg(test)] g(N); }";
  await assertRed(base, "fn f() {}", base);
});

Deno.test("a change to tests, examples and prose alone leaves the code the same", async () => {
  const code = async (text: string) => {
    const source = await library(text);
    return fingerprint([source.root], inline.withoutTests(source));
  };
  const base = await code("/// Help.\nstruct S; fn f() { 1 }");
  const example = "/// ```\n/// f();\n/// ```\n";
  assertEquals(
    await code(`/// Help.\nstruct S;\n/// Adds.\n${example}fn f() { 1 } #[test] fn t() {}`),
    base,
  );
  assertNotEquals(await code("/// Help.\nstruct S; fn f() { 2 }"), base);
  // A derive macro may turn this one into a help text.
  assertNotEquals(await code("/// Other help.\nstruct S; fn f() { 1 }"), base);
});
