import { assertEquals, assertRejects } from "@std/assert";
import { RedgreenError } from "../../src/base/errors.ts";
import { readArguments } from "../../src/cli/arguments.ts";
import { resolveOptions } from "../../src/model/options.ts";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";

async function read(line: string) {
  const given = await readArguments(line.split(" "));
  if (given.error) throw given.error;
  ECOSYSTEMS.requireRunners(given.settings.runner, "--runner");
  return given;
}

Deno.test("options are read in every spelling", async () => {
  const { words, settings } = await read(
    "check 1234567 -qj2 -C=here -r go --runner=cargo --timeout-seconds 1.5 --no-cache --strict -- --features x",
  );
  assertEquals(words, ["check", "1234567"]);
  assertEquals(settings, {
    quiet: true,
    jobs: 2,
    repo: "here",
    runner: ["go", "cargo"],
    timeout: 1.5,
    cache: false,
    strict: true,
    runnerArgs: ["--features", "x"],
  });
});

Deno.test("values stay text, and the last of a single option wins", async () => {
  const { words, settings } = await read(
    "--base 1e3 --base 007 --keep -odd --strict --no-strict 0123",
  );
  assertEquals([words, settings], [["0123"], {
    base: "007",
    keep: ["-odd"],
    strict: false,
  }]);
});

Deno.test("bad options name the cause and the remedy", async () => {
  const messages = {
    "--stirct": "Did you mean --strict?",
    "--repeat 11": "a whole number from 1 to 10",
    "--shard 3/2": "K/N with K from 1 to N",
    "--runner pytset": "one of pytest,",
    "--base --strict": "it needs a value",
    "--strict=yes": "write --strict or --no-strict",
  };
  for (const [line, message] of Object.entries(messages)) {
    await assertRejects(() => read(line), RedgreenError, message);
  }
});

Deno.test("an option that is given beats one that is implied", () => {
  const { require, strict, repeat } = resolveOptions("check", { test: ["a"], out: "b" });
  assertEquals([require, strict, repeat], ["any", true, 2]);
  const given = resolveOptions("check", {
    test: ["a"],
    out: "b",
    require: "all",
    strict: false,
    repeat: 1,
  });
  assertEquals([given.require, given.strict, given.repeat], ["all", false, 1]);
});
