import { assertEquals } from "@std/assert";
import { bodiesIn } from "../../../../src/ecosystems/rust/cargo/switchable.ts";
import type { Mutant } from "../../../../src/model/mutant.ts";

/** The code from the probe on, for a mutant of the `7`. Undefined if it cannot be switched. */
async function probed(text: string): Promise<string | undefined> {
  const start = text.indexOf("7");
  const mutant = { edit: { path: "", start, end: start + 1, text: "0" } } as Mutant;
  const [body] = await bodiesIn(text, [{ mutant, number: 1 }]);
  return body && text.slice(body.arms[0]!.probe);
}

Deno.test("a Rust mutant is switched only where a copy of its function is safe", async () => {
  const unsafe = [
    "const N: u8 = 7;",
    "const fn f() -> u8 { 7 }",
    "fn f() -> impl Fn() -> u8 { || 7 }",
    "fn f() -> u8 { impl Outer { fn g() {} } 7 }",
    "fn f() -> [u8; 7] { g() }",
  ];
  for (const code of unsafe) assertEquals(await probed(code), undefined, code);
});

Deno.test("a probe stands in the innermost block that runs as plain code", async () => {
  assertEquals(await probed("fn f() { if a { g(7) } }"), "{ g(7) } }");
  assertEquals(await probed("fn f() { const N: u8 = { 7 }; }"), "{ const N: u8 = { 7 }; }");
  const guard = "{ struct G; impl Drop for G { fn drop(&mut self) { g(7) } } }";
  assertEquals(await probed(`fn f() ${guard}`), guard);
});
