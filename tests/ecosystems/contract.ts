// What every runner must do. Each has a fixture `contract-<runner>`, with one test for each word
// of EXPECTED in its name, and one named `hangs` that the change leaves alone: the old code makes
// it sleep for ever.
import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { RedgreenError, type Settings } from "../../main.ts";
import { verifyEvidence } from "../../src/formats/evidence/verify.ts";
import { Project, QUICK_HANGS } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { type Need, testWith } from "../support/toolchains.ts";

const EXPECTED = {
  /** Fails an assertion without the fix. */
  asserts: ["caught", "assertion"],
  /** The old code throws, raises or panics. */
  throws: ["caught", "exception"],
  /** The old code ends the process. It comes before `misses` in its file. */
  exits: ["caught", "crash"],
  misses: ["not-caught", null],
  /** Uses a function that the change adds. */
  newapi: ["needs-build", "build"],
  /** Passes only without the fix. */
  broken: ["fails-with-fix", null],
  skipped: ["did-not-run", null],
  /** An old table that gains two rows in its middle: one catches the bug, then one does not. */
  rows: ["caught", "assertion"],
};

const AS_SHIPPED = { run: true, read: true, write: true, env: true };

export interface Contract {
  runner: string;
  needs: Need[];
  /** Why this language cannot have a `rows` test. */
  withoutRows?: string;
  /** Gives the checkout its installed dependencies, and returns the settings that it needs. */
  equip?(project: Project): Promise<Settings | void> | Settings;
}

export function runnerContract({ runner, needs, equip, withoutRows }: Contract): void {
  const expected = Object.entries(EXPECTED).filter(([word]) => word !== "rows" || !withoutRows);
  const test = testWith(...needs);
  const named = <Test extends { name: string }>(tests: Test[], word: string): Test => {
    const found = tests.filter(({ name }) =>
      name.toLowerCase().replace(/[^a-z]/g, "").match(`(?<!th)${word}`)
    );
    assertEquals(found.length, 1, `tests named "${word}"`);
    return found[0]!;
  };

  test(`${runner} keeps the runner contract`, async ({ step }) => {
    await using project = await Project.fromFixture(`contract-${runner}`);
    const settings = { ...await equip?.(project), cache: false };
    const before = await snapshotOf(project.root);
    const out = join(project.folder, "evidence");
    const report = await project.check({ ...settings, out, repeat: 1 });
    const { file } = named(report.tests, "asserts");

    await step("gives each changed test its verdict, and runs no other", () => {
      const found = expected.map(([word]) => named(report.tests, word));
      const seen = found.map(({ verdict, red }, index) => [expected[index]![0], [verdict, red]]);
      assertEquals(Object.fromEntries(seen), Object.fromEntries(expected));
      assertEquals(report.tests.length, found.length);
      assertEquals(
        new Set(found.map((each) => `${each.runner} ${each.role}`)),
        new Set([`${runner} changed`]),
      );
    });

    await step({
      name: `judges only the new rows of a table${withoutRows ? ` (${withoutRows})` : ""}`,
      ignore: withoutRows !== undefined,
      fn() {
        const { cases } = named(report.tests, "rows");
        assertEquals(cases.map(({ verdict }) => verdict), ["caught", "not-caught"]);
      },
    });

    await step("points at the line that defines a test", async () => {
      const { line } = named(report.tests, "asserts");
      assertMatch((await Deno.readTextFile(project.path(file))).split("\n")[line - 1]!, /asserts/i);
    });

    await step("records results from which its verdicts follow", async () => {
      assertEquals((await verifyEvidence(out)).flaws, []);
    });

    await step("names the versions that ran", () => {
      assert(Object.keys(report.environment.tools).some((tool) => tool !== "git"));
    });

    const source = await Deno.readTextFile(project.path(file));
    const hangs = /\w*hangs\w*/i.exec(source)![0];

    await step("catches a hang in a selected test", async () => {
      const { tests } = await project.check(
        { ...settings, test: [`${file}::${hangs}`] },
        QUICK_HANGS,
      );
      assertEquals(tests.map(({ role, verdict, red }) => [role, verdict, red]), [
        ["selected", "caught", "timeout"],
      ]);
    });

    await step("refuses a selector that matches nothing", async () => {
      const mistyped = project.check({ ...settings, test: [`${file}::${hangs}z`] });
      await assertRejects(() => mistyped, RedgreenError, `${hangs}"`);
    });

    await step("leaves the checkout as it was", async () => {
      assertEquals(await snapshotOf(project.root), before);
    });

    await step("finds the tests that a revert of the change silences", async () => {
      await project.git("revert", "--no-edit", "HEAD");
      const { oldTests = [] } = await project.check({ ...settings, repeat: 1 }, QUICK_HANGS);
      const words = ["asserts", "throws", "rows", "misses", "newapi"];
      const seen = words.filter((word) => word !== "rows" || !withoutRows)
        .map((word) => `${word} ${named(oldTests, word).status}`);
      assertEquals(seen, [
        "asserts silenced",
        "throws silenced",
        ...withoutRows ? [] : ["rows silenced"],
        "misses dropped",
        "newapi obsolete",
      ]);
    });
  }, AS_SHIPPED);
}
