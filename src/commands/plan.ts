// Which files count as what, and which tests would run, by which command.
import { commandLine } from "../base/shell.ts";
import { VERSION } from "../base/version.ts";
import type { Change } from "../change/change.ts";
import { makePlan, type PlannedSuite, targetsOf } from "../change/plan.ts";
import { readChange } from "../change/read_change.ts";
import { requestFor } from "../engine/bench.ts";
import { contextOf, type Controls } from "../engine/context.ts";
import type { Inference } from "../engine/runner.ts";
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
    commands: await Promise.all(planned.map((each) => commandOf(task, change, each))),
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
  change: Change,
  { suite, files }: PlannedSuite,
): Promise<PlanDocument["commands"][number]> {
  const request = await requestFor(options, repository.root, change.head, {
    suite,
    targets: targetsOf(files),
  });
  const command = commandLine(await suite.runner.describe(request));
  const inferred = await suite.runner.inferences?.(request) ?? [];
  return { runner: suite.runner.name, folder: suite.project || ".", command, inferred };
}
