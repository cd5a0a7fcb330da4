import { assertEquals, assertMatch } from "@std/assert";
import { exists } from "@std/fs/exists";
import { join } from "@std/path";
import type { Report } from "../../../../src/model/report.ts";
import { finish, Project, verdicts } from "../../../support/project.ts";
import { snapshotOf } from "../../../support/snapshot.ts";
import { testWith } from "../../../support/toolchains.ts";

testWith("rust")("cargo judges every kind of test in a workspace", async ({ step }) => {
  await using project = await Project.fromFixture("rust-workspace");
  await finish(project.spawn(["cargo", "generate-lockfile", "--offline"]));
  const before = await snapshotOf(project.root);
  const inherited = join(project.folder, "inherited-target");
  const check = async (...args: string[]): Promise<Report> => {
    const env = { CARGO_TARGET_DIR: inherited };
    return JSON.parse((await finish(project.start(["--format=json", ...args], { env }))).stdout);
  };
  // With --locked, Cargo refuses to run unless the ignored lock file came along.
  const report = await check("--", "--locked", "--workspace");

  await step("gives each its own verdict", () => {
    assertEquals(verdicts(report), {
      "checks::up": "caught/assertion",
      "checks::down": "not-caught",
      "checks::one_step": "needs-build",
      "checks::tip": "caught/assertion",
      "checks::on_nightly": "did-not-run",
      "money/lib.rs - step (line 9)": "needs-build",
      "money/lib.rs - round (line 16)": "caught/assertion",
      nobody_pays: "caught/assertion",
      overflows_the_stack: "caught/crash",
      prints_the_total: "caught/assertion",
      steps: "needs-build",
      never_compiled: "did-not-run",
    });
  });

  await step("says why", () => {
    const reason = (name: string) => report.tests.find((test) => test.name === name)!.reason;
    assertMatch(reason("checks::up"), /left: 0, right: 10/);
    assertMatch(reason("checks::on_nightly"), /--features=nightly.*another compiler/);
    assertMatch(reason("overflows_the_stack"), /overflowed its stack/);
    assertMatch(reason("steps"), /unresolved import `money::step`/);
    assertMatch(reason("never_compiled"), /no crate has a `mod` line/);
  });

  await step("builds nowhere but in its own folders", async () => {
    assertEquals(await exists(inherited), false);
    assertEquals(await snapshotOf(project.root), before);
  });

  await step("rebuilds a cached workspace for code of the same size and an old time", async () => {
    const source = await Deno.readTextFile(project.path("money/lib.rs"));
    await project.write({ "money/lib.rs": source.replace("cents + 5", "cents + 1") });
    await Deno.utime(project.path("money/lib.rs"), 0, 0);
    const worse = await check("--base=HEAD", "--test=money/checks.rs::up");
    assertEquals(worse.tests.map(({ verdict, red }) => [verdict, red]), [["fails-with-fix", null]]);
  });
});
