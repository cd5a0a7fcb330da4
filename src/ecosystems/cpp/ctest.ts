// The test programs of a CMake project. CTest knows how each is started, but often not its tests.
import { foldersAbove, inFolder } from "../../base/paths.ts";
import { inTurn } from "../../engine/in_turn.ts";
import type { Runner } from "../../engine/runner.ts";
import type { Files } from "../../git/tree.ts";
import { build } from "./build.ts";
import { frameworkOf } from "./frameworks.ts";
import { runProgram } from "./program.ts";

export const ctest: Runner = {
  name: "ctest",

  async detect(file, files) {
    if (!/\.(cc|cpp|cxx)$/.test(file)) return undefined;
    const [project, text = ""] = [await projectOf(file, files), await files.text(file)];
    return project !== undefined && frameworkOf(text) ? { project, confidence: 2 } : undefined;
  },

  describe: () => Promise.resolve(["ctest", "--test-dir", "build"]),

  async run(job) {
    const { programs, problems, tools } = await build(job);
    const results = await inTurn(
      programs,
      job.mode === "fail-fast",
      (program) => runProgram(job, program),
    );
    return { ...results, problems, tools };
  },
};

/** The outermost folder whose CMakeLists.txt leads to the file. */
async function projectOf(file: string, files: Files): Promise<string | undefined> {
  let [project, isWhole]: [string | undefined, boolean] = [undefined, false];
  for (const folder of foldersAbove(file)) {
    const text = await files.text(inFolder(folder, "CMakeLists.txt"));
    if (text === undefined) continue;
    if (
      isWhole && !text.includes(project!.slice(folder.length).replace(/^\//, "").split("/")[0]!)
    ) break;
    [project, isWhole] = [folder, /^\s*project\s*\(/im.test(text)];
  }
  return project;
}
