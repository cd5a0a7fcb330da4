// Go mutants against gremlins, on the same changed lines and tests.
import { join } from "@std/path";
import { TOOLS } from "../tools.ts";
import { MUTATE } from "./mutants.ts";
import type { Part } from "./part.ts";
import { generate } from "./projects.ts";

const GREMLINS = "0.6.0";

export const part: Part = {
  needs: [["go", "version"]],
  async *measure() {
    await using project = await generate("go", { files: 0, modules: 2, rules: 8 });
    const { sample } = project;
    const bin = join(TOOLS, "bench-go");
    const module = `github.com/go-gremlins/gremlins/cmd/gremlins@v${GREMLINS}`;
    await sample.time(["go", "install", module], { env: { GOBIN: bin } });

    // Each tool runs once to fill its caches, and is timed on its second run.
    await sample.redgreen(MUTATE);
    const ours = await sample.redgreen(MUTATE);
    const ourCount = ours.report.mutation!.mutants.length;

    const output = join(sample.folder, "gremlins.json");
    // Its time limit is a multiple of the coverage run's, which a warm cache makes too short.
    const limit = "--timeout-coefficient=100";
    const gremlins = [
      join(bin, "gremlins"),
      "unleash",
      "--diff=HEAD^",
      limit,
      `--output=${output}`,
    ];
    await sample.time(gremlins);
    const theirs = await sample.time(gremlins);
    const tried = JSON.parse(await Deno.readTextFile(output));
    const theirCount: number = tried.mutants_killed + tried.mutants_lived;
    if (!ourCount || !theirCount) throw new Error("a tool found no Go mutants.");

    yield {
      work: `mutate, Go, per mutant (${ourCount})`,
      against: `gremlins ${GREMLINS} (${theirCount})`,
      ours: ours.seconds / ourCount,
      theirs: theirs.seconds / theirCount,
      asSpeedUp: true,
    };
  },
};
