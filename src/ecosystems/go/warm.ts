// Go's part in switching mutants at run time: a test binary for each package.
import { allFinished } from "../../base/all_finished.ts";
import { folderOf } from "../../base/paths.ts";
import type { WarmJob, WarmPath } from "../../engine/runner.ts";
import type { TestProgram } from "../../engine/switching/compiler.ts";
import { openSwitchingPath } from "../../engine/switching/warm_path.ts";
import { type Built, runBinary, sortTargets } from "./packages.ts";
import { switchable } from "./switchable.ts";
import { Toolchain } from "./toolchain.ts";

export async function warm(job: WarmJob): Promise<WarmPath | undefined> {
  const toolchain = await Toolchain.of(job);
  if (typeof toolchain === "string") return undefined;
  // The switch takes locks, which could hide a race. Under a launcher it may not find its files.
  if (toolchain.detectsRaces || toolchain.flags.launcher) return undefined;
  const packages: Built[] = [];
  for (const [folder, targets] of Map.groupBy(job.targets, ({ file }) => folderOf(file))) {
    const { selection } = await sortTargets(job, toolchain, folder, targets);
    const binary = toolchain.binaryOf(folder, "mutants");
    if (selection.names.length > 0) packages.push({ folder, binary, selection });
  }
  const unbuilt = [...packages];

  return await openSwitchingPath(job, {
    rewrite: async (path, text, choices, files) =>
      path.endsWith(".go") ? await switchable(text, choices, files) : undefined,

    async build() {
      while (unbuilt.length > 0) {
        // The first build makes what the others share, and meets most errors.
        const size = unbuilt.length === packages.length ? 1 : navigator.hardwareConcurrency;
        const some = unbuilt.slice(0, size);
        const exits = await allFinished(
          some.map((each) => toolchain.compile(each.folder, each.binary)),
        );
        const failed = exits.findIndex(({ code }) => code !== 0);
        if (failed !== -1) {
          const blocks = job.targets.map(({ file }) => file);
          const problems = toolchain.problemsIn(exits[failed]!, some[failed]!.folder, blocks);
          return { results: { cases: [], problems }, programs: [] };
        }
        unbuilt.splice(0, size);
      }
      return {
        results: { cases: [], problems: [], tools: { go: toolchain.version } },
        programs: packages.map((built) => programOf(built, toolchain)),
      };
    },

    // A message names a line of the rewritten file.
    interpret: (faults) =>
      faults.map((fault) => {
        const message = fault.problem.message.replace(
          /:\d+:/,
          `:${fault.choices[0]!.mutant.line}:`,
        );
        return { ...fault, problem: { ...fault.problem, message } };
      }),
  });
}

function programOf(built: Built, toolchain: Toolchain): TestProgram {
  return {
    run(job, cases) {
      const names = cases?.map(({ test }) => test) ?? built.selection.names;
      return runBinary(job, toolchain, { ...built, selection: { ...built.selection, names } });
    },
  };
}
