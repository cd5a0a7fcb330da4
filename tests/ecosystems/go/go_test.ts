import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { RedgreenError } from "../../../main.ts";
import { Project, verdicts } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

const test = testWith("go");

test("Go: judges every kind of test across the modules of a go.work", async ({ step }) => {
  await using project = await Project.fromFixture("go-situations");
  const report = await project.check();
  const named = (name) => report.tests.find((each) => each.name === name);
  const casesOf = (name) => named(name).cases.map(({ name, verdict }) => `${name} ${verdict}`);

  await step("no test hides another", () => {
    assertEquals(verdicts(report), {
      TestUsesHelper: "caught/assertion",
      TestNewThroughHelper: "needs-build",
      TestNewPackage: "needs-build",
      ExampleClamp: "caught/assertion",
      FuzzClamp: "caught/assertion",
      TestAfterPanic: "caught/exception",
      TestBystander: "not-caught",
      TestPanicsElsewhere: "caught/crash",
      "TestPrices/TestMethod": "caught/assertion",
      TestNamesake: "did-not-run",
      TestLeaks: "caught/crash",
      TestTidy: "not-caught",
      TestNeverRun: "did-not-run",
    });
    assertEquals(casesOf("FuzzClamp"), ["FuzzClamp/seed#0 not-caught", "FuzzClamp/seed#1 caught"]);
    assertEquals(casesOf("TestAfterPanic"), [
      "TestAfterPanic/at_[-1]+ caught",
      "TestAfterPanic/at_[0]+ not-caught",
    ]);
  });

  await step("each reason says what happened", () => {
    const reasons = {
      TestUsesHelper: "the complaint",
      ExampleClamp: "got: -1 want: 0",
      TestAfterPanic: "panic: runtime error: index out of range [-1]",
      TestNamesake: "-tags",
      TestLeaks: "after its tests passed",
      TestNeverRun: "TestMain",
    };
    for (const [name, reason] of Object.entries(reasons)) {
      assertStringIncludes(named(name).reason, reason);
    }
  });

  await step("arguments reach the build and the tests, under --exec too", async () => {
    await project.write({ "lib/helper_test.go": null, "lib/uses_test.go": null });
    await project.write({ "lib/outside_test.go": null });
    const tagged = { base: "HEAD^", test: ["lib/tagged_test.go"] };
    for (
      const settings of [
        { runnerArgs: ["-tags", "slow", "-short"] },
        { exec: "go test -short", runnerArgs: ["-tags=slow"] },
      ]
    ) {
      const report = await project.check({ ...tagged, ...settings });
      assertEquals(verdicts(report), { TestNamesake: "caught/assertion" });
    }
  });
});

const TEST = `package app
import ("testing"; "example.test/lib"; _ "example.test/beside")
func TestFixed(t *testing.T) { if !lib.Fixed { t.Fail() } }`;
const manifest = (name, rest = "") => `module example.test/${name}\ngo 1.20\n${rest}`;
const REQUIRE = "require (\n example.test/lib v0.0.0\n example.test/beside v0.0.0\n)\n";

/** The test in one module needs the fix in another, and a third that lies beside the checkout. */
async function withModules(base) {
  const project = await Project.create();
  await project.write({
    "../beside/go.mod": manifest("beside"),
    "../beside/b.go": "package beside",
  });
  await project.commit({
    "lib/go.mod": manifest("lib"),
    "lib/lib.go": "package lib\nconst Fixed = false",
    ...base(project),
  });
  await project.commit({
    "lib/lib.go": "package lib\nconst Fixed = true",
    "app/app_test.go": TEST,
  });
  return project;
}

test("Go: an ignored go.work leads to the workspace's modules, not the checkout's", async () => {
  await using project = await withModules((project) => ({
    ".gitignore": "go.work",
    "go.work": `go 1.20\nuse ./app // ours\nuse ${
      JSON.stringify(project.path("lib"))
    }\nuse ../beside`,
    "app/go.mod": manifest("app"),
  }));
  assertEquals(verdicts(await project.check()), { TestFixed: "caught/assertion" });
});

test("Go: a replace may name the checkout, or a folder beside it", async () => {
  await using project = await withModules((project) => ({
    "app/go.mod": manifest(
      "app",
      `${REQUIRE}replace example.test/lib => ${JSON.stringify(project.path("lib"))}
replace example.test/beside => ../../beside`,
    ),
  }));
  assertEquals(verdicts(await project.check()), { TestFixed: "caught/assertion" });
});

test("Go: an ignored vendor folder is lent", async () => {
  await using project = await Project.create({
    ".gitignore": "vendor",
    "go.mod": manifest("app", "require example.test/beside v1.0.0"),
    "vendor/modules.txt": "# example.test/beside v1.0.0\n## explicit\nexample.test/beside\n",
    "vendor/example.test/beside/b.go": "package beside",
    "lib/lib.go": "package lib\nconst Fixed = false",
  }, {
    "lib/lib.go": "package lib\nconst Fixed = true",
    "app_test.go": TEST.replace("test/lib", "test/app/lib"),
  });
  assertEquals(verdicts(await project.check()), { TestFixed: "caught/assertion" });
});

test("Go: says what to do without a go.mod, or without Go", async () => {
  await using project = await Project.create({ "a.go": "package app" }, {
    "a.go": "package app\nconst A = 1",
    "a_test.go": TEST,
  });
  await assertRejects(() => project.check(), RedgreenError, "go mod init");
  await assertRejects(
    () => project.check({ exec: "no-such-go test" }),
    RedgreenError,
    "no-such-go",
  );
});
