// Which files count as what, and which tests would run, by which command.
import { runProcess } from "../base/process.ts";
import { commandLine } from "../base/shell.ts";
import { VERSION } from "../base/version.ts";
import type { Change } from "../change/change.ts";
import { makePlan, type PlannedSuite, targetsOf } from "../change/plan.ts";
import { readChange } from "../change/read_change.ts";
import { preparationFor, requestFor } from "../engine/bench.ts";
import { type Context, contextOf, type Controls } from "../engine/context.ts";
import type { Build, Inference, QueryLauncher } from "../engine/runner.ts";
import { inheritedEnvironment } from "../git/git.ts";
import type { ChangeReport, FileReport, TestRole } from "../model/report.ts";
import { Storage } from "../workspace/storage.ts";
import { changeReport } from "./report.ts";
import type { Task } from "./task.ts";

export interface PlanDocument {
  schema: 1;
  tool: { name: string; version: string };
  change: Omit<ChangeReport, "files"> & { files: (FileReport & { why: string })[] };
  tests: ListedTest[];
  commands: { runner: string; folder: string; command: string; inferred: Inference[] }[];
  warnings: string[];
}

interface ListedTest {
  runner: string;
  file: string;
  line: number;
  /** Null for all the tests of a file that syntax does not show. */
  name: string | null;
  role: TestRole;
  why: string;
}

export async function planDocument(task: Task, controls: Controls): Promise<PlanDocument> {
  const context = contextOf(task, controls);
  await using storage = await Storage.open(task.repository, task.options);
  const change = await readChange(context, storage);
  const { planned, warnings } = await makePlan(context, change);
  const summary = changeReport(change);
  return {
    schema: 1,
    tool: { name: "redgreen", version: VERSION },
    change: {
      ...summary,
      files: summary.files.map((file, index) => ({ ...file, why: change.files[index]!.why })),
    },
    tests: planned.flatMap(testsOf),
    commands: await Promise.all(planned.map((each) => commandOf(task, context, change, each))),
    warnings: [...change.warnings, ...warnings],
  };
}

function testsOf({ suite, files }: PlannedSuite): ListedTest[] {
  const runner = suite.runner.name;
  return files.flatMap(({ path: file, definitions, tests, rest }): ListedTest[] => {
    if (rest && tests.size === 0) {
      return [{ runner, file, line: 1, name: null, role: rest.role, why: rest.why }];
    }
    return definitions.flatMap((definition) => tests.get(definition) ?? [])
      .map(({ definition: { line, name }, role, why }) => ({
        runner,
        file,
        line,
        name,
        role,
        why,
      }));
  });
}

async function commandOf(
  { options, repository }: Task,
  { signal }: Context,
  change: Change,
  { suite, files }: PlannedSuite,
): Promise<PlanDocument["commands"][number]> {
  const { runner, project } = suite;
  const request = await requestFor(options, repository.root, change.head, {
    suite,
    targets: targetsOf(files),
  });
  const env = inheritedEnvironment();
  const launcher: QueryLauncher = {
    env,
    build: (query) => runProcess(query, { env, timeoutMs: options.timeout * 1000, signal }),
  };
  const { builds } = await preparationFor(runner, request, change, change.head);
  return {
    runner: runner.name,
    folder: project || ".",
    command: commandLine(await runner.describe(request)),
    inferred: [...await runner.inferences?.(request, launcher) ?? [], ...builds.map(inferenceOf)],
  };
}

function inferenceOf({ line, from, isOnDemand }: Build): Inference {
  return { what: isOnDemand ? "build if needed" : "build", value: line, from };
}
