// One build with all mutants in it. It takes longer than trying them, so the workspaces share it.
import { join } from "@std/path";
import { removeFolder } from "../../../base/folders.ts";
import type { WarmJob } from "../../../engine/runner.ts";
import { buildWithMutants, type MutantBuild } from "../../../engine/switching/build.ts";
import type { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import type { Files } from "../../../git/tree.ts";
import { surveyOf } from "../../../workspace/leftovers.ts";
import { build, unitsOf } from "../build/build.ts";
import { KeptBuild } from "../build/kept_build.ts";
import type { BuildTool, TestJvm } from "../build/tool.ts";
import { switchable } from "./switchable.ts";

export interface SwitchedBuild extends Pick<MutantBuild, "switched" | "unviable"> {
  jvms: TestJvm[];
}

interface Made extends SwitchedBuild {
  kept: KeptBuild<null>;
}

interface Shared {
  /** The tool, the units and the mutants that it was asked for. */
  asked: Set<string>;
  /** The workspace in which it is made. */
  root: string;
  made: Promise<Made | undefined>;
}

/** By head. A later stage mostly asks for some of the mutants of the one before. */
const latest = new WeakMap<Files, Shared>();

/** Leaves the built classes in the job's workspace. Undefined where there is no such build. */
export async function switchedBuild(
  job: WarmJob,
  tool: BuildTool,
  files: SwitchFiles,
): Promise<SwitchedBuild | undefined> {
  const { root } = job.workspace;
  const asked = new Set([tool.name, ...unitsOf(job, tool), ...job.mutants.map(({ id }) => id)]);
  const known = latest.get(job.head);
  const shared = known?.asked.isSupersetOf(asked)
    ? known
    : { asked, root, made: make(job, tool, files) };
  latest.set(job.head, shared);
  const made = await shared.made;
  made?.kept.putBack(root);
  return made && { ...made, jvms: moved(made.jvms, shared.root, root) };
}

function moved(jvms: TestJvm[], from: string, to: string): TestJvm[] {
  return JSON.parse(
    JSON.stringify(jvms),
    (_, value) => typeof value === "string" ? value.replaceAll(from, () => to) : value,
  );
}

async function make(job: WarmJob, tool: BuildTool, files: SwitchFiles): Promise<Made | undefined> {
  const { workspace, workspace: { root, state } } = job;
  const inputs = surveyOf(root);
  let jvms: TestJvm[] = [];
  const built = await buildWithMutants(job, {
    rewrite: async (path, text, choices) =>
      path.endsWith(".java") ? await switchable(text, choices) : undefined,
    async build() {
      for (const path of surveyOf(root).keys()) if (!inputs.has(path)) await removeFolder(path);
      const attempt = await build({ ...job, workspace: { ...workspace, isHead: false } }, tool);
      jvms = attempt.jvms;
      return { results: { cases: [], problems: attempt.problems }, programs: [] };
    },
    // A message names a line of the rewritten file.
    interpret: (faults) =>
      faults.map((fault) => {
        const { line } = fault.choices[0]!.mutant;
        const message = fault.problem.message.replace(/:\d+:/, `:${line}:`);
        return { ...fault, problem: { ...fault.problem, message } };
      }),
  }, files);
  if (!built) return undefined;
  const kept = await KeptBuild.write(join(state, "jvm-mutants"), root, inputs, null);
  return { switched: built.switched, unviable: built.unviable, jvms, kept };
}
