// A fix and a test in sh, which is all that tests of repositories and faults need of a runner.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import type { Settings } from "../../main.ts";
import type { Report } from "../../src/model/report.ts";
import { type FileMap, PERMISSIONS, Project, ROOT } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";

export const REDGREEN = [Deno.execPath(), "run", "-q", ...PERMISSIONS, join(ROOT, "main.ts")];
export const CMD = "sh -e tests/a_test.sh";
export const CATCHES = "grep -q 42 answer.txt";
export const BUG: FileMap = { "answer.txt": "41\n" };

/** The fix, with a test that runs these lines first. */
export function fixTestedBy(...lines: string[]): FileMap {
  return { "answer.txt": "42\n", "tests/a_test.sh": `${[...lines, CATCHES].join("\n")}\n` };
}

export function fixedProject(...lines: string[]): Promise<Project> {
  return Project.create(BUG, fixTestedBy(...lines));
}

/** Red must have got as far as the last line, and all under the project's folder stay as it was. */
export async function assertCaught(project: Project, settings: Settings = {}): Promise<Report> {
  const before = await snapshotOf(project.folder);
  const report = await project.check({ cmd: "sh -ex tests/a_test.sh", ...settings });
  assertEquals(report.tests.map(({ verdict, reason }) => [verdict, reason]), [
    ["caught", `exit status 1: + ${CATCHES}`],
  ]);
  assertEquals(await snapshotOf(project.folder), before);
  return report;
}

export function warningsOf({ warnings }: Report): string {
  return warnings.filter((warning) => !warning.startsWith("--cmd")).join("\n");
}
