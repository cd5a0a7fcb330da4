// How few runs and builds the stages of tests cost.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Project, QUICK_HANGS } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const ALL = { maxMutants: 0, python: PYTHON };

testWith("go")(
  "the rest of a package's tests get the build that the changed ones had",
  async () => {
    await using project = await Project.create();
    const log = join(project.folder, "binaries");
    const test = (name: string, check: string) =>
      `package fee

import ("crypto/sha256"; "fmt"; "os"; "testing")

func ${name}(t *testing.T) {
	binary, _ := os.ReadFile(os.Args[0])
	log, _ := os.OpenFile(${JSON.stringify(log)}, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0666)
	fmt.Fprintf(log, "%x\\n", sha256.Sum256(binary))
	if ${check} { t.Fail() }
}
`;
    await project.commit({
      "go.mod": "module fee\n\ngo 1.20\n",
      "old_test.go": test("TestOld", "Tax(3) != 9"),
    });
    await project.commit({
      "fee.go":
        "package fee\n\nfunc Fee(n int) int { return n * n }\n\nfunc Tax(n int) int { return n * n }\n",
      "new_test.go": test("TestNew", "Fee(3) != 9"),
    });
    const { mutants } = (await project.mutate(ALL)).mutation!;
    assertEquals([...new Set(mutants.flatMap(({ killedBy }) => killedBy))], ["TestNew", "TestOld"]);
    assertEquals(new Set((await Deno.readTextFile(log)).trim().split("\n")).size, 1);
  },
);

testWith("python")(
  "survivors that fail only together cost no run of the slow tests each",
  async () => {
    await using project = await Project.create();
    const runs = join(project.folder, "runs");
    const names = ["a", "b", "c", "d"];
    await project.commit({
      "test_a.py": `from rules import *

def test_either():
    assert 9 in (a(3), b(3))
    assert c(1) and d(1)
`,
      "test_b.py": `import time

def test_slow():
    open(${JSON.stringify(runs)}, "a").write("x")
    time.sleep(0.6)
`,
    });
    await project.commit({
      "rules.py": names.map((name) => `def ${name}(n):\n    return n * n\n`).join("\n"),
    });
    const { mutants } = (await project.mutate({ ...ALL, jobs: 1 })).mutation!;
    assertEquals(mutants.map(({ status }) => status), Array(4).fill("survived"));
    // The baseline, and one run for each of two groups.
    assertEquals((await Deno.readTextFile(runs)).length, 3);
  },
);

testWith("python")(
  "survivors meet a slow suite side by side, and a clash decides nothing",
  async () => {
    await using project = await Project.create();
    const [lock, places] = ["only-one", "places"].map((name) =>
      JSON.stringify(join(project.folder, name))
    );
    await project.commit({
      "test_a.py": "import rules\n\ndef test_calls():\n    rules.note(1)\n",
      "test_b.py": `import os, time, pytest, rules

def test_slow():
    open(${places}, "a").write(os.getcwd() + "\\n")
    try:
        os.mkdir(${lock})
    except FileExistsError:
        pytest.skip("busy")
    time.sleep(2.1)
    os.rmdir(${lock})
    assert rules.SEEN == [1]
`,
      "rules.py": "SEEN = []\n",
    });
    await project.commit({ "rules.py": "SEEN = []\n\ndef note(n):\n    SEEN.append(-n + 2)\n" });
    const { mutants } = (await project.mutate({ ...ALL, maxMutants: 2 })).mutation!;
    assertEquals(mutants.filter(({ status }) => status !== "skipped").map(({ status }) => status), [
      "killed",
      "killed",
    ]);
    const folders = new Set((await Deno.readTextFile(JSON.parse(places!))).trim().split("\n"));
    assertEquals(folders.size, Math.min(2, navigator.hardwareConcurrency));
  },
);

testWith("python")(
  "a flaky test kills nothing, and one that fails for what it is left does",
  async () => {
    await using project = await Project.create();
    const counter = JSON.stringify(join(project.folder, "runs"));
    await project.commit({
      "test_a.py": "import rules\n\ndef test_calls():\n    rules.square(3), rules.note(1)\n",
      "test_b.py": `import os, rules

def test_flaky():
    open(${counter}, "a").write("x")
    assert os.path.getsize(${counter}) % 2

def test_noted():
    assert rules.SEEN == [1]
`,
      "rules.py": "SEEN = []\n",
    });
    await project.commit({
      "rules.py":
        "SEEN = []\n\ndef square(n):\n    return n * n\n\ndef note(n):\n    SEEN.append(n)\n",
    });
    const { mutation, warnings } = await project.mutate({ ...ALL, jobs: 1 });
    assertEquals(mutation!.mutants.map(({ line, killedBy }) => [line, killedBy]), [[4, []], [7, [
      "test_noted",
    ]]]);
    assertEquals(warnings, ["Some tests fail only now and then, and kill none: test_flaky."]);
  },
);

testWith("python")("a crash kills, even within a flaky test", async () => {
  await using project = await Project.create();
  const counter = JSON.stringify(join(project.folder, "runs"));
  await project.commit({
    "test_a.py": "import rules\n\ndef test_calls():\n    rules.square(3), rules.note(1)\n",
    "test_b.py": `import os, rules

def test_flaky():
    if rules.SEEN != [1]:
        os._exit(1)
    open(${counter}, "a").write("x")
    assert os.path.getsize(${counter}) % 2
`,
    "rules.py": "SEEN = []\n",
  });
  await project.commit({
    "rules.py":
      "SEEN = []\n\ndef square(n):\n    return n * n\n\ndef note(n):\n    SEEN.append(n)\n",
  });
  const { mutants } = (await project.mutate({ ...ALL, jobs: 1 })).mutation!;
  assertEquals(mutants.map(({ status }) => status), ["survived", "killed"]);
});

testWith("python")("mutants that hang on the warm path are confirmed side by side", async () => {
  await using project = await Project.create();
  const places = join(project.folder, "places");
  const waits = (body: string) =>
    ["drain", "empty"].map((name) => `def ${name}(items):\n    while items:\n        ${body}\n`)
      .join("\n");
  await project.commit({ "stack.py": waits("items.clear()") });
  await project.commit({
    "stack.py": waits("items.pop()"),
    "test_stack.py": `import os, stack

def test_ends():
    open(${JSON.stringify(places)}, "a").write(os.getcwd() + "\\n")
    stack.drain([1]), stack.empty([1])
`,
  });
  const { mutants } = (await project.mutate(ALL, QUICK_HANGS)).mutation!;
  assertEquals(mutants.map(({ status }) => status), ["timeout", "timeout"]);
  const folders = new Set((await Deno.readTextFile(places)).trim().split("\n"));
  assertEquals(folders.size, Math.min(2, navigator.hardwareConcurrency));
});

testWith("python")("a mutant that waits for the lock of one that hangs is no timeout", async () => {
  await using project = await Project.create();
  const code = (step: string, answer: string) =>
    `import time

def drain(items):
    while items:
        ${step}

def is_tired():
    return ${answer}

def rest():
    time.sleep(3 * is_tired())
`;
  await project.commit({ "stack.py": code("items.clear()", "0") });
  await project.commit({
    "stack.py": code("items.pop()", "False"),
    "test_stack.py": `import fcntl, stack

def test_ends():
    stack.rest()
    with open(${JSON.stringify(join(project.folder, "lock"))}, "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        stack.drain([1]), stack.rest()
`,
  });
  // The second is too slow for the warm path, but not for the plain one.
  const { mutants } = (await project.mutate(ALL)).mutation!;
  assertEquals(mutants.map(({ status }) => status), ["timeout", "survived"]);
});
