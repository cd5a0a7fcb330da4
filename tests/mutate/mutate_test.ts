import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { renderMarkdown } from "../../src/formats/markdown.ts";
import type { Report } from "../../src/model/report.ts";
import { Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const test = testWith("python");

/** The status of the mutant that moves the boundary, by line. */
function boundaries({ mutation }: Report) {
  const found = mutation!.mutants.filter(({ operator }) => operator === "boundary");
  return found.map(({ line, status, killedBy }) => [line, status, ...killedBy].join(" "));
}

const FEW = { python: PYTHON, maxMutants: 3 };

test("a mutant meets the changed tests, and a survivor the rest of the suite", async () => {
  await using project = await Project.fromFixture("half-tested");
  const report = await project.check({ ...FEW, mutate: true, hunks: true });
  assertEquals(boundaries(report), [
    "2 killed test_free_from_fifty",
    "6 killed test_light",
    "10 no-coverage",
  ]);
  assertEquals(report.hunks.map(({ status }) => status), ["guarded", "unguarded", "unguarded"]);
  assertEquals([report.outcome, report.tests[0]!.verdict], ["pass", "caught"]);
  assertStringIncludes(
    renderMarkdown(report),
    "`return distance > 100` → `return distance >= 100`",
  );

  const narrow = await project.mutate({
    ...FEW,
    changedTestsOnly: true,
    failureThreshold: "survivors",
  });
  assertEquals(boundaries(narrow), ["2 killed test_free_from_fifty", "6 survived", "10 survived"]);
  assertEquals(narrow.outcome, "fail");
});

test("failing changed tests stop the run, and a failing old test kills nothing", async () => {
  await using project = await Project.fromFixture("half-tested");
  await project.commit({ "tests/test_a.py": "def test_broken():\n    assert False\n" });
  const stopped = await project.mutate({ ...FEW, range: "HEAD~2..HEAD" });
  assertEquals([stopped.outcome, stopped.mutation!.mutants], ["fail", []]);
  assertStringIncludes(stopped.summary, "test_broken");

  const selected = await project.mutate({
    ...FEW,
    range: "HEAD~2..HEAD",
    test: ["tests/test_free.py"],
    warm: false,
  });
  assertEquals(boundaries(selected), [
    "2 killed test_free_from_fifty",
    "6 killed test_light",
    "10 survived",
  ]);
});

const CODE = (value: string) => ({ "limit.py": `def fits(n):\n    return ${value}\n` });
const CHECK = `${PYTHON} -B -c 'import limit; assert limit.fits(3) and not limit.fits(4)'`;
const byCommand = testWith("python", "sh");

byCommand("--test takes a command, also when the change touches no test", async () => {
  await using project = await Project.create(CODE("True"), CODE("n <= 3"));
  const { outcome, mutation } = await project.report(
    "mutate",
    "--test",
    CHECK,
    "--min-score",
    "100",
  );
  assertEquals([outcome, mutation!.score], ["pass", 100]);
});

byCommand("tests that never load the file leave no survivors, but a warning", async () => {
  await using project = await Project.create(CODE("True"), CODE("n <= 3"));
  const { mutation, warnings } = await project.mutate({ cmd: "true" });
  assertEquals(new Set(mutation!.mutants.map(({ status }) => status)), new Set(["no-coverage"]));
  assertStringIncludes(warnings.join(), "without loading limit.py");
});

byCommand("a mutant that fails --setup is unviable, not killed", async () => {
  await using project = await Project.create(CODE("True"), CODE("n <= 3"));
  const { mutation, outcome } = await project.mutate({
    cmd: CHECK,
    setup: "grep -q 'return n <= 3$' limit.py",
  });
  assertEquals(new Set(mutation!.mutants.map(({ status }) => status)), new Set(["unviable"]));
  assertEquals(outcome, "nothing");
});

byCommand("neither a clash nor litter kills a mutant", async () => {
  await using project = await Project.create(CODE("True"), CODE("n <= 3"));
  const held = join(project.folder, "held");
  const cmd =
    `mkdir litter && mkdir ${held} && sleep 0.2 && rmdir ${held} && ${PYTHON} -c 'import limit'`;
  const { mutation } = await project.mutate({ cmd, jobs: 3, maxMutants: 3 });
  assertEquals(mutation!.score, 0);
});

byCommand("merged shards give the report and the exit status of one run", async () => {
  await using project = await Project.create(CODE("True"), {
    "limit.py":
      "def fits(n):\n    return n <= 3\n\ndef half(n):\n    return n / 2 if n > 1 else n\n",
    "tests/limit_test.sh": CHECK,
  });
  const args = [
    "--cmd",
    "sh {files}",
    "--mutate",
    "--hunks",
    "--min-score",
    "90",
    "--max-mutants",
    "3",
  ];
  const whole = await project.report(...args);
  assertStringIncludes(renderMarkdown(whole), "left out by --max-mutants");
  const files = [1, 2].map((index) => join(project.folder, `${index}.json`));
  for (const [index, file] of files.entries()) {
    assertEquals((await project.run(...args, "--shard", `${index + 1}/2`, "--json", file)).code, 0);
  }
  const merged = await project.run("merge", ...files.toReversed(), "--format", "json");
  assertEquals([merged.code, JSON.parse(merged.stdout)], [1, whole]);

  assertEquals((await project.run("merge", ...files, "--min-score", "0")).code, 0);

  const other = join(project.folder, "other.json");
  await project.run(...args, "--max-mutants", "1", "--shard", "2/2", "--json", other);
  const refusals = {
    "shard 2/2 is missing": [files[0]!],
    "twice": [files[0]!, ...files],
    "different options": [files[0]!, other],
    "not a whole redgreen report": [project.path("limit.py")],
  };
  for (const [message, given] of Object.entries(refusals)) {
    const { code, stderr } = await project.run("merge", ...given);
    assert(code === 2 && stderr.includes(message), stderr);
  }
});

test("a suite that crashes without any mutant kills none", async () => {
  await using project = await Project.create({
    ...CODE("True"),
    "test_old.py": "import os\ndef test_a(): pass\ndef test_b(): os._exit(1)\n",
  }, { ...CODE("n <= 3"), "test_new.py": "import limit\ndef test_weak(): limit.fits(1)\n" });
  const report = await project.mutate({
    python: PYTHON,
    maxMutants: 1,
    warm: false,
  });
  assertEquals(report.mutation!.score, 0);
  assertStringIncludes(report.warnings.join(), "does not finish");
});

test("an old test file that does not load is named, and the others decide", async () => {
  await using project = await Project.create({
    ...CODE("True"),
    "test_broken.py": "raise ValueError('No key.')\n",
    "test_old.py": "import limit\ndef test_edge(): assert limit.fits(3)\n",
  }, { ...CODE("n <= 3"), "test_new.py": "import limit\ndef test_weak(): limit.fits(1)\n" });
  const report = await project.mutate({ python: PYTHON, maxMutants: 1 });
  assertEquals(report.mutation!.score, 100);
  assertStringIncludes(report.warnings.join(), "kills none: test_broken.py (ValueError: No key.).");
});

test("the suite leaves out a file that pytest would not collect", async () => {
  await using project = await Project.create({
    ...CODE("True"),
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "tests/test_old.py": "import limit\ndef test_weak(): limit.fits(1)\n",
    "tests/typing/check_types.py": "import limit\ndef test_types(): assert limit.fits(3)\n",
  }, CODE("n <= 3"));
  const { mutation } = await project.mutate({ python: PYTHON, maxMutants: 1 });
  assertEquals(mutation!.score, 0);
});

test("doctests are part of the suite where pytest is set to run them", async () => {
  await using project = await Project.create({
    ...CODE("True"),
    "pytest.ini": "[pytest]\naddopts = --doctest-modules\n",
    "test_old.py": "import limit\ndef test_weak(): limit.fits(1)\n",
  }, {
    "limit.py": 'def fits(n):\n    """\n    >>> fits(3)\n    True\n    """\n    return n <= 3\n',
  });
  const { mutation } = await project.mutate({ python: PYTHON, maxMutants: 1 });
  assertEquals(mutation!.mutants.map(({ killedBy }) => killedBy), [["limit.fits"]]);
});

testWith("sh")("under a command, a mutant that fails type checking is unviable", async () => {
  await using project = await Project.create({ "redgreen.json": '{ "cmd": "false" }' }, {
    "size.ts": "export const size = (s: string | null): number => s === null ? 0 : s.length;\n",
  });
  const { mutation } = await project.mutate({ test: [`"${Deno.execPath()}" check size.ts`] });
  const statuses = new Set(mutation!.mutants.map(({ status }) => status));
  assert(statuses.has("unviable") && !statuses.has("killed"));
});
