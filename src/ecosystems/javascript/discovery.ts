// Lists the tests that a project's `test` script would run.
import { globMatcher } from "../../base/globs.ts";
import type { Job } from "../../engine/runner.ts";
import type { Results } from "../../model/results.ts";
import { scriptOf } from "./declared.ts";
import type { Signs } from "./detection.ts";
import { pathFrom } from "./scripts/calls.ts";
import { pathIn } from "./scripts/fit.ts";
import { type Script, scriptsAt } from "./scripts/script.ts";

/** `chosen` are the script's operands and filters, which any other run leaves out. */
type List = (script: Script | undefined, chosen: string[]) => Promise<Results>;

/** Calls `list` for each command of the script that starts the runner. */
export async function discover(job: Job, signs: Signs, list: List): Promise<Results> {
  const scripts = job.prefix ? [] : await scriptsToList(job, signs);
  if (scripts.length === 0) return list(undefined, []);
  const all: Results[] = [];
  for (const script of scripts) {
    const filters = script.options.filter(({ name }) => signs.filters?.test(name));
    all.push(
      await list(script, [
        ...await operandsOf(job, script),
        ...filters.flatMap(({ words }) => words),
      ]),
    );
  }
  return {
    cases: all.flatMap(({ cases }) => cases),
    problems: all.flatMap(({ problems }) => problems),
    ended: all.find(({ ended }) => ended)?.ended,
  };
}

/** Tests with a configuration of their own, such as end-to-end ones, have their own script too. */
async function scriptsToList(job: Job, signs: Signs): Promise<Script[]> {
  const all = (await scriptsAt(signs, job.project, job.head))
    .filter(({ around }) => around.folder === job.project);
  const usual = all.filter(({ name }) => name === "test");
  const own = await scriptOf(signs, job);
  return [...usual, ...own && !usual.some(({ config }) => config === own.config) ? [own] : []];
}

/** With their globs expanded, as the shell would. */
async function operandsOf(
  { head }: Job,
  { operands, around: { folder } }: Script,
): Promise<string[]> {
  const expanded: string[] = [];
  for (const word of operands) {
    const matches = await globMatcher(word.includes("*") ? [`/${pathFrom(folder, word)}`] : []);
    const files = head.paths.filter(matches).map((path) => pathIn(folder, path));
    expanded.push(...files.length > 0 ? files : [word]);
  }
  return expanded;
}
