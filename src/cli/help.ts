import { bold } from "@std/fmt/colors";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { OPTION_GROUPS, type OptionSpec } from "../model/option_table.ts";
import { COMMANDS } from "./commands.ts";

const EXAMPLES: [string, string][] = [
  ["redgreen", "This branch, with uncommitted work"],
  ["redgreen main..feature", "A branch against its merge base"],
  ["redgreen HEAD", "The last commit"],
  ["redgreen --hunks --mutate", "Also find what no test guards"],
  ["redgreen --test tests/test_bug.py", "One test file, changed or not"],
  ['redgreen --cmd "make test"', "Any other test runner"],
];

const EXIT_STATUSES: [string, string][] = [
  ["0", "The gate holds"],
  ["1", "It does not"],
  ["2", "The check could not be made"],
  ["3", "No test changed, or there is nothing to check"],
];

export function helpText(): string {
  const runners = ECOSYSTEMS.runnerNames;
  const commands = Object.values(COMMANDS).map((
    { usage, help },
  ): [string, string] => [usage, help]);
  const options = Object.entries(OPTION_GROUPS).map(([title, specs]) => {
    const rows = specs.map((spec): [string, string] => [usageOf(spec), spec.help]);
    if (title === "Running") rows.push(["    -- ARGS", "Passed on to the runner"]);
    if (title === "Output") {
      rows.push(["-h, --help", "This text"], ["-V, --version", "The version"]);
    }
    return section(title, rows);
  });
  return [
    "redgreen proves whether a change's tests catch its bug.",
    section("Usage", commands),
    section("Examples", EXAMPLES),
    ...options,
    `${bold("Runners:")}\n${runners.join(", ").replace(/(.{1,90})(?: |$)/g, "  $1\n").trimEnd()}`,
    section("Exit status", EXIT_STATUSES),
    "Every switch has a --no- form. redgreen.json at the repository root may set any long option.\n",
  ].join("\n\n");
}

function usageOf({ flag, short, value, onByDefault }: OptionSpec): string {
  const name = onByDefault ? `no-${flag}` : flag;
  return `${short ? `-${short}, ` : "    "}--${name}${value ? ` ${value}` : ""}`;
}

function section(title: string, rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [bold(`${title}:`), ...rows.map(([term, help]) => `  ${term.padEnd(width)}  ${help}`)]
    .join("\n");
}
