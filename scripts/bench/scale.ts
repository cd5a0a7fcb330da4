// Our own time and memory, when the repository or the change is ten times as large.
import { join } from "@std/path";
import { timeCheck } from "./check.ts";
import type { Part } from "./part.ts";
import { generate, type Shape } from "./projects.ts";
import { medians, REDGREEN } from "./sample.ts";

const STEPS: { what: string; small: Shape; large: Shape; sizeOf(shape: Shape): number }[] = [
  {
    what: "files",
    small: { files: 5000, modules: 1, rules: 3 },
    large: { files: 50_000, modules: 1, rules: 3 },
    sizeOf: ({ files }) => files,
  },
  {
    what: "changed tests",
    small: { files: 500, modules: 5, rules: 20 },
    large: { files: 500, modules: 50, rules: 20 },
    sizeOf: ({ modules, rules }) => modules * rules,
  },
];

/** Loaded before redgreen, it reports the peak of that one process, without the runner's. */
const PEAK = `import process from "node:process";
addEventListener("unload", () => console.log("\\n" + process.resourceUsage().maxRSS));`;

/** A process starts with the peak of the one that forked it, and ours is large. */
const FROM_A_SHELL = Deno.build.os === "windows" ? [] : ["/bin/sh", "-c", '"$@"; exit $?', "sh"];

async function costOf(shape: Shape): Promise<{ seconds: number; megabytes: number }> {
  await using project = await generate("unittest", shape);
  const { sample } = project;
  const preload = join(sample.folder, "peak.js");
  await Deno.writeTextFile(preload, PEAK);
  const [run, ...rest] = REDGREEN;
  const flags = ["--allow-sys", "--preload", preload];
  // The first run does the most.
  const { stdout } = await sample.time([
    ...FROM_A_SHELL,
    Deno.execPath(),
    run!,
    ...flags,
    ...rest,
    "HEAD",
  ]);
  const check = (): Promise<{ seconds: number }> =>
    timeCheck(project, "unittest", shape.modules * shape.rules);
  await check();
  const [whole, bare] = await medians(3, check, () => sample.time(project.bare));
  return { seconds: whole - 2 * bare, megabytes: Number(stdout.trim().split("\n").at(-1)) / 1024 };
}

export const part: Part = {
  needs: [["python3", "--version"]],
  async *measure() {
    for (const { what, small, large, sizeOf } of STEPS) {
      const [less, more] = [await costOf(small), await costOf(large)];
      const [few, many] = [small, large].map((shape) =>
        `${sizeOf(shape).toLocaleString("en")} ${what}`
      );
      yield {
        work: `check, own time, ${many}`,
        against: few!,
        ours: more.seconds,
        theirs: less.seconds,
      };
      yield {
        work: `check, own peak memory, ${many}`,
        against: few!,
        ours: more.megabytes,
        theirs: less.megabytes,
        unit: "MB",
      };
    }
  },
};
