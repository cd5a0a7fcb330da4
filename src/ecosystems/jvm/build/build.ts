// Builds the tests of a job, starting from the workspace's last build as far as that still holds.
import { join } from "@std/path";
import { RedgreenError } from "../../../base/errors.ts";
import { followed, removeFolder } from "../../../base/folders.ts";
import type { Exit } from "../../../base/process.ts";
import { lastLines } from "../../../base/words.ts";
import type { Job } from "../../../engine/runner.ts";
import type { Problem } from "../../../model/results.ts";
import { surveyOf } from "../../../workspace/leftovers.ts";
import { digestOf, PLUGINS_DIGEST } from "../plugins.ts";
import { compileErrorsIn } from "./compile_errors.ts";
import { KeptBuild } from "./kept_build.ts";
import type { BuildTool, Module, TestJvm } from "./tool.ts";

export interface Built {
  /** For the units that were built. */
  jvms: TestJvm[];
  problems: Problem[];
}

interface Notes {
  /** Stands for all that a build depends on, apart from the files. */
  setting: string;
  /** The units that it was asked for. None if it failed. */
  units: string[];
  jvms: TestJvm[];
  modules: Module[];
}

export function unitsOf({ targets, head }: Job, tool: BuildTool): string[] {
  return [...new Set(targets.map(({ file }) => tool.unitOf(file, head)))];
}

export function jvmOf(
  file: string,
  jvms: TestJvm[],
  job: Job,
  tool: BuildTool,
): TestJvm | undefined {
  const unit = join(job.workspace.root, tool.unitOf(file, job.head));
  return jvms.find(({ units }) => units.includes(unit));
}

/** The workspace must hold nothing that a build made. */
export async function build(job: Job, tool: BuildTool): Promise<Built> {
  const { root, state } = job.workspace;
  const inputs = surveyOf(root);
  const folder = join(state, `${tool.name}-${digestOf(job.project)}`);
  const units = unitsOf(job, tool);
  const setting = settingOf(job);

  const kept = await KeptBuild.read<Notes>(folder);
  if (kept?.notes.setting === setting) {
    const { units: done, jvms, modules } = kept.notes;
    const changed = kept.changedIn(inputs);
    const isCurrent = changed.length === 0 && units.every((unit) => done.includes(unit)) &&
      jvms.every(({ classpath }) => classpath.every((entry) => isStill(entry, root, kept)));
    kept.putBack(root, isCurrent ? undefined : tool.outlasts(changed, modules));
    if (isCurrent) return { jvms, problems: [] };
  }

  const { exit, jvms, modules } = await runTool(job, tool, units);
  const blocks = job.targets.map(({ file }) => file).filter((file) =>
    !jvmOf(file, jvms, job, tool)
  );
  const problems = exit && blocks.length > 0 ? problemsIn(exit, job, tool, blocks) : [];
  // What a killed build was writing may be cut short.
  if (exit?.timedOut || exit?.signal) await removeFolder(folder);
  else {
    const notes = { setting, units: blocks.length === 0 ? units : [], jvms, modules };
    await KeptBuild.write<Notes>(folder, root, inputs, notes);
  }
  return { jvms, problems };
}

/** A library can be cleared from the tool's cache, and a snapshot of one be installed anew. */
function isStill(entry: string, root: string, kept: KeptBuild<Notes>): boolean {
  if (entry.startsWith(root) || !entry.endsWith(".jar")) return true;
  const written = followed(entry)?.mtime;
  return !!written && written <= kept.time;
}

function settingOf({ prefix, options, launcher: { env } }: Job): string {
  // A build can read any variable. The shell sets these by itself.
  const variables = Object.entries(env).filter(([name]) => !/^(_|(OLD)?PWD|SHLVL)$/.test(name));
  return digestOf([PLUGINS_DIGEST, prefix, options.runnerArgs, variables.toSorted()]);
}

async function runTool(
  job: Job,
  tool: BuildTool,
  units: string[],
): Promise<{ exit?: Exit; jvms: TestJvm[]; modules: Module[] }> {
  const { root, scratch } = job.workspace;
  const exchange = join(scratch, "exchange");
  await removeFolder(exchange);
  await Deno.mkdir(exchange);
  await Deno.writeTextFile(join(exchange, "units"), units.map((u) => join(root, u)).join("\n"));
  const command = await tool.prepare(job, units, exchange);
  const exit = command && await job.launcher.build(command);
  const described = <Kind>(kind: string): Kind[] =>
    [...Deno.readDirSync(exchange)].filter(({ name }) => name.startsWith(kind))
      .map(({ name }) => JSON.parse(Deno.readTextFileSync(join(exchange, name))));
  return { exit, jvms: described("jvm"), modules: described("module") };
}

/** Only a compiler's word shows that tests do not build. A download can fail for any reason. */
function problemsIn(exit: Exit, job: Job, tool: BuildTool, blocks: string[]): Problem[] {
  const output = `${exit.stdout}\n${exit.stderr}`;
  const errors = compileErrorsIn(output, job.workspace.root, blocks);
  if (errors.length > 0) return errors;
  const cause = /^(?:\[ERROR\]|\[WARNING\] Failed to notify spy|\* What went wrong:\s+)[^]*/m
    .exec(output)?.[0].split(/\n\[ERROR\] *\r?\n|\n\* Try:/)[0]?.split("\n", 6).join("\n");
  if (exit.code === 0 && !cause) return [];
  const said = exit.timedOut
    ? "It ran out of time: raise --timeout."
    : lastLines(cause ?? output, 8);
  if (!job.workspace.isHead) return [{ message: said, blocks: [] }];
  throw new RedgreenError(
    `Cannot build the tests with ${tool.name}. Give it any arguments that it needs after --, ` +
      `ignored files with --copy, or another command with --exec.\n${said}`,
  );
}
