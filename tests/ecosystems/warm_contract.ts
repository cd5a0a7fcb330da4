// What every runner with a warm path must do: put each mutant in the class that the plain path does.
import { assert, assertEquals } from "@std/assert";
import type { Settings } from "../../main.ts";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import type { WarmPath } from "../../src/engine/runner.ts";
import type { MutantReport } from "../../src/model/report.ts";
import { Project, QUICK_HANGS } from "../support/project.ts";
import { type Need, testWith } from "../support/toolchains.ts";

const CLASSES: Record<MutantReport["status"], string> = {
  killed: "detected",
  timeout: "detected",
  survived: "undetected",
  "no-coverage": "undetected",
  unviable: "unviable",
  skipped: "skipped",
};

export interface BothWays {
  warm: MutantReport[];
  plain: MutantReport[];
}

export interface WarmContract {
  runner: string;
  needs: Need[];
  /** A project with mutants that its tests detect, and mutants that they do not. */
  fixture: string;
  /** Gives the checkout its installed dependencies, and returns the settings that it needs. */
  equip?(project: Project): Promise<Settings> | Settings;
  /** Called before each of the two runs. */
  before?(path: keyof BothWays, project: Project): void;
  /** What else must hold for this runner. */
  check(mutants: BothWays, project: Project): Promise<void> | void;
}

export function warmContract({ runner, needs, fixture, equip, before, check }: WarmContract): void {
  testWith(...needs)(`${runner} keeps the warm contract`, async ({ step }) => {
    await using project = await Project.fromFixture(fixture);
    const settings = { runner: [runner], maxMutants: 0, jobs: 1, ...await equip?.(project) };
    using answers = watchAnswers(runner);
    const mutate = async (path: keyof BothWays): Promise<MutantReport[]> => {
      before?.(path, project);
      const report = await project.mutate({ ...settings, warm: path === "warm" }, QUICK_HANGS);
      return report.mutation!.mutants;
    };
    const plain = await mutate("plain");
    const answeredWhenPlain = answers.ids.size;
    const warm = await mutate("warm");

    await step("puts each mutant in the same class on both paths", () => {
      const classes = (mutants: MutantReport[]) =>
        mutants.map(({ file, line, original, replacement, status }) =>
          `${file}:${line} ${original} → ${replacement}: ${CLASSES[status]}`
        );
      assertEquals(classes(warm), classes(plain));
    });

    await step("runs tests on the warm path, for detected and for undetected mutants", () => {
      const answered = warm.filter(({ id }) => answers.ids.has(id));
      for (const wanted of ["detected", "undetected"]) {
        assert(answered.some(({ status }) => CLASSES[status] === wanted), `none is ${wanted}`);
      }
    });

    await step("stays off the warm path when told to", () => assertEquals(answeredWhenPlain, 0));

    await step("does what is particular to it", () => check({ warm, plain }, project));
  });
}

const RUNNERS = (await Promise.all(ECOSYSTEMS.all.map((each) => each.tools())))
  .flatMap(({ runners }) => runners);

/** The ids of the mutants on which the runner's real warm path ran tests. No report tells that. */
function watchAnswers(name: string): Disposable & { ids: Set<string> } {
  const runner = RUNNERS.find((each) => each.name === name)!;
  const open = runner.warm!;
  const ids = new Set<string>();
  runner.warm = async (job): Promise<WarmPath | undefined> => {
    const path = await open(job);
    return path && {
      baseline: () => path.baseline(),
      async attempt(mutant, cases, limitMs) {
        const results = await path.attempt(mutant, cases, limitMs);
        if (mutant && results?.cases.length) ids.add(mutant.id);
        return results;
      },
      [Symbol.asyncDispose]: () => path[Symbol.asyncDispose](),
    };
  };
  return { ids, [Symbol.dispose]: () => runner.warm = open };
}
