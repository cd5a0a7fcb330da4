// What Maven and Gradle each supply. They build, and say how they would start the tests.
import type { Command } from "../../../base/process.ts";
import type { Job, Request } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";

export interface BuildTool {
  name: string;
  /** The files that make a folder one of its modules. */
  manifests: string[];
  /** The top of the build that holds a module. */
  rootOf(module: string, files: Files): Promise<string>;
  /** The folder that stands for all the tests that are built and run with this file's. */
  unitOf(file: string, files: Files): string;
  describe(request: Request): string[];
  /**
   * The command that builds these units. It finds their paths in the file `units` of `exchange`,
   * and writes there a `jvm*.json` for each that it built, and any `module*.json`.
   */
  prepare(job: Job, units: string[], exchange: string): Promise<Command | undefined>;
  /** Whether a file that the last build made can stay, now that these files have changed. */
  outlasts(changed: string[], modules: Module[]): (output: string) => boolean;
}

/** The JVM that the build would start for some tests. Its paths are absolute. */
export interface TestJvm {
  units: string[];
  java: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  classpath: string[];
  testClasses: string[];
  framework: "JUnitPlatform" | "JUnit4" | "TestNg";
  includedTags: string[];
  excludedTags: string[];
  forksPerClass: boolean;
}

/** A module that took part in a build. Its paths are absolute. */
export interface Module {
  folder: string;
  /** The folders of the modules that it needs, at any remove. */
  upstream: string[];
  testSources: string;
  testOutputs: string[];
}
