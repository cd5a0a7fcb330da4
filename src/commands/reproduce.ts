// The command line that gives a report again, on any machine that has the commits.
import { commandLine } from "../base/shell.ts";
import type { Change } from "../change/change.ts";
import { keyOf, OPTION_GROUPS } from "../model/option_table.ts";
import { type Options, resolveOptions } from "../model/options.ts";
import type { Task } from "./task.ts";

/** `isForHere` keeps the options that only hold on this machine. */
export function reproducingCommand(
  { question, options, config }: Pick<Task, "question" | "options" | "config">,
  change: Change,
  { isForHere = false } = {},
): string {
  const test = change.selectors.map(({ file, name }) => name ? `${file}::${name}` : file);
  const given: Options = { ...options, test };
  const { requireAssertion, minScore, cmd, junit } = given;
  const implied = resolveOptions(question, { test, requireAssertion, minScore, cmd, junit });
  const defaults = {
    ...implied,
    test: [],
    requireAssertion: false,
    minScore: NaN,
    cmd: "",
    junit: "",
  };
  const { "The change": _naming, Output: _output, ...deciding } = OPTION_GROUPS;
  const flags = Object.values(deciding).flat().flatMap((spec) => {
    const value = given[keyOf(spec)];
    // The command must work both with the checkout's redgreen.json and without it.
    const goesUnsaid = value === defaults[keyOf(spec)] && value === (config[keyOf(spec)] ?? value);
    if ((spec.local && !isForHere) || value === undefined || goesUnsaid) return [];
    if (typeof value === "boolean") return [`--${value ? "" : "no-"}${spec.flag}`];
    return [value].flat().map(String).flatMap((each) =>
      each.startsWith("-") ? [`--${spec.flag}=${each}`] : [`--${spec.flag}`, each]
    );
  });
  const runnerArgs = options.runnerArgs.length > 0 ? ["--", ...options.runnerArgs] : [];
  return commandLine(["redgreen", question, ...naming(change, options), ...flags, ...runnerArgs]);
}

function naming({ range }: Change, { exactBase }: Options): string[] {
  const [base, commit] = [range.base, range.commit].map((id) => id?.slice(0, 12));
  const exact = exactBase ? ["--exact-base"] : [];
  if (range.head === "commit") return base ? [`${base}..${commit}`, ...exact] : [commit!];
  const staged = range.head === "index" ? ["--staged"] : [];
  return [...base ? ["--base", base] : [], ...staged, ...exact];
}
