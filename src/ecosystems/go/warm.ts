// The quick way to try Go mutants: one build for them all, then a fresh process for each.
import { join } from "@std/path";
import { folderOf } from "../../base/paths.ts";
import type { Baseline, Job, WarmJob, WarmPath } from "../../engine/runner.ts";
import type { Mutant } from "../../model/mutant.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import { Leftovers } from "../../workspace/leftovers.ts";
import { buildWithMutants, type MutantBuild } from "./mutant_build.ts";
import { type Built, inTurn, runBinary, sortTargets } from "./packages.ts";
import type { Wires } from "./switchboard.ts";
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
  const wires = {
    chosen: join(job.workspace.scratch, "chosen"),
    reached: join(job.workspace.scratch, "reached"),
  };
  const build = await buildWithMutants(job, toolchain, packages, wires);
  return build && new SwitchingBench(job, toolchain, packages, wires, build);
}

class SwitchingBench implements WarmPath {
  /** By folder, whether all passed in the baseline. A package that ended abnormally has no entry. */
  readonly #allPassed = new Map<string, boolean>();
  readonly #leftovers: Leftovers;

  constructor(
    private readonly job: WarmJob,
    private readonly toolchain: Toolchain,
    private readonly packages: Built[],
    private readonly wires: Wires,
    private readonly build: MutantBuild,
  ) {
    this.#leftovers = new Leftovers(job.workspace.root);
  }

  /** A package's tests share a process, so where one reaches a mutant, any may feel it. */
  async baseline(): Promise<Baseline> {
    const { job, toolchain, wires, build } = this;
    const reach = new Map([...build.numbers.keys()].map((id): [string, CaseResult[]] => [id, []]));
    await Deno.writeTextFile(wires.chosen, "0");
    const results = await inTurn(this.packages, false, async (built) => {
      await Deno.writeTextFile(wires.reached, "");
      const { cases, ...rest } = await runBinary(job, toolchain, built);
      const reached = new Set((await Deno.readTextFile(wires.reached)).split("\n").map(Number));
      for (const [id, number] of build.numbers) {
        if (reached.has(number)) reach.set(id, [...reach.get(id)!, ...cases]);
      }
      const allPassed = cases.every(({ status }) => status !== "failed");
      if (!rest.ended) this.#allPassed.set(built.folder, allPassed);
      return { cases, ...rest };
    });
    return { results: { ...results, tools: { go: toolchain.version } }, reach };
  }

  async attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    const { job, toolchain, build } = this;
    const message = mutant && build.unviable.get(mutant.id);
    if (message) {
      return { cases: [], problems: [{ message, blocks: job.targets.map(({ file }) => file) }] };
    }
    const number = mutant ? build.numbers.get(mutant.id) : 0;
    const byFolder = Map.groupBy(cases, ({ file }) => folderOf(file));
    if (number === undefined || !byFolder.keys().every((each) => this.#allPassed.has(each))) {
      return undefined;
    }
    if (cases.length > 0 && !await this.#leftovers.sweep()) return undefined;

    await Deno.writeTextFile(this.wires.chosen, String(number));
    return await inTurn(byFolder, true, ([folder, own]) => {
      const built = this.packages.find((each) => each.folder === folder)!;
      const selection = { ...built.selection, names: own.map(({ test }) => test) };
      const limited: Job = {
        ...job,
        // A subtest that always fails would stop the run before the others had their say.
        mode: this.#allPassed.get(folder) ? "fail-fast" : "run",
        launcher: {
          ...job.launcher,
          exec: (command) => job.execWithin(command, limitMs),
          print() {},
        },
      };
      return runBinary(limited, toolchain, { ...built, selection });
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {}
}
