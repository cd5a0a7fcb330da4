import { assertEquals } from "@std/assert";
import { Project } from "../../../support/project.ts";

Deno.test("an edit picks the Python tests that it reaches, and no others", async () => {
  await using project = await Project.fromFixture("python-edited-helpers");
  const { tests } = JSON.parse((await project.run("plan", "--format=json")).stdout);
  assertEquals(
    Object.fromEntries(tests.map(({ name, role }: Record<string, string>) => [name, role])),
    {
      "First::test_mixed_in": "changed",
      "Second::test_inherits_set_up": "affected",
      test_fixture_of_a_fixture: "affected",
      test_marked: "affected",
      test_through_module: "affected",
      test_through_alias: "affected",
      test_edited_snapshot: "changed",
      test_below_autouse: "affected",
    },
  );
});
