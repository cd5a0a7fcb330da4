import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { failureIn } from "../../../../src/ecosystems/rust/cargo/failure.ts";
import { Libtest } from "../../../../src/ecosystems/rust/cargo/libtest.ts";

function read(output: string, names: string[]): Libtest {
  const libtest = new Libtest(new Set(names));
  for (const line of output.split("\n")) libtest.read(line);
  return libtest;
}

function marks(output: string, ...names: string[]): Record<string, string> {
  return Object.fromEntries(
    [...read(output, names).entries()].map(([name, { mark }]) => [name, mark]),
  );
}

function summary(passed: number, failed: number, ignored = 0): string {
  return `test result: ${failed ? "FAILED" : "ok"}. ${passed} passed; ${failed} failed; ` +
    `${ignored} ignored; 0 measured; 0 filtered out; finished in 0.00s\n`;
}

Deno.test("libtest results survive a child's output in the middle of a line", () => {
  const output = "running 3 tests\nnoisetest a ... ok\ntest b - should panic ... hello\nok\n" +
    `test c ... ignored, slow\n\n${summary(2, 0, 1)}`;
  assertEquals(marks(output, "a", "b", "c"), { a: "passed", b: "passed", c: "ignored" });
});

Deno.test("what a failed test printed cannot pass for a result", () => {
  const output = "running 2 tests\ntest a ... ok\nFAILED\ntest b ... ok\n\nfailures:\n\n" +
    `---- a stdout ----\ntest a ... ok\ntest b ... FAILED\n    b\n${summary(2, 0)}\n` +
    `failures:\n    a\n\n${summary(1, 1)}`;
  assertEquals(marks(output, "a", "b"), { a: "failed", b: "passed" });
});

Deno.test("doctests are read from each of rustdoc's rounds", () => {
  const [first, second] = ["src/a b.rs - (line 1)", "src/a b.rs - S<T>::f (line 9)"];
  const output = `running 1 test\ntest ${first} - compile ... ok\n\n${summary(1, 0)}\n` +
    `running 1 test\ntest ${second} - compile fail ... FAILED\n\nfailures:\n\n` +
    `---- ${second} stdout ----\nTest compiled successfully, but it's marked \`compile_fail\`.\n` +
    `\nfailures:\n    ${second}\n\n${summary(0, 1)}`;
  assertEquals(marks(output, first, second), { [first]: "passed", [second]: "failed" });
  assertEquals(read(output, [first, second]).failures, 1);
});

Deno.test("the reader keeps little of a failure that prints without end", () => {
  const libtest = read("running 1 test\ntest a ... FAILED\nfailures:\n---- a stdout ----", ["a"]);
  for (let line = 0; line < 10_000; line++) libtest.read(`Error: ${line}`);
  const { notes } = libtest.entries().get("a")!;
  assert(notes.length < 100);
  assertEquals(notes.at(-1), "Error: 9999");
});

Deno.test("the reader never throws, and invents no pass on truncated output", () => {
  const run = fc.array(fc.tuple(fc.boolean(), fc.array(fc.string(), { maxLength: 3 })));
  fc.assert(
    fc.property(run, fc.nat(), fc.string({ unit: "binary" }), (tests, cut, junk) => {
      const names = tests.map((_, index) => `t${index}`);
      const failed = names.filter((_, index) => !tests[index]![0]);
      const whole = [
        `running ${names.length} tests`,
        ...names.map((name) => `test ${name} ... ${failed.includes(name) ? "FAILED" : "ok"}`),
        "failures:",
        ...failed.flatMap((name) => [
          `---- ${name} stdout ----`,
          `test ${name} ... ok`,
          ...tests[names.indexOf(name)]![1],
        ]),
        "failures:",
        ...failed.map((name) => `    ${name}`),
        summary(names.length - failed.length, failed.length),
      ].join("\n");
      assertEquals(read(whole, names).failures, failed.length);
      const part = whole.slice(0, cut % (whole.length + 1));
      for (const [name, { mark }] of read(`${part}\n${junk}`, names).entries()) {
        if (mark === "passed") assert(!failed.includes(name) && part.includes(`${name} ... ok`));
      }
    }),
    { seed: 20, numRuns: 300 },
  );
});

Deno.test("a failure's kind follows from its panic and the code there", async () => {
  const panic = (line: number, message: string) =>
    `thread 'a' panicked at a.rs:${line}:1:\n${message}`;
  const source = ['assert!(ready, "not yet");', "value.unwrap();"];
  const seen = async (output: string) => {
    const sourceAt = (_: string, line: number) => Promise.resolve(source[line - 1]);
    const { kind, message } = await failureIn(output.split("\n"), sourceAt);
    return `${kind}: ${message}`;
  };
  assertEquals(await seen(panic(1, "not yet")), "assertion: not yet");
  assertEquals(await seen(panic(2, "no value")), "exception: no value");
  assertEquals(await seen(`${panic(2, "caught")}\n${panic(1, "not yet")}`), "assertion: not yet");
  assertEquals(
    await seen(`${panic(1, "not yet")}\n${panic(2, "Any { .. }")}`),
    "assertion: not yet",
  );
  assertEquals(await seen("thread 'a' panicked at 'old style', a.rs:2:1"), "exception: old style");
  assertEquals(await seen('Error: "no file"'), 'exception: Error: "no file"');
  assertEquals(
    await seen(`${panic(2, "y")}\nnote: panic did not contain expected string`),
    "assertion: panic did not contain expected string",
  );
  assertEquals(
    await seen("error[E0425]: no `f`\nCouldn't compile the test."),
    "build: E0425: no `f`",
  );
});
