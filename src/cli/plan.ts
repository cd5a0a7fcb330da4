// The command `plan`.
import { bold, dim } from "@std/fmt/colors";
import { print } from "../base/streams.ts";
import { printable } from "../base/words.ts";
import { type PlanDocument, planDocument } from "../commands/plan.ts";
import { resolveTask } from "../commands/task.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { renderJson } from "../formats/files.ts";
import { commitsOf } from "../formats/phrases.ts";
import { type Invocation, withRange } from "./invocation.ts";

export async function plan(invocation: Invocation): Promise<number> {
  const task = await resolveTask(ECOSYSTEMS, "check", withRange(invocation));
  const document = await planDocument(task, { signal: invocation.signal });
  print(task.options.format === "json" ? renderJson(document) : render(document));
  return 0;
}

function render({ change, tests, commands, warnings }: PlanDocument): string {
  const files = change.files.map((
    { role, status, path, why },
  ) => [role, status, `${path} (${why})`]);
  const rows = tests.map(({ role, file, line, name, why }) => [
    role,
    `${file}:${line}`,
    `${name ?? "all its tests"} (${why})`,
  ]);
  const runs = commands.map(({ runner, folder, command }) => [`${runner} in ${folder}:`, command]);
  const inferred = commands.flatMap(({ runner, folder, inferred }) =>
    inferred.map(({ what, value, from }) => [`${runner} in ${folder}:`, what, `${value} (${from})`])
  );
  return [
    printable(`Plan for ${change.description} (${commitsOf(change)})`),
    section("Files", files),
    section("Tests", rows),
    section("Commands", runs),
    ...inferred.length > 0 ? [section("Inferred", inferred)] : [],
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
