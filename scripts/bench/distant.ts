// Changes that lie near a slow suite, most of which has nothing to do with them.
import { timeCheck } from "./check.ts";
import type { Part } from "./part.ts";
import { generate, type Project, type Shape } from "./projects.ts";
import { type Files, medians } from "./sample.ts";

const SHAPE: Shape = { files: 50, modules: 1, rules: 2 };

const SLOW_SUITE: Files = {
  "tests/cases.yml": "- one\n",
  "tests/conftest.py": "",
  "tests/test_rest.py": `import pytest

@pytest.mark.parametrize("n", range(1000))
def test_rest(n):
    assert sum(range(200_000)) > n
`,
};

const CHANGES: Record<string, Files> = {
  "a data file that no test reads": { "tests/cases.yml": "- two\n" },
  "an autouse fixture": {
    "tests/conftest.py":
      "import pytest\n\n@pytest.fixture(autouse=True)\ndef clean():\n    yield\n",
  },
};

/** Five functions that a test calls, and of which it checks nothing. */
const UNCHECKED: Files = {
  "shop/unchecked.py": [1, 2, 3, 4, 5].map((n) => `def f${n}(n):\n    return n * n\n`).join("\n"),
  "tests/test_unchecked.py":
    "from shop.unchecked import *\n\ndef test_calls():\n    f1(1), f2(1), f3(1), f4(1), f5(1)\n",
};

function wholeSuite({ sample, bare }: Project): Promise<{ seconds: number }> {
  return sample.time(bare.slice(0, bare.indexOf("-k")));
}

export const part: Part = {
  needs: [["python3", "--version"]],
  async *measure() {
    for (const [what, head] of Object.entries(CHANGES)) {
      await using project = await generate("pytest", SHAPE, { base: SLOW_SUITE, head });
      const check = (): Promise<{ seconds: number }> => timeCheck(project, "pytest", SHAPE.rules);
      await check();
      const [ours, theirs] = await medians(3, check, () => wholeSuite(project));
      yield { work: `check, with ${what}`, against: "one run of the suite", ours, theirs };
    }
    await using project = await generate("pytest", SHAPE, { base: SLOW_SUITE, head: UNCHECKED });
    for (const [how, ...args] of [[""], [", under --setup", "--setup=true"]]) {
      const mutate = async (): Promise<{ seconds: number }> => {
        const run = await project.sample.redgreen(["mutate", ...args]);
        const survivors = run.report.mutation!.mutants.filter(({ status }) =>
          status === "survived"
        );
        if (survivors.length < 5) throw new Error("the unchecked functions have no survivors.");
        return run;
      };
      await mutate();
      const [ours, theirs] = await medians(3, mutate, () => wholeSuite(project));
      yield { work: `mutate, with survivors${how}`, against: "one run of the suite", ours, theirs };
    }
  },
};
