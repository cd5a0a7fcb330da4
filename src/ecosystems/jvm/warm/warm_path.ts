// Java's warm path: one build for all mutants, which are then switched in a JVM that stays.
import type { WarmJob, WarmPath } from "../../../engine/runner.ts";
import { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import type { CaseResult } from "../../../model/results.ts";
import { Leftovers } from "../../../workspace/leftovers.ts";
import type { BuildTool } from "../build/tool.ts";
import { joined, Program } from "../run/program.ts";
import { switchedBuild } from "./switched_build.ts";
import { SwitchedProgram } from "./switched_program.ts";

export async function warmPath(job: WarmJob, tool: BuildTool): Promise<WarmPath | undefined> {
  const files = await SwitchFiles.create(job.workspace.scratch);
  const build = await switchedBuild(job, tool, files);
  if (!build) return undefined;
  const programs = Program.allOf(job, tool, build.jvms)
    .map((program) => new SwitchedProgram(job, program, files));
  const leftovers = new Leftovers(job.workspace.root);
  /** For the baseline's cases. Those of a program that ended abnormally have no entry. */
  const homes = new Map<CaseResult, SwitchedProgram>();

  return {
    async baseline() {
      const { reachers, ...results } = await joined(programs, "run", async (program) => {
        const ran = await program.baseline();
        for (const result of ran.ended ? [] : ran.cases) homes.set(result, program);
        return ran;
      });
      const reach = build.switched.entries()
        .map(([id, { mark }]): [string, CaseResult[]] => [id, reachers.get(mark) ?? []]);
      // Static fields carry what one test made to the next.
      return { results, reach: new Map(reach), sharesState: true, keepsText: true };
    },

    async attempt(mutant, cases, limitMs) {
      const problem = mutant && build.unviable.get(mutant.id);
      if (problem) {
        return {
          cases: [],
          problems: [{ ...problem, blocks: job.targets.map(({ file }) => file) }],
        };
      }
      const number = mutant ? build.switched.get(mutant.id)?.number : 0;
      if (number === undefined || !cases.every((each) => homes.has(each))) return undefined;
      if (cases.length > 0 && !await leftovers.sweep()) return undefined;
      const byProgram = Map.groupBy(cases, (each) => homes.get(each)!);
      const mode = [...homes.keys()].some(({ status }) => status === "failed")
        ? "run"
        : "fail-fast";
      return await joined(
        byProgram,
        mode,
        ([program, own]) => program.attempt(number, own, limitMs),
      );
    },

    async [Symbol.asyncDispose]() {
      for (const program of programs) await program.stop();
    },
  };
}
