// Builds the test binaries once, with every mutant in them that compiles.
import { join } from "@std/path";
import type { WarmJob } from "../../engine/runner.ts";
import type { Mutant } from "../../model/mutant.ts";
import type { Problem } from "../../model/results.ts";
import { parse } from "../../syntax/tree.ts";
import type { Built } from "./packages.ts";
import { type Choice, hostOf, type Switchboard, switchboardOf, type Wires } from "./switchboard.ts";
import type { Toolchain } from "./toolchain.ts";

export interface MutantBuild {
  /** By mutant id, the number that chooses it. */
  numbers: Map<string, number>;
  /** By mutant id, the compiler's complaint. */
  unviable: Map<string, string>;
}

/**
 * The workspace's own files are rewritten, and not overlaid, so that a test which calls `go build`
 * gets the mutants too. Undefined where a build fails through no mutant's fault.
 */
export async function buildWithMutants(
  job: WarmJob,
  toolchain: Toolchain,
  packages: Built[],
  wires: Wires,
): Promise<MutantBuild | undefined> {
  const mutantOf = (number: number): Mutant => job.mutants[number - 1]!;
  const choices = job.mutants.map(({ edit }, index) => ({ number: index + 1, edit }));
  const byFile = Map.groupBy(choices, ({ edit }) => edit.path);
  const unviable = new Map<string, string>();
  const excluded = new Set<number>();
  const boards = new Map<string, Switchboard>();
  const rewrite = async (path: string): Promise<void> => {
    const left = byFile.get(path)!.filter(({ number }) => !excluded.has(number));
    boards.set(path, await writeSwitchboard(job, path, left, wires));
  };
  for (const path of byFile.keys()) if (path.endsWith(".go")) await rewrite(path);

  for (const { folder, binary } of packages) {
    for (let exit; (exit = await toolchain.compile(folder, binary)).code !== 0;) {
      const faults = toolchain.problemsIn(exit, folder, []).flatMap((problem) => {
        const copy = copyAt(boards, problem);
        return copy ? { ...copy, problem } : [];
      });
      if (faults.length === 0) return undefined;
      // An error in an unmutated copy is ours, and says nothing of the mutants beside it.
      const spoiled = new Set(faults.flatMap(({ isMutant, numbers }) => isMutant ? [] : numbers));
      for (const { numbers, problem } of faults.toReversed()) {
        for (const number of numbers) {
          const { id, line } = mutantOf(number);
          excluded.add(number);
          if (!spoiled.has(number)) unviable.set(id, problem.message.replace(/:\d+:/, `:${line}:`));
        }
      }
      for (const path of new Set(faults.map(({ problem }) => problem.at!.file))) {
        await rewrite(path);
      }
    }
  }
  const built = [...boards.values()].flatMap(({ copies }) => copies).flatMap(({ numbers }) =>
    numbers
  );
  return { numbers: new Map(built.map((number) => [mutantOf(number).id, number])), unviable };
}

function copyAt(
  boards: Map<string, Switchboard>,
  { at }: Problem,
): Switchboard["copies"][number] | undefined {
  return at && boards.get(at.file)?.copies
    .find(({ firstLine, lastLine }) => firstLine <= at.line && at.line <= lastLine);
}

async function writeSwitchboard(
  job: WarmJob,
  path: string,
  choices: Choice[],
  wires: Wires,
): Promise<Switchboard> {
  const text = (await job.head.text(path))!;
  const root = await parse("go", text);
  // After a `//line` directive, the compiler's errors could not be traced to their copies.
  const isTraceable = !root.hasError && !/^\/\/line |\/\*line /m.test(text);
  const hosted = choices.filter(({ edit }) => isTraceable && hostOf(root, edit));
  const board = hosted.length > 0 ? switchboardOf(root, text, hosted, wires) : { text, copies: [] };
  await Deno.writeTextFile(join(job.workspace.root, path), board.text);
  return board;
}
