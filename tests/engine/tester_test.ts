import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const FAULTS = { dies: "os._exit(1)", hangs: "time.sleep(600)" };

for (const [what, fault] of Object.entries(FAULTS)) {
  testWith("python")(`a warm worker that ${what} within a test detects no mutant`, async () => {
    const fits = (value: string) => ({ "limit.py": `def fits(n):\n    return ${value}\n` });
    await using project = await Project.create(fits("True"));
    const mark = JSON.stringify(join(project.folder, "forked"));
    await project.commit({
      ...fits("n <= 3"),
      // Only in a fork, and not in the first, which is the baseline.
      "test_limit.py": `import os, time, limit
importer = os.getpid()
def test_weak():
    assert limit.fits(1)
    if os.getpid() != importer:
        if os.path.exists(${mark}): ${fault}
        os.mkdir(${mark})
`,
    });
    const { mutation } = await project.mutate({ python: PYTHON, maxMutants: 1, jobs: 1 });
    assertEquals(mutation!.mutants.map(({ status }) => status), ["survived"]);
  });
}

testWith("python")(
  "a tester that joins late for slow survivors kills nothing by a clash",
  async () => {
    await using project = await Project.create({ "slow.py": "" });
    const lock = JSON.stringify(join(project.folder, "only-one"));
    await project.commit({
      "slow.py": [1, 2, 3].map((n) => `def f${n}(n):\n    return n * n\n`).join("\n") +
        "\nMUTATED = False\n",
      // Quick without a mutant, and unable to run twice at once.
      "test_slow.py": `import os, time, slow
def test_weak():
    if slow.f1(3) + slow.f2(3) + slow.f3(3) == 27 and not slow.MUTATED: return
    os.mkdir(${lock})
    time.sleep(2.5)
    os.rmdir(${lock})
`,
    });
    const { mutation } = await project.mutate({ python: PYTHON });
    assertEquals(mutation!.mutants.map(({ status }) => status), Array(4).fill("survived"));
  },
);
