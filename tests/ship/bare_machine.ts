// Runs an installed redgreen as on a machine that has neither Deno nor Node.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { DELIMITER, join } from "@std/path";
import { exists } from "@std/fs/exists";
import { finish, type Finished, Project } from "../support/project.ts";
import { assertValidReport } from "../support/valid_report.ts";
import { PYTHON_CHANGE } from "./changes.ts";

/** A folder for PATH that holds just these programs. */
export async function pathWith(folder: string, programs: string[]): Promise<string> {
  const bin = await Deno.makeTempDir({ dir: folder });
  await Deno.chmod(bin, 0o755);
  for (const program of programs) {
    for (const place of Deno.env.get("PATH")!.split(DELIMITER)) {
      if (!await exists(join(place, program))) continue;
      await Deno.symlink(join(place, program), join(bin, program));
      break;
    }
  }
  return bin;
}

/** With an empty home, its own temporary folder, and no other variable but those given. */
export async function runBare(
  project: Project,
  command: string[],
  programs: string[],
  env: Record<string, string> = {},
): Promise<Finished> {
  const variables = {
    PATH: await pathWith(project.folder, ["git", "readlink", ...programs]),
    HOME: await Deno.makeTempDir({ dir: project.folder }),
    // An old Deno cannot try a lock, and would take the folders of other runs for abandoned.
    TMPDIR: project.folder,
    ...env,
  };
  const assignments = Object.entries(variables).map((pair) => pair.join("="));
  return finish(project.spawn(["env", "-i", ...assignments, ...command]));
}

/** Takes the grammars to find mutants and the viewer to show them, and no test runner. */
export async function assertComplete(
  run: (project: Project, args: string[]) => Promise<Finished>,
): Promise<void> {
  await using project = await Project.create(...PYTHON_CHANGE);
  const page = join(project.folder, "report.html");
  const cmd = "grep -q 'n *> *0$' sign.py";
  const args = ["--cmd", cmd, "--mutate", "--max-mutants=1", "--html", page, "--format=json"];
  const { code, stdout, stderr } = await run(project, args);
  assertEquals(code, 0, stderr);
  const { tests, mutation } = assertValidReport(JSON.parse(stdout));
  assertEquals([tests[0].verdict, mutation?.score], ["caught", 100]);
  assertStringIncludes(await Deno.readTextFile(page), "customElements");
}

export function assertInstalled(program: string): Promise<void> {
  return assertComplete((project, args) => runBare(project, [program, ...args], ["grep"]));
}

export async function assertSucceeds(child: Deno.ChildProcess): Promise<Finished> {
  const finished = await finish(child);
  assertEquals(finished.code, 0, finished.stderr + finished.stdout);
  return finished;
}
