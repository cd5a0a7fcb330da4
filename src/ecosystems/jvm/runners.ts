// The runners `maven` and `gradle`. The tool builds, untimed, and then our driver runs the tests.
import { nearestProject } from "../../engine/manifests.ts";
import type { Runner } from "../../engine/runner.ts";
import { build } from "./build/build.ts";
import { gradle } from "./build/gradle.ts";
import { maven } from "./build/maven.ts";
import type { BuildTool } from "./build/tool.ts";
import { joined, Program } from "./run/program.ts";

const TOOLS = [maven, gradle];
const MANIFESTS = TOOLS.flatMap(({ manifests }) => manifests);

export const runners: Runner[] = TOOLS.map(runnerFor);

function runnerFor(tool: BuildTool): Runner {
  return {
    name: tool.name,

    async detect(file, files) {
      const module = nearestProject(file, files, tool.manifests);
      if (module === undefined || !/\.(java|kt|groovy|scala)$/.test(file)) return undefined;
      const isNearest = module === nearestProject(file, files, MANIFESTS);
      return { project: await tool.rootOf(module, files), confidence: isNearest ? 2 : 1 };
    },

    /** The tests of the source's module, if it has any. Integration tests need more than a build. */
    suiteAround(source, testFiles, files) {
      const moduleOf = (path: string): string | undefined =>
        nearestProject(path, files, tool.manifests);
      const usual = testFiles.filter((path) => !/IT(Case)?\.\w+$/.test(path));
      const own = usual.filter((path) => moduleOf(path) === moduleOf(source));
      return Promise.resolve(own.length > 0 ? own : usual);
    },

    describe: (request) => Promise.resolve(tool.describe(request)),

    warm: async (job) => (await import("./warm/warm_path.ts")).warmPath(job, tool),

    async run(job) {
      const { jvms, problems } = await build(job, tool);
      const { cases, ended, tools } = await joined(
        Program.allOf(job, tool, jvms),
        job.mode,
        (program) => program.runAsAsked(),
      );
      return { cases, problems, ended, tools };
    },
  };
}
