// Gradle builds what the test tasks need, with an init script of ours that reads their settings.
import { join } from "@std/path";
import { folderOf, inFolder } from "../../../base/paths.ts";
import { nearestProject } from "../../../engine/manifests.ts";
import { GRADLE_SCRIPT } from "../plugins.ts";
import type { BuildTool } from "./tool.ts";
import { starterOf } from "./wrapper.ts";

const STARTERS = {
  installed: "gradle",
  wrapper: "gradlew",
  wrapperSettings: "gradle/wrapper/gradle-wrapper.properties",
};
const SETTINGS = ["settings.gradle", "settings.gradle.kts"];

export const gradle: BuildTool = {
  name: "gradle",
  manifests: ["build.gradle", "build.gradle.kts", ...SETTINGS],

  rootOf: (module, files) =>
    Promise.resolve(nearestProject(inFolder(module, "build.gradle"), files, SETTINGS) ?? module),

  /** A source set, where it lies in the usual place. */
  unitOf: (file) =>
    /^(.*?\bsrc\/[^/]+)\/(java|kotlin|groovy|scala)\//.exec(file)?.[1] ?? folderOf(file),

  describe(request) {
    const filters = request.targets.flatMap(({ file, tests }) =>
      tests?.map(({ name }) => name.replace(/\(.*/, "").replace(/::(?=\w+$)/, ".")) ??
        file.replace(/^.*\/|\.\w+$/g, "")
    );
    return [
      ...starterOf(request, STARTERS),
      "test",
      ...filters.flatMap((filter) => ["--tests", filter.replaceAll("::", "$")]),
      ...request.options.runnerArgs,
    ];
  },

  async prepare(job, _units, exchange) {
    const { project, options, workspace: { root } } = job;
    const script = join(exchange, "redgreen.gradle");
    await Deno.writeTextFile(script, GRADLE_SCRIPT);
    return {
      argv: [
        ...starterOf(job, STARTERS, root),
        // A daemon, Gradle's or Kotlin's, would hold on to the workspace.
        ...["--no-daemon", "-Pkotlin.compiler.execution.strategy=in-process"],
        // The script looks at every project, and reads its tasks as they run.
        ...["configuration-cache", "unsafe.isolated-projects", "configureondemand"]
          .map((name) => `-Dorg.gradle.${name}=false`),
        ...[
          "--console=plain",
          "--warn",
          "--warning-mode=none",
          "--continue",
          "--init-script",
          script,
        ],
        `-Dredgreen.exchange=${exchange}`,
        ...options.runnerArgs,
        ":redgreen",
      ],
      cwd: join(root, project),
    };
  },

  // Gradle tells by content what is out of date, and removes it.
  outlasts: () => () => true,
};
