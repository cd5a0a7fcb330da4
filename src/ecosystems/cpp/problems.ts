// Finds the places in the test code that keep a build from succeeding.
import { stripAnsiCode } from "@std/fmt/colors";
import { resolve } from "@std/path";
import { pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { lastLines } from "../../base/words.ts";
import { mentions } from "../../engine/junit/file_finder.ts";
import type { Job } from "../../engine/runner.ts";
import type { Position, Problem } from "../../model/results.ts";
import { kinds } from "./conventions.ts";

const DIAGNOSTIC = /^(\S.*?):(\d+):(?:\d+:)? +(.*)/;
const UNDEFINED = /(?:undefined reference to [`']|undefined symbol: )(?:\w+::)*~?(\w+).*/g;

export async function problemsIn(job: Job, exit: Exit): Promise<Problem[]> {
  const blocks = job.targets.map(({ file }) => file);
  const output = stripAnsiCode(`${exit.stdout}\n${exit.stderr}`);
  const problems = errorsIn(output, job.workspace.root).map(({ message, places }): Problem => {
    const at = places.find(({ file }) => blocks.includes(file)) ??
      places.find(({ file }) => kinds.isTestPath(file));
    return { message, blocks, at };
  });
  for (
    const [name, message] of new Map(output.matchAll(UNDEFINED).map(([all, name]) => [name!, all]))
  ) {
    problems.push(
      { message, blocks },
      ...(await mentionsOf(job, name)).map((at) => ({ message, blocks, at })),
    );
  }
  if (problems.length > 0) return problems;
  return [{ message: lastLines(exit.stderr || exit.stdout, 6).replace(/\s+/g, " "), blocks }];
}

/** An error in a template or a macro is shown in a header, with the lines that led there. */
function errorsIn(output: string, root: string): { message: string; places: Position[] }[] {
  const errors = [];
  let [coming, last]: [Position[], Position[]] = [[], []];
  for (const line of output.split("\n")) {
    const [, path, number, text = ""] = DIAGNOSTIC.exec(line) ?? [];
    if (!path) continue;
    const place = { file: pathWithin(root, resolve(root, path)) ?? path, line: Number(number) };
    if (text.startsWith("required from")) coming.push(place);
    else if (/^note: in (expansion|instantiation) of/.test(text)) last.push(place);
    else if (/^((fatal )?error|warning):/.test(text)) {
      [coming, last] = [[], [place, ...coming]];
      if (!text.startsWith("warning")) errors.push({ message: line, places: last });
    }
  }
  return errors;
}

/** A linker knows no lines. */
async function mentionsOf(
  { targets, workspace: { root } }: Job,
  name: string,
): Promise<Position[]> {
  const found: Position[] = [];
  for (const { file } of targets) {
    const lines = (await Deno.readTextFile(resolve(root, file))).split("\n");
    found.push(
      ...lines.flatMap((text, index) => mentions(text, name) ? { file, line: index + 1 } : []),
    );
  }
  return found;
}
