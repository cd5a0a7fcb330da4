// Mutants in a warm runner against a fresh test process for each.
import type { Report } from "../../src/model/report.ts";
import type { Part } from "./part.ts";
import { available, generate } from "./projects.ts";

export const MUTATED = { files: 200, modules: 3, rules: 4 };
export const MUTATE = ["mutate", "--max-mutants=0"];
export const PLAIN = { REDGREEN_PLAIN: "1" };

/** Which mutants were detected, which were not, and which did not build. */
export function classesOf({ mutation }: Report): string {
  return mutation!.mutants.map(({ id, status }) =>
    `${id} ${status.replace("timeout", "killed").replace("no-coverage", "survived")}`
  ).join("\n");
}

export const part: Part = {
  needs: [],
  async *measure() {
    for (const runner of available(["pytest", "vitest", "jest"])) {
      await using project = await generate(runner, MUTATED);
      const { sample } = project;
      // The first run fills the caches that both paths use.
      await sample.redgreen(MUTATE);
      const warm = await sample.redgreen(MUTATE);
      const plain = await sample.redgreen(MUTATE, { env: PLAIN });
      if (classesOf(warm.report) !== classesOf(plain.report)) {
        throw new Error(`the warm and the plain path disagree under ${runner}.`);
      }
      yield {
        work: `mutate, ${warm.report.mutation!.mutants.length} mutants, ${runner}`,
        against: "a fresh process for each",
        ours: warm.seconds,
        theirs: plain.seconds,
        asSpeedUp: true,
      };
    }
  },
};
