// `mutate` against mutmut, on the same lines and tests. Both start with nothing cached.
import { dirname, join } from "@std/path";
import { removeFolder } from "../../src/base/folders.ts";
import { installPython, pythonIn, ROOT } from "../tools.ts";
import { MUTATE } from "./mutants.ts";
import type { Part } from "./part.ts";
import { generate } from "./projects.ts";
import { medians } from "./sample.ts";

const PINS = join(ROOT, "scripts", "bench", "python.txt");
const SHAPE = { files: 200, modules: 4, rules: 6 };

export const part: Part = {
  needs: [["python3", "--version"]],
  async *measure() {
    await installPython("bench-python", PINS);
    const mutmut = join(dirname(pythonIn("bench-python")), "mutmut");
    const peer = (await Deno.readTextFile(PINS)).split("\n")[0]!.replace("==", " ");
    await using project = await generate("pytest", SHAPE);
    const { sample } = project;
    // The fix edits every line of `shop` that mutmut has an operator for.
    await Deno.writeTextFile(join(sample.root, "setup.cfg"), "[mutmut]\nsource_paths=shop\n");

    const mutants = { ours: 0, theirs: 0 };
    const [ours, theirs] = await medians(3, async () => {
      await sample.emptyCache();
      const run = await sample.redgreen(MUTATE);
      mutants.ours = run.report.mutation!.mutants.length;
      return run;
    }, async () => {
      await removeFolder(join(sample.root, "mutants"));
      return await sample.time([mutmut, "run"]);
    });
    const { stdout } = await sample.time([mutmut, "results", "--all=true"]);
    mutants.theirs = stdout.match(/: (killed|survived|timeout)$/gm)?.length ?? 0;
    if (mutants.ours === 0 || mutants.theirs === 0) throw new Error("a tool found no mutants.");

    const against = `${peer}, ${mutants.theirs} mutants`;
    yield {
      work: `mutate, pytest, ${mutants.ours} mutants`,
      against,
      ours,
      theirs,
      asSpeedUp: true,
    };
    yield {
      work: "mutate, pytest, per mutant",
      against,
      ours: ours / mutants.ours,
      theirs: theirs / mutants.theirs,
      asSpeedUp: true,
    };
  },
};
