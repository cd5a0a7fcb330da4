// Which mutants count, which tests they meet, and what is said of a survivor.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import type { Report } from "../../main.ts";
import { renderMarkdown } from "../../src/formats/markdown.ts";
import { hintOn } from "../../src/formats/mutant_phrases.ts";
import { survivorsByInterest } from "../../src/formats/survivors.ts";
import { Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const python = testWith("python");
const ALL = { maxMutants: 0, python: PYTHON };

function fates({ mutation }: Report) {
  return mutation!.mutants.map(({ file, line, status, reason }) =>
    `${file}:${line} ${status === "skipped" ? reason : status}`
  );
}

python("survivors come one to a line, with the input that tests lack or ignore", async () => {
  const untested = "abcdefg".split("").map((name) => `def ${name}(n):\n    return n * n\n`);
  await using project = await Project.create({ "fees.py": "" }, {
    "fees.py": `def fee(amount, seen):
    if amount > 100:
        return 9
    seen.append(amount >= 5)
    return 1

${untested.join("\n")}`,
    "test_fees.py": `from fees import fee

def test_fee():
    assert (fee(5, []), fee(200, [])) == (1, 9)
`,
  });
  const report = await project.mutate(ALL);
  const hints = Object.fromEntries(
    report.mutation!.mutants.map((mutant) => [mutant.original, hintOn(mutant)]),
  );
  assertEquals([hints[">"], hints[">="]], [
    "No test has `amount` equal to `100`. Nearest test: `test_fee`.",
    "A test has `amount` equal to `5`, and passes either way. Nearest test: `test_fee`.",
  ]);
  const { leading, rest } = survivorsByInterest(report);
  assertEquals(leading.map(({ line }) => line), [4, 8, 11, 14, 17, 20, 23]);
  assertEquals(rest.map(({ line }) => line), [2, 4, 26]);
  assertStringIncludes(renderMarkdown(report), "<details><summary>3 more survivors</summary>");

  // A test that did not run may have the input.
  const { mutation } = await project.mutate({ ...ALL, changedTestsOnly: true });
  assertEquals(
    hintOn(mutation!.mutants.find(({ original }) => original === ">")!),
    "Try a test with `amount` equal to `100`. Nearest test: `test_fee`.",
  );
});

python("a gap is one finding, and doubtful survivors lead only where no other does", async () => {
  await using project = await Project.create({ "cart.py": "" }, {
    "cart.py": `def total(prices, label="total"):
    if not prices:
        return 0
    return sum(prices)

def is_free(amount, member):
    return 1 if amount > 1 and member else 0

def close(cart, log):
    if cart:
        log.append(cart)
        log.sort()

def reopen(cart):
    if cart.closed:
        cart.open()
    cart.save()

def drop(cart):
    cart.clear()
`,
    "test_cart.py": `from cart import *

def test_total():
    assert (total([]), total([2, 3])) == (0, 5)
    assert (is_free(1, False), is_free(9, False), is_free(9, True)) == (0, 0, 1)
    close(0, [])
    close(1, [])
`,
  });
  const report = await project.mutate(ALL);
  const { leading, rest } = survivorsByInterest(report);
  assertEquals(leading.map(({ file, line }) => `${file}:${line}`), [
    // No assertion is about that function, so what its tests run into is no short cut.
    "cart.py:10",
    "cart.py:15",
    "cart.py:20",
    "cart.py:7",
  ]);
  // A test has the amount at the limit, but not where that decides.
  assertStringIncludes(
    hintOn(leading.at(-1)!),
    "No test has `amount` equal to `1` while `member` is true.",
  );

  const mutants = rest.filter(({ doubtful }) => doubtful);
  assertEquals(mutants.map(({ line }) => line), [1, 2]);
  const alone = survivorsByInterest({ ...report, mutation: { ...report.mutation!, mutants } });
  assertEquals([alone.leading.length, alone.rest.length], [1, 1]);

  const unloaded = survivorsByInterest(await project.mutate({ cmd: "exit 0", maxMutants: 6 }));
  assertEquals([unloaded.leading.length, unloaded.rest.length], [1, 5]);
});

python("a hunk that no operator fits is reverted, and what the rules omit is counted", async () => {
  const code = (source: string, note: string, type: string, indent: string) => ({
    "shop.py": `import logging

def names(active, everyone):
    return [each for each in ${source}]

def greet(name${type}):
    pass

${type ? "" : "def gone():\n    return 1\n"}
def note(a):
    logging.info(${note})

def last(items):
    for item in items:
        pass
${indent}    return item
`,
    "report.rb": `puts ${source}\n`,
  });
  await using project = await Project.create({
    ...code("everyone", "a", "", "    "),
    "test_shop.py": `from shop import *

def test_names():
    assert names([1], [1]) == [1]
    note(1)

def test_broken_long_ago():
    assert False
`,
  }, code("active", "a + 1", ": str", ""));
  const report = await project.mutate(ALL);
  const { mutants, omitted, baselineFailure } = report.mutation!;
  assertEquals(baselineFailure, null);
  assertEquals(mutants.map(({ line }) => line), [4, 16]);
  assertEquals(omitted!.logging, 4);
  assertStringIncludes(report.warnings.join(), "no operators: report.rb");
  const all = await project.mutate({ ...ALL, allMutants: true });
  assertEquals(all.mutation!.mutants.length, 2 + Object.values(omitted!).reduce((a, b) => a + b));

  const loop = (source: string) => ({
    "shop.py": `def names(active, everyone):\n    for each in ${source}:\n        yield each\n`,
    "test_shop.py": "from shop import *\n\ndef test_names():\n    assert list(names([1], [1]))\n",
  });
  await project.commit(loop("everyone"));
  await project.commit(loop("active"));
  const [{ operator, original, replacement, status }] =
    (await project.mutate(ALL)).mutation!.mutants;
  assertEquals([operator, original, replacement, status], [
    "revert",
    "active",
    "everyone",
    "survived",
  ]);
});

python(
  "survivors meet the tests that do not reach them together, and a kill stays its own",
  async () => {
    await using project = await Project.create();
    const runs = join(project.folder, "runs");
    const code = (kept: string) => ({
      "state.py": `SEEN = []

def a(n):
    return n * 2

def b(n):
    return n * 3

def c(n):
    ${kept}
`,
    });
    await project.commit({
      "state.py": "",
      "test_a.py": "from state import *\n\ndef test_calls():\n    a(1), b(1), c(1)\n",
      "test_b.py": `import time, state

def test_slow():
    open(${JSON.stringify(runs)}, "a").write("x")
    time.sleep(0.6)
    assert state.SEEN != [1]
`,
    });
    await project.commit(code("return n * 4"));
    const inFunctions = (report: Report) => fates(report).filter((each) => !each.includes(":1 "));
    assertEquals(inFunctions(await project.mutate({ ...ALL, jobs: 1 })), [
      "state.py:4 survived",
      "state.py:7 survived",
      "state.py:10 survived",
    ]);
    // The baseline, and one run for all three.
    assertEquals((await Deno.readTextFile(runs)).length, 2);

    await project.write(code("SEEN.append(n + 1)"));
    const { mutants } = (await project.mutate({ ...ALL, base: "HEAD~" })).mutation!;
    const killed = mutants.filter(({ status }) => status === "killed");
    assertEquals(killed.map(({ replacement, killedBy }) => [replacement, killedBy]), [["0", [
      "test_slow",
    ]]]);
  },
);

python("--setup keeps the warm path, unless the tests use what it makes of the code", async () => {
  await using project = await Project.create({ "fees.py": "" }, {
    "fees.py": "def fee(n):\n    return n * 2\n\ndef unused(n):\n    return n * 3\n",
    "test_fees.py": `import fees

def test_fee():
    assert fees.fee(0) == 0
    built = {}
    exec(open("built.txt").read(), built)
    assert built.get("fee", lambda n: 6)(3) == 6
`,
  });
  assertEquals(fates(await project.mutate({ ...ALL, setup: "touch built.txt" })), [
    "fees.py:2 survived",
    "fees.py:5 no-coverage",
  ]);
  assertEquals(fates(await project.mutate({ ...ALL, setup: "cp fees.py built.txt" })), [
    "fees.py:2 killed",
    "fees.py:5 survived",
  ]);
});

python(
  "an example counts only if a test loads it, and a dependent package's tests kill",
  async () => {
    const double = "def double(n):\n    return n * 2\n";
    const checks = (module: string) =>
      `from ${module} import double\n\ndef test_double():\n    assert double(3) == 6\n`;
    await using project = await Project.create({
      "core/pyproject.toml": '[project]\nname = "shop-core"\n',
      "core/test_core.py": "def test_nothing():\n    assert True\n",
      "core/test_shown.py": `import examples.idle\n${checks("examples.shown")}`,
      "core/test_shop.py": checks("shop"),
      "core/shop/__init__.py": "from .benches.steel import double\n",
      "app/pyproject.toml":
        '[project]\nname = "app"\ndependencies = ["shop_core"]\n[tool.pytest.ini_options]\npythonpath = ["../core"]\n',
      "app/test_app.py": checks("prices"),
    }, {
      "core/prices.py": double,
      "core/examples/shown.py": double,
      "core/examples/other.py": double,
      "core/examples/idle.py": double,
      "core/shop/benches/steel.py": double,
      "core/benchmarks/speed.py": double,
    });
    assertEquals(fates(await project.mutate(ALL)), [
      "core/benchmarks/speed.py:2 in an example that no test loads",
      "core/examples/idle.py:2 no-coverage",
      "core/examples/other.py:2 in an example that no test loads",
      "core/examples/shown.py:2 killed",
      "core/prices.py:2 killed",
      "core/shop/benches/steel.py:2 killed",
    ]);
  },
);

python("a hunk that changes only a clause's keyword is reverted", async () => {
  const code = (keyword: string) => ({
    "shop.py": `def take(stock, name, log):
    try:
        return stock[name]
    except KeyError:
        pass
    ${keyword}:
        log.append(name)
`,
  });
  await using project = await Project.create(code("else"), {
    ...code("finally"),
    "test_shop.py":
      'from shop import take\n\ndef test_take():\n    log = []\n    take({}, "a", log)\n    assert log\n',
  });
  assertEquals(fates(await project.mutate(ALL)), ["shop.py:6 killed"]);
});

testWith("go")("a hunk that only adds `fallthrough` is reverted", async () => {
  const code = (more: string) => ({
    "room.go": `package room

func Room(size int) (beds int) {
	switch size {
	case 2:
		beds++${more}
	case 1:
		beds++
	}
	return
}
`,
  });
  await using project = await Project.create(
    { "go.mod": "module room\n\ngo 1.20\n", ...code("") },
    {
      ...code("\n\t\tfallthrough"),
      "room_test.go":
        'package room\n\nimport "testing"\n\nfunc TestRoom(t *testing.T) {\n\tif Room(2) != 2 {\n\t\tt.Fail()\n\t}\n}\n',
    },
  );
  assertEquals(fates(await project.mutate(ALL)), ["room.go:7 killed"]);
});

testWith("go")("a change to a receiver or to a field's tag is reverted", async () => {
  const code = (star: string, tag: string) => ({
    "room.go": `package room

type Room struct {
	Beds int \`json:"${tag}"\`
}

func (r ${star}Room) Clear() {
	r.Beds = 0
}
`,
  });
  await using project = await Project.create(
    { "go.mod": "module room\n\ngo 1.20\n", ...code("", "bed") },
    {
      ...code("*", "beds"),
      "room_test.go":
        'package room\n\nimport "testing"\n\nfunc TestRoom(t *testing.T) {\n\tr := Room{2}\n\tif r.Clear(); r.Beds != 0 {\n\t\tt.Fail()\n\t}\n}\n',
    },
  );
  assertEquals(fates(await project.mutate(ALL)), ["room.go:4 survived", "room.go:7 killed"]);
});

testWith("go")("Go code that is not built, or is compiled alike, is skipped", async () => {
  await using project = await Project.create({ "go.mod": "module room\n\ngo 1.20\n" }, {
    "room.go": `package room

func Room(used int) int {
	left := 0
	left = 9 - used
	if used > 100 {
		return func() int { return used * 2 }()
	}
	return left
}
`,
    "room_plan9.go": "package room\n\nfunc Other(n int) int { return n * 2 }\n",
    "room_test.go":
      'package room\n\nimport "testing"\n\nfunc TestRoom(t *testing.T) {\n\tif Room(2) != 7 {\n\t\tt.Fail()\n\t}\n}\n',
  });
  const report = await project.mutate(ALL);
  assertEquals([...new Set(fates(report))].filter((each) => !each.endsWith("killed")), [
    "room.go:4 compiled to the same code",
    "room.go:6 survived",
    "room.go:7 no-coverage",
    "room_plan9.go:3 left out of this build",
  ]);
  const survivors = report.mutation!.mutants.filter(({ status }) => status === "survived");
  assertEquals(survivors.map(({ differs }) => differs), [false, false]);
});

testWith("rust")(
  "Rust code that `cfg` leaves out is skipped, and other untested code is not",
  async () => {
    await using project = await Project.create({
      "Cargo.toml":
        '[package]\nname = "room"\nversion = "0.1.0"\nedition = "2021"\n[features]\ndefault = ["on"]\non = []\noff = []\n',
    }, {
      "src/lib.rs": `#[cfg(feature = "on")]
pub fn on(n: u32) -> u32 { n * 2 }
#[cfg(feature = "off")]
pub fn off(n: u32) -> u32 { n * 2 }
#[cfg(not(any(unix, windows)))]
mod other;
pub fn is_large(n: u32) -> bool { n > 9 }
#[test]
fn large() { assert!(is_large(20)); }
pub fn either(n: u32) -> u32 {
    if cfg!(feature = "off") {
        n * 2
    } else {
        n * 3
    }
}
`,
      "src/other.rs": "pub fn other(n: u32) -> u32 { n * 2 }\n",
    });
    const report = await project.mutate(ALL);
    assertEquals(fates(report), [
      "src/lib.rs:2 no-coverage",
      "src/lib.rs:4 left out of this build",
      "src/lib.rs:7 survived",
      "src/lib.rs:11 left out of this build",
      "src/lib.rs:11 no-coverage",
      "src/lib.rs:12 left out of this build",
      "src/lib.rs:14 no-coverage",
      "src/other.rs:1 left out of this build",
    ]);
    assertEquals(report.mutation!.mutants[2]!.differs, false);
  },
);

for (const extension of ["vue", "svelte"]) {
  Deno.test(`the scripts of a .${extension} file are mutated in place`, async () => {
    const component = (limit: string, tag: string) => ({
      [`Badge.${extension}`]: `<!-- <script>1 + 1</script> -->
<script lang="ts" generic="T extends A<B>">
const isMany: boolean = count${limit};
</script>
<${tag}>{{ 1 + 2 }}</${tag}>
`,
    });
    await using project = await Project.create(component("", "b"), component(" > 99", "i"));
    const report = await project.mutate({ cmd: `grep -q "count > 99" Badge.${extension}` });
    const [{ line, column, replacement, status }, ...rest] = report.mutation!.mutants;
    assertEquals([line, column, replacement, status, rest], [3, 31, ">=", "killed", []]);
    assertStringIncludes(report.warnings.join(), `outside their scripts: Badge.${extension}`);
  });
}

python("a package whose old tests all fail costs only its own mutants", async () => {
  const double = "def double(n):\n    return n * 2\n";
  await using project = await Project.create({
    "a/pyproject.toml": "",
    "a/test_a.py": "from first import double\n\ndef test_double():\n    assert double(3) == 6\n",
    "b/pyproject.toml": "",
    "b/test_b.py": "def test_broken():\n    assert False\n",
  }, { "a/first.py": double, "b/second.py": double });
  assertEquals(fates(await project.mutate(ALL)), [
    "a/first.py:2 killed",
    "b/second.py:2 in a file none of whose tests passes",
  ]);
});
