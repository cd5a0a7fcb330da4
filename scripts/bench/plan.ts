// `plan` against the least that any Deno program takes.
import { join } from "@std/path";
import type { Part } from "./part.ts";
import { available, generate } from "./projects.ts";
import { medians } from "./sample.ts";

export const part: Part = {
  needs: [],
  async *measure() {
    for (const runner of available(["pytest", "vitest"])) {
      await using project = await generate(runner, { files: 2000, modules: 5, rules: 3 });
      const { sample } = project;
      const empty = join(sample.folder, "empty.ts");
      await Deno.writeTextFile(empty, "");
      const plan = (): Promise<{ seconds: number }> => sample.redgreen(["plan"]);
      const nothing = (): Promise<{ seconds: number }> =>
        sample.time([Deno.execPath(), "run", empty]);
      await medians(2, plan, nothing);
      const [ours, theirs] = await medians(15, plan, nothing);
      const work = `plan, ten changed files, ${runner}`;
      yield { work, against: "deno run of an empty file", ours, theirs };
    }
  },
};
