// Maven builds up to the tests' classes, with an extension of ours that reads Surefire's settings.
import { join } from "@std/path";
import { join as joinPosix } from "@std/path/posix";
import { RedgreenError } from "../../../base/errors.ts";
import { isFile } from "../../../base/folders.ts";
import { foldersAbove, inFolder, pathWithin } from "../../../base/paths.ts";
import { lastLines } from "../../../base/words.ts";
import { nearestProject } from "../../../engine/manifests.ts";
import type { Job } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import { compiledPlugin, MAVEN_EXTENSION, QUICK_START } from "../plugins.ts";
import { elementsAt, readPom } from "./pom.ts";
import type { BuildTool, Module } from "./tool.ts";
import { starterOf } from "./wrapper.ts";

const STARTERS = {
  installed: "mvn",
  wrapper: "mvnw",
  wrapperSettings: ".mvn/wrapper/maven-wrapper.properties",
};

/** They would refuse or rewrite a pruned test or a mutant, or only cost time. */
const SKIPPED_PLUGINS = [
  ...["checkstyle", "pmd", "cpd", "spotbugs", "rat", "license", "jacoco"],
  ...["forbiddenapis", "animal.sniffer", "modernizer"],
  ...["spotless.check", "spotless.apply", "formatter", "fmt", "impsort", "spring-javaformat"],
];

export const maven: BuildTool = {
  name: "maven",
  manifests: ["pom.xml"],

  async rootOf(module, files) {
    let root = module;
    for (const folder of foldersAbove(module)) {
      if ((await modulesOf(folder, files)).includes(root)) root = folder;
    }
    return root;
  },

  unitOf: (file, files) => nearestProject(file, files, ["pom.xml"]) ?? "",

  describe(request) {
    const { project, targets, head, options } = request;
    const modules = [...new Set(targets.map(({ file }) => maven.unitOf(file, head)))];
    const tests = targets.map(({ file, tests = [] }) => {
      const methods = tests.flatMap(({ name }) => /::(\w+)[^:]*$/.exec(name)?.[1] ?? []);
      const type = file.replace(/^.*\/|\.\w+$/g, "");
      return methods.length > 0 && methods.length === tests.length
        ? `${type}#${methods.join("+")}`
        : type;
    });
    return [
      ...starterOf(request, STARTERS),
      "test",
      ...selecting(modules, project),
      `-Dtest=${tests.join(",")}`,
      ...options.runnerArgs,
    ];
  },

  async prepare(job, units, exchange) {
    const { project, options, workspace: { root }, launcher } = job;
    // Maven builds nothing if it is asked for a module that this variant lacks.
    const modules = units.filter((unit) => isFile(join(root, unit, "pom.xml")));
    if (modules.length === 0) return undefined;
    const starter = starterOf(job, STARTERS, root);
    return {
      argv: [
        ...starter,
        ...["--batch-mode", "--fail-at-end", ...selecting(modules, project)],
        `-Dmaven.ext.class.path=${await extensionFor(job, starter)}`,
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
        `-Dredgreen.exchange=${exchange}`,
        ...SKIPPED_PLUGINS.map((name) => `-D${name}.skip=true`),
        ...options.runnerArgs,
        "process-test-classes",
      ],
      cwd: join(root, project),
      env: { MAVEN_OPTS: `${QUICK_START} ${launcher.env.MAVEN_OPTS ?? ""}`.trim() },
    };
  },

  // Maven's own checks miss a removed source or resource, and a constant from another module.
  outlasts(changed, modules) {
    const holds = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;
    const innermostFirst = modules.toSorted((a, b) => b.folder.length - a.folder.length);
    const moduleOf = (path: string): Module | undefined =>
      innermostFirst.find(({ folder }) => holds(folder, path));
    const edits = Map.groupBy(changed, moduleOf);
    if (edits.has(undefined)) return () => false;
    return (output) => {
      const module = moduleOf(output);
      if (!module || module.upstream.some((folder) => edits.has(moduleOf(folder)))) return false;
      const own = edits.get(module) ?? [];
      if (own.length === 0) return true;
      return own.every((path) => holds(module.testSources, path)) &&
        !module.testOutputs.some((folder) => holds(folder, output));
    };
  },
};

async function modulesOf(folder: string, files: Files): Promise<string[]> {
  const path = inFolder(folder, "pom.xml");
  const pom = files.has(path) ? await readPom(await files.text(path) ?? "") : undefined;
  return [pom, ...elementsAt(pom, "profiles", "profile")]
    .flatMap((part) => elementsAt(part, "modules", "module"))
    .map(({ text }) => joinPosix(folder, text).replace(/\/(pom\.xml)?$/, ""));
}

function selecting(modules: string[], project: string): string[] {
  const paths = modules.map((module) => module.slice(project.length).replace(/^\//, "") || ".");
  return paths.join() === "." ? [] : ["--projects", paths.join(","), "--also-make"];
}

/** By head, what `mvn --version` says. */
const versions = new WeakMap<Files, Map<string, string>>();

/** It is compiled against the very Maven that will load it. */
async function extensionFor(job: Job, starter: string[]): Promise<string> {
  const { head, project, workspace: { root }, launcher } = job;
  const known = versions.get(head) ?? new Map<string, string>();
  versions.set(head, known);
  if (!known.has(project)) {
    const argv = [...starter, "--batch-mode", "--version"];
    const { stdout, stderr } = await launcher.build({
      argv,
      cwd: join(root, project),
      quiet: true,
    });
    known.set(project, `${stdout}\n${stderr}`);
  }
  const said = known.get(project)!;
  const home = /^Maven home: (.+)$/m.exec(said)?.[1];
  const runtime = /(?:, runtime|^Java home): (.+)$/m.exec(said)?.[1];
  if (!home || !runtime) {
    throw new RedgreenError(
      `Cannot start Maven with \`${starter.join(" ")}\`. Mend that, or name another with --exec, ` +
        `as in --exec mvn.\n${lastLines(said, 8)}`,
    );
  }
  const libraries = ["lib", "boot"].map((folder) => join(home, folder, "*"));
  return compiledPlugin(job, MAVEN_EXTENSION, join(runtime, "bin", "java"), libraries);
}
