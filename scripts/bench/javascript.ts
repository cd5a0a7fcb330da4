// `mutate` against StrykerJS with its vitest runner, on the same lines and tests.
import { join } from "@std/path";
import type { Report } from "../../src/model/report.ts";
import { installNode, ROOT, TOOLS } from "../tools.ts";
import { MUTATE, MUTATED } from "./mutants.ts";
import type { Part } from "./part.ts";
import { generate } from "./projects.ts";
import { medians } from "./sample.ts";
import pins from "./stryker.json" with { type: "json" };

const ROUNDS = 3;

export const part: Part = {
  needs: [["node", "--version"]],
  async *measure() {
    await installNode("bench-javascript", join(ROOT, "scripts", "bench", "stryker.json"));
    await using project = await generate("vitest", MUTATED);
    const { sample } = project;
    // Both tools get the same vitest.
    await Deno.remove(join(sample.root, "node_modules"));
    await sample.link("node_modules", join(TOOLS, "bench-javascript", "node_modules"));

    const { report } = await sample.redgreen(MUTATE);
    const config = join(sample.folder, "stryker.json");
    const results = join(sample.folder, "mutation.json");
    await Deno.writeTextFile(
      config,
      JSON.stringify({
        testRunner: "vitest",
        mutate: mutatedLines(report),
        reporters: ["json"],
        jsonReporter: { fileName: results },
        concurrency: navigator.hardwareConcurrency,
      }),
    );
    const stryker = ["node", "node_modules/@stryker-mutator/core/bin/stryker.js", "run", config];
    await sample.time(stryker);
    const [ours, theirs] = await medians(
      ROUNDS,
      () => sample.redgreen(MUTATE),
      () => sample.time(stryker),
    );

    const ourCount = report.mutation!.mutants.length;
    const theirCount = await countIn(results);
    if (ourCount === 0 || theirCount === 0) throw new Error("a tool found no mutants.");
    const peer = `StrykerJS ${pins.devDependencies["@stryker-mutator/core"]}`;
    yield {
      work: `mutate, vitest, ${ourCount} mutants`,
      against: `${peer}, ${theirCount} mutants`,
      ours,
      theirs,
      asSpeedUp: true,
    };
    yield {
      work: "mutate, vitest, per mutant",
      against: peer,
      ours: ours / ourCount,
      theirs: theirs / theirCount,
      asSpeedUp: true,
    };
  },
};

/** As StrykerJS takes them: `src/a.js:3-3`. */
function mutatedLines({ mutation }: Report): string[] {
  return [...new Set(mutation!.mutants.map(({ file, line }) => `${file}:${line}-${line}`))];
}

async function countIn(report: string): Promise<number> {
  const { files } = JSON.parse(await Deno.readTextFile(report));
  return Object.values<{ mutants: unknown[] }>(files).flatMap(({ mutants }) => mutants).length;
}
