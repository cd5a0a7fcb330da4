// `go test`, in two steps so that only the second is timed: build a package's tests, then run them.
import { join } from "@std/path";
import { exists } from "../../base/folders.ts";
import { folderOf } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Runner } from "../../engine/runner.ts";
import { testsAround } from "./importers.ts";
import { inTurn } from "../../engine/in_turn.ts";
import { buildPackage, runBinary } from "./packages.ts";
import { runPattern } from "./selection.ts";
import { isTestFile } from "./syntax/test_functions.ts";
import { goCommand, Toolchain } from "./toolchain.ts";

export const goTest: Runner = {
  name: "go",

  detect(file, files) {
    if (!isTestFile(file)) return Promise.resolve(undefined);
    return Promise.resolve({
      project: nearestProject(file, files, ["go.mod"]) ?? "",
      confidence: 3,
    });
  },

  suiteAround: testsAround,
  warm: async (job) => (await import("./warm.ts")).warm(job),
  inspect: async (job, mutants) => (await import("./inspect.ts")).inspect(job, mutants),

  describe(request) {
    const { project, targets } = request;
    const { go, args } = goCommand(request);
    const names = targets.flatMap(({ tests }) => tests?.map(({ name }) => name) ?? []);
    const filter = targets.every(({ tests }) => tests) ? ["-run", runPattern(names)] : [];
    const packages = targets.map(({ file }) =>
      `./${folderOf(file).slice(project.length).replace(/^\//, "")}`.replace(/\/$/, "")
    );
    return Promise.resolve([...go, "test", "-vet=off", ...filter, ...new Set(packages), ...args]);
  },

  async run(job) {
    const toolchain = await Toolchain.of(job);
    if (typeof toolchain === "string") {
      const blocks = job.targets.map(({ file }) => file);
      return { cases: [], problems: [{ message: toolchain, blocks }] };
    }
    const packages = Map.groupBy(job.targets, ({ file }) => folderOf(file));
    const results = await inTurn(packages, job.mode === "fail-fast", async ([folder, targets]) => {
      if (!exists(join(job.workspace.root, folder))) return { cases: [], problems: [] };
      const { built, results } = await buildPackage(job, toolchain, folder, targets);
      if (!built) return results;
      const ran = await runBinary(job, toolchain, built);
      return { ...ran, cases: [...ran.cases, ...results.cases] };
    });
    return { ...results, tools: { go: toolchain.version } };
  },
};
