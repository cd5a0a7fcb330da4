import { assertEquals } from "@std/assert";
import { editsBetween } from "../../../../src/change/edited_declarations.ts";
import { Scopes } from "../../../../src/change/scopes.ts";
import { rust } from "../../../../src/ecosystems/rust/syntax/rust.ts";
import { crate, library, MANIFEST, sourceIn, testNames } from "./crate.ts";

async function edits(base: string, head: string): Promise<string[]> {
  const { tests, added, edited } = editsBetween(await library(base), await library(head));
  return [
    ...tests.map(({ how, test }) => `${how} ${test.definition.name}`),
    ...[...added, ...edited].map(({ names }) => `helper ${names}`),
  ];
}

Deno.test("Rust tests are found in modules of any name, and bare", async () => {
  const source = await library(`
    pub fn code() {}
    #[test] fn bare() {}
    #[cfg(all(test, unix))] mod checks { #[tokio::test] async fn a() {} mod deep { #[test] fn b() {} } }
    mod plain { use super::*; fn help() {} #[test] fn c() {} }
    pub mod api { pub fn more() {} #[cfg_attr(unix, test)] fn d() {} }
    #[cfg(any(test, feature = "fake"))] pub fn shipped() {}
    proptest! { #[test] fn e(x in 0..1) {} #[test] fn f(x in 0..1) {} }
  `);
  assertEquals(testNames(source), [
    "bare",
    "checks::a",
    "checks::deep::b",
    "plain::c",
    "api::d",
    "e",
    "f",
  ]);
  assertEquals(source.declarations.flatMap((each) => each.kind === "test" ? [] : each.names), [
    "help",
  ]);
});

Deno.test("a Rust file is named and classed by the way that its crate includes it", async () => {
  const test = "#[test] fn t() {}";
  const files = crate({
    "Cargo.toml": `${MANIFEST}autotests = false\n[[test]]\nname = "all"\npath = "it/all.rs"`,
    "src/lib.rs": `mod a; mod inner; cfg_if! { if #[cfg(unix)] { mod sys; } }
      #[cfg(test)] #[path = "../extra/x.rs"] mod renamed; mod outer { #[cfg(test)] mod r#in; }`,
    "src/a.rs": "#[cfg(test)] mod checks;",
    "src/a/checks/mod.rs": "mod more;",
    "src/a/checks/more.rs": test,
    "src/inner.rs": `#![cfg(test)]\n${test}`,
    "src/sys.rs": test,
    "src/outer/in.rs": test,
    "extra/x.rs": test,
    "it/all.rs": 'mod part; include!("pasted.rs");',
    "it/part.rs": test,
    "it/pasted.rs": test,
  });
  const found = [];
  for (const path of files.paths.filter((path) => path.endsWith(".rs"))) {
    const isTestFile = await rust.inlineTests!.isTestFile(path, files);
    found.push(...testNames(await sourceIn(files, path)).map((name) => [name, isTestFile]));
  }
  assertEquals(found, [
    ["a::checks::more::t", true],
    ["inner::t", true],
    ["sys::t", false],
    ["outer::r#in::t", true],
    ["renamed::t", true],
    ["part::t", true],
    ["t", true],
  ]);
});

Deno.test("doctests are named as rustdoc names them", async () => {
  const fence = (tags: string) => `/// \`\`\`${tags}\n/// f();\n/// \`\`\`\n`;
  const source = await library(
    "//! ~~~\n//! f();\n//! ~~~\nimpl<T> S<T> {\n" + fence("no_run") + fence("text") +
      fence("rust,ignore") + "pub fn f() {} }\n/**\n * ```\n * g();\n * ```\n */\npub fn g() {}",
  );
  assertEquals(testNames(source), [
    "src/lib.rs - (line 1)",
    "src/lib.rs - S<T>::f (line 5)",
    "src/lib.rs - g (line 16)",
  ]);
  const program = crate({ "src/main.rs": `${fence("")}fn main() {}` });
  assertEquals(testNames(await sourceIn(program, "src/main.rs")), []);
});

Deno.test("a doctest changes with its code, not with its line or its prose", async () => {
  const doc = (prose: string, code: string) =>
    `${prose}/// \`\`\`\n${code}\n/// \`\`\`\npub fn f() {}`;
  const base = doc("", "/// f();");
  assertEquals(await edits(base, doc("/// More.\n", "/// // Call it.\n/// f();")), []);
  assertEquals(await edits(base, doc("", "/// f(); f();")), ["edited src/lib.rs - f (line 1)"]);
});

Deno.test("each row of a macro call that repeats a test is a test", async () => {
  const text = (calls: string) =>
    `#[cfg(test)] mod t {
    macro_rules! many { ($($n:ident: $v:expr,)*) => { $( #[test] fn $n() { check($v) } )* } }
    macro_rules! one { ($n:ident, $v:expr) => { #[test] fn $n() { check($v) } } }
    macro_rules! via { ($n:ident) => { one!($n, 0); } }
    ${calls} }`;
  assertEquals(
    await edits(
      text("many! { a: 1, b: 2, } one!(c, f(1)); one!(d, 1);"),
      text(
        "many! { a: 1, z: 0, b: 3, } one!(c, f(2)); one!(d, 1); via!(e); thread_local!(static N: u8 = 0);",
      ),
    ),
    ["added t::z", "added t::e", "edited t::b", "edited t::c", "helper N"],
  );
});

Deno.test("a new case attribute is a new row of its function", async () => {
  const text = (cases: string) => `#[rstest] ${cases} fn t(#[case] n: u8) {}`;
  const [edit] = editsBetween(
    await library(text("#[case(1)] #[case(3)]")),
    await library(text("#[case(1)] #[case::two(2)] #[case(3)]")),
  ).tests;
  assertEquals(edit!.rows!.tables, [{
    size: 3,
    ordered: true,
    fresh: [{ index: 1, strings: [], values: ["2"] }],
  }]);
});

Deno.test("regrouping Rust imports changes only the new name", async () => {
  const text = (imports: string) => `#[cfg(test)] mod t { ${imports} }`;
  assertEquals(await edits(text("use a::b::c;"), text("use a::{b::c, d as e};")), ["helper e"]);
});

Deno.test("a repeat in a Rust macro differs from a list", async () => {
  const text = (list: string) => `#[test] fn t() { f(vec![${list}]); }`;
  assertEquals(await edits(text("0, 3"), text("0; 3")), ["edited t"]);
});

Deno.test("a Rust test uses neither its locals nor another type's constructor", async () => {
  const source = await library(`#[cfg(test)] mod t {
    const LIMIT: u8 = 1; fn user() {} fn cart() {} struct Fake; impl Fake { fn new() {} }
    #[test] fn a() { let cart = Vec::new(); let user = user(); println!("{LIMIT}", cart); }
    #[test] fn b() { assert!(Fake::new()); }
  }`);
  const scopes = new Scopes(source);
  const used = source.declarations.filter(({ kind }) => kind === "test").map((test) =>
    scopes.uses(test).filter((name) => scopes.resolve(name, test).length > 0)
  );
  assertEquals(used, [["user", "LIMIT"], ["Fake", "Fake::new"]]);
});
