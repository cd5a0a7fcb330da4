import { assertEquals, assertStringIncludes } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

testWith("maven")("Maven: judges several modules, with JUnit 4 and TestNG", async ({ step }) => {
  await using project = await Project.fromFixture("maven-modules");
  const report = await project.report("--repeat", "2");

  await step("a catch in one module does not stop the next", () => {
    assertEquals(verdicts(report), {
      "AppTest::total": "caught/assertion",
      "AppTest::constant": "caught/assertion",
      "AppTest::settings": "not-caught",
      "AppTest::excluded": "did-not-run",
      "FloorRules::isFree": "caught/assertion",
      "PriceTest::isFree": "caught/assertion",
      "PriceTest::ignored": "did-not-run",
      "SetUpTest::starts": "caught/exception",
    });
  });

  await step("each row is a case", () => {
    const casesOf = (test) =>
      report.tests.find(({ name }) => name === test).cases.map((each) =>
        `${each.name} ${each.verdict}`
      );
    assertEquals(["AppTest::total", "FloorRules::isFree"].flatMap(casesOf), [
      ...["AppTest::total[1] not-caught", "AppTest::total[2] caught"],
      ...[
        "FloorRules::isFree[0] [PriceTest] not-caught",
        "FloorRules::isFree[1] [PriceTest] caught",
      ],
    ]);
  });

  await step("a kept build holds no constant that another module has changed", async () => {
    const price = "core/src/main/java/shop/Price.java";
    const text = await Deno.readTextFile(project.path(price));
    await project.write({ [price]: text.replace("LEAST = 0", "LEAST = 1") });
    const later = await project.report("--test", "app/src/test/java/app/AppTest.java::constant");
    assertEquals(verdicts(later), { "AppTest::constant": "fails-with-fix" });
  });
});

testWith("maven")("--junit says how to make Maven go on after a failure in a module", async () => {
  await using project = await Project.fromFixture("maven-modules");
  const { tests } = await project.check({
    cmd: "mvn -B -q test -DforkCount=0 --projects app --also-make",
    junit: "**/surefire-reports/*.xml",
    oldTests: "off",
  });
  const { verdict, reason } = tests.find(({ name }) => name === "AppTest::constant");
  assertEquals(verdict, "did-not-run");
  assertStringIncludes(reason, "-Dmaven.test.failure.ignore");
});
