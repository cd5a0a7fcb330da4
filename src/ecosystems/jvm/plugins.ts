// Our own Java sources. They are compiled by the project's JDK, against the project's libraries.
import { createHash } from "node:crypto";
import { DELIMITER, dirname, join } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { isFile, lookAt, removeFolder } from "../../base/folders.ts";
import { lastLines } from "../../base/words.ts";
import type { Job } from "../../engine/runner.ts";
import type { TestJvm } from "./build/tool.ts";
import Events from "./plugins/Events.java" with { type: "text" };
import Framework from "./plugins/Framework.java" with { type: "text" };
import Json from "./plugins/Json.java" with { type: "text" };
import JUnit4 from "./plugins/JUnit4.java" with { type: "text" };
import JUnitPlatform from "./plugins/JUnitPlatform.java" with { type: "text" };
import Main from "./plugins/Main.java" with { type: "text" };
import MavenSpy from "./plugins/MavenSpy.java" with { type: "text" };
import gradleScript from "./plugins/redgreen.gradle" with { type: "text" };
import Request from "./plugins/Request.java" with { type: "text" };
import Surefire from "./plugins/Surefire.java" with { type: "text" };
import TestNg from "./plugins/TestNg.java" with { type: "text" };
import Worker from "./plugins/Worker.java" with { type: "text" };

export interface Plugin {
  /** By class name. */
  sources: Record<string, string>;
  /** By path. */
  resources?: Record<string, string>;
  /** For javac. */
  flags?: string[];
}

export const MAVEN_EXTENSION: Plugin = {
  sources: { Json, MavenSpy, Surefire },
  resources: { "META-INF/sisu/javax.inject.Named": "redgreen.MavenSpy\n" },
  // Maven passes over, in silence, an extension whose class files are newer than it knows.
  flags: ["-source", "8", "-target", "8"],
};

export const GRADLE_SCRIPT: string = gradleScript;

/** Changes with the code that describes a build. */
export const PLUGINS_DIGEST: string = digestOf([MAVEN_EXTENSION, GRADLE_SCRIPT]);

/** For a JVM that ends before its optimizing compiler would pay. */
export const QUICK_START = "-XX:TieredStopAtLevel=1";

export function testDriver(framework: TestJvm["framework"]): Plugin {
  const own = { JUnit4, JUnitPlatform, TestNg }[framework];
  return { sources: { Events, Framework, Json, Main, Request, Worker, [framework]: own } };
}

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

type Classes = Map<string, Uint8Array>;

/** By digest, so that what one workspace compiles serves the others. */
const compiled = new Map<string, Promise<Classes>>();

/** The folder of a plug-in's classes, for the JVM that `java` starts. */
export async function compiledPlugin(
  job: Job,
  plugin: Plugin,
  java: string,
  libraries: string[],
): Promise<string> {
  const digest = digestOf([plugin, java, libraries]);
  const folder = join(job.workspace.state, `plugin-${digest}`);
  if (lookAt(folder)) return folder;
  if (!compiled.has(digest)) compiled.set(digest, compile(job, plugin, java, libraries));
  const classes = await compiled.get(digest)!.catch((error) => {
    compiled.delete(digest);
    throw error;
  });
  const draft = join(job.workspace.scratch, digest);
  for (const [path, bytes] of classes) {
    await Deno.mkdir(dirname(join(draft, path)), { recursive: true });
    await Deno.writeFile(join(draft, path), bytes);
  }
  await Deno.rename(draft, folder);
  return folder;
}

async function compile(
  { workspace: { scratch }, launcher }: Job,
  { sources, resources = {}, flags = [] }: Plugin,
  java: string,
  libraries: string[],
): Promise<Classes> {
  const cwd = await Deno.makeTempDir({ dir: scratch });
  for (const [name, text] of Object.entries(sources)) {
    await Deno.writeTextFile(join(cwd, `${name}.java`), text);
  }
  const exit = await launcher.build({
    argv: [
      ...[compilerBeside(java), `-J${QUICK_START}`, "-proc:none", "-nowarn", "-d", ".", ...flags],
      ...["-cp", libraries.join(DELIMITER), ...Object.keys(sources).map((name) => `${name}.java`)],
    ],
    cwd,
  });
  if (exit.code !== 0) {
    throw new RedgreenError(
      "Cannot compile redgreen's plug-in. It needs JDK 8, Maven 3.3, and JUnit 4.8 or TestNG 6, " +
        `or later ones. For anything else, give --cmd and --junit.\n${lastLines(exit.stderr, 8)}`,
    );
  }
  const classes: Classes = new Map();
  for await (const { name } of Deno.readDir(join(cwd, "redgreen"))) {
    classes.set(`redgreen/${name}`, await Deno.readFile(join(cwd, "redgreen", name)));
  }
  for (const [path, text] of Object.entries(resources)) {
    classes.set(path, new TextEncoder().encode(text));
  }
  await removeFolder(cwd);
  return classes;
}

/** JDK 8 keeps its runtime in a folder of its own. */
function compilerBeside(java: string): string {
  const name = Deno.build.os === "windows" ? "javac.exe" : "javac";
  return [".", "../../bin"].map((folder) => join(dirname(java), folder, name)).find(isFile) ?? name;
}
