// `check` against running the same tests twice by hand.
import type { Part } from "./part.ts";
import { available, generate, type Project, type RunnerName } from "./projects.ts";
import { medians } from "./sample.ts";

const SHAPE = { files: 2000, modules: 1, rules: 3 };
/** Their first run is a whole build, which is no overhead of ours. */
const COMPILED: RunnerName[] = ["go", "cargo"];

/** Times a check, which must find every changed test to be caught. */
export async function timeCheck(
  { sample }: Project,
  runner: RunnerName,
  tests: number,
  env?: Record<string, string>,
): Promise<{ seconds: number }> {
  const { seconds, report } = await sample.redgreen(["check", "--runner", runner], { env });
  const caught = report.tests.filter(({ verdict }) => verdict === "caught").length;
  if (caught !== tests) throw new Error(`${runner} caught ${caught} of ${tests} tests.`);
  return { seconds };
}

export const part: Part = {
  needs: [],
  async *measure() {
    for (const runner of available()) {
      await using project = await generate(runner, SHAPE);
      const bare = (): Promise<{ seconds: number }> => project.sample.time(project.bare);
      const warm = (): Promise<{ seconds: number }> => timeCheck(project, runner, SHAPE.rules);
      const cold = (): Promise<{ seconds: number }> => project.sample.emptyCache().then(warm);
      const against = "two bare runs";
      await bare();
      if (!COMPILED.includes(runner)) {
        const [ours, once] = await medians(3, cold, bare);
        yield { work: `check, empty cache, ${runner}`, against, ours, theirs: 2 * once };
      }
      await warm();
      const [ours, once] = await medians(5, warm, bare);
      yield { work: `check, warm cache, ${runner}`, against, ours, theirs: 2 * once };
    }
  },
};
