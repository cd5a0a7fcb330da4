// Shards, simulated: they run one after another, and the slowest stands for a CI system's wait.
import { join } from "@std/path";
import { classesOf, MUTATE, MUTATED, PLAIN } from "./mutants.ts";
import type { Part } from "./part.ts";
import { generate } from "./projects.ts";
import { REDGREEN } from "./sample.ts";

export const part: Part = {
  needs: [["python3", "--version"]],
  async *measure() {
    await using project = await generate("pytest", MUTATED);
    const { sample } = project;
    // Only a run on the plain path takes long enough to be worth sharing out.
    const manner = { env: PLAIN };
    await sample.redgreen(["mutate", "--max-mutants=4"], manner);
    const whole = await sample.redgreen(MUTATE, manner);
    for (const total of [2, 4, 8]) {
      const files = Array.from({ length: total }, (_, at) => join(sample.folder, `${at}.json`));
      let slowest = 0;
      for (const [at, file] of files.entries()) {
        const share = [`--shard=${at + 1}/${total}`, `--json=${file}`];
        slowest = Math.max(slowest, (await sample.redgreen([...MUTATE, ...share], manner)).seconds);
      }
      const merge = [Deno.execPath(), ...REDGREEN, "merge", "--format=json", ...files];
      const merged = await sample.time(merge);
      if (classesOf(JSON.parse(merged.stdout)) !== classesOf(whole.report)) {
        throw new Error(`${total} shards disagree with a single run.`);
      }
      yield {
        work: `mutate on the plain path, slowest of ${total} shards plus merge (simulated)`,
        against: "one run",
        ours: slowest + merged.seconds,
        theirs: whole.seconds,
        asSpeedUp: true,
      };
    }
  },
};
