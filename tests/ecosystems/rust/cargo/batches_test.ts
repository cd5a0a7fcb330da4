import { assertEquals } from "@std/assert";
import { type Batch, sortIntoBatches } from "../../../../src/ecosystems/rust/cargo/batches.ts";
import { CommandLine } from "../../../../src/ecosystems/rust/cargo/command_line.ts";
import type { Request } from "../../../../src/engine/runner.ts";
import type { Options } from "../../../../src/model/options.ts";
import { crate, MANIFEST } from "../syntax/crate.ts";

async function batchesOf(given: Record<string, string>, file = "src/lib.rs"): Promise<Batch[]> {
  const files = crate(given);
  const request = { head: files, targets: [{ file }] } as Request;
  const layout = { files, pathOf: (path: string) => path, choosesFeatures: false };
  return (await sortIntoBatches(request, layout)).batches;
}

Deno.test("each Rust test gets the fewest features that compile it", async () => {
  const test = (name: string, condition: string) => `#[cfg(${condition})] #[test] fn ${name}() {}`;
  const batches = await batchesOf({
    "Cargo.toml":
      `${MANIFEST}[features]\ndefault = ["full"]\nfull = ["std"]\nstd = []\nx = []\ny = []`,
    "src/lib.rs": test("a", 'feature = "std"') + test("b", 'not(feature = "std")') +
      test("c", 'any(feature = "x", feature = "y")') +
      test("d", 'all(feature = "x", feature = "y")') +
      test("e", 'feature = "unknown"'),
  });
  assertEquals(batches.map(({ binary, names }) => [binary.features.join(), names.join()]), [
    ["", "a,e"],
    ["--no-default-features", "b"],
    ["--features=x", "c"],
    ["--features=x,y", "d"],
  ]);
  const [required] = await batchesOf({
    "Cargo.toml": `${MANIFEST}[features]\nx = []\n[[test]]\nname = "t"\nrequired-features = ["x"]`,
    "tests/t.rs": "#[test] fn a() {}",
  }, "tests/t.rs");
  assertEquals(required!.binary.features, ["--features=x"]);
});

Deno.test("the names that a binary lists go to the definitions that made them", async () => {
  const [batch] = await batchesOf({
    "src/lib.rs": [
      "mod child; #[cfg(test)] macro_rules! suite { ($t:ident) => { paste! { #[test] fn f() {} } } }",
      "#[rstest] #[case(1)] fn rows() {}",
      "#[cfg(test)] suite!(u8);",
      "#[cfg(test)] suite!(u16);",
    ].join("\n"),
    "src/child.rs": "",
  });
  const listed = ["child::u8", "parses_u16", "parses_u8", "rows::case_10", "rows::case_2"];
  assertEquals(
    [...batch!.wantedAmong(listed)].map(([name, [first]]) => [name, first!.test, first!.line]),
    [
      ["rows::case_2", "rows", 2],
      ["rows::case_10", "rows", 2],
      ["parses_u8", "parses_u8", 3],
      ["parses_u16", "parses_u16", 4],
    ],
  );
});

Deno.test("cargo gets the user's arguments, but none that would run other binaries", async () => {
  const [batch] = await batchesOf({ "src/lib.rs": "#[test] fn a() {}" });
  const runnerArgs = "--workspace -p other --target-dir=x -F y -- --nocapture --ignored".split(" ");
  const prefix = ["cargo", "+nightly", "test", "--release"];
  const commandLine = new CommandLine({ prefix, options: { runnerArgs } as Options });
  assertEquals(
    commandLine.typed([batch!.binary], ["a"]).join(" "),
    "cargo +nightly test --lib --release -F y -- --ignored a",
  );
  assertEquals(commandLine.choosesFeatures, true);
});
