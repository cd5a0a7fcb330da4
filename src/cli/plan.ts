// The command `plan`: which files count as what, and which tests would run, by which command.
import { bold, dim } from "@std/fmt/colors";
import { commandLine } from "../base/shell.ts";
import { print } from "../base/streams.ts";
import { VERSION } from "../base/version.ts";
import { printable } from "../base/words.ts";
import { type Change, readChange } from "../change/change.ts";
import { makePlan, type PlannedSuite, targetsOf } from "../change/plan.ts";
import { changeReport } from "../commands/report.ts";
import { resolveTask, Session } from "../commands/task.ts";
import { requestFor } from "../engine/bench.ts";
import { renderJson } from "../formats/files.ts";
import { commitsOf } from "../formats/phrases.ts";
import type { ChangeReport, TestRole } from "../model/report.ts";
import type { Invocation } from "./commands.ts";
import { withRange } from "./range_operand.ts";

interface PlanDocument {
  schema: 1;
  tool: { name: string; version: string };
  change: ChangeReport;
  tests: ListedTest[];
  commands: { runner: string; folder: string; command: string }[];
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

export async function plan(invocation: Invocation): Promise<number> {
  const task = await resolveTask("check", withRange(invocation));
  await using session = await Session.open(task, { signal: invocation.signal });
  const change = await readChange(session);
  const { planned } = await makePlan(session, change);
  const document: PlanDocument = {
    schema: 1,
    tool: { name: "redgreen", version: VERSION },
    change: changeReport(change),
    tests: planned.flatMap(testsOf),
    commands: await Promise.all(planned.map((each) => commandOf(session, change, each))),
    warnings: [...session.warnings],
  };
  print(task.options.format === "json" ? renderJson(document) : render(document));
  return 0;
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
  session: Session,
  change: Change,
  { suite, files }: PlannedSuite,
): Promise<PlanDocument["commands"][number]> {
  const request = await requestFor(session, change, { suite, targets: targetsOf(files) });
  const command = commandLine(await suite.runner.describe(request));
  return { runner: suite.runner.name, folder: suite.project || ".", command };
}

function render({ change, tests, commands, warnings }: PlanDocument): string {
  const files = change.files.map(({ role, status, path }) => [role, status, path]);
  const rows = tests.map(({ role, file, line, name, why }) => [
    role,
    `${file}:${line}`,
    `${name ?? "all its tests"} (${why})`,
  ]);
  const runs = commands.map(({ runner, folder, command }) => [`${runner} in ${folder}:`, command]);
  return [
    printable(`Plan for ${change.description} (${commitsOf(change)})`),
    section("Files", files),
    section("Tests", rows),
    section("Commands", runs),
    ...warnings.map((warning) => `Note: ${printable(warning)}`),
  ].join("\n\n") + "\n";
}

function section(title: string, rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]?.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]!.length), 0)
  );
  const lines = cells.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths![column]!)).join("  ")}`.trimEnd()
  );
  return [bold(title), ...lines.length > 0 ? lines : [dim("  none")]].join("\n");
}
