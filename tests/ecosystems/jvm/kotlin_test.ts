import { assertEquals } from "@std/assert";
import { Project, verdicts } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

testWith("maven")("Kotlin: each test gets its verdict", async () => {
  await using project = await Project.fromFixture("maven-kotlin");
  const report = await project.check();
  assertEquals(verdicts(report), {
    "PriceTest::is never below zero": "caught/assertion",
    "PriceTest::takesOff": "not-caught",
  });
  assertEquals(report.tests.map(({ line }) => line).toSorted((a, b) => a - b), [8, 11]);
});
