// Which tests a mutant meets: the changed ones, the rest of its package's, then its dependents'.
import type { Change } from "../change/change.ts";
import { type Plan, targetsOf } from "../change/plan.ts";
import { type PlannedFile, type Reason, reasonsIn } from "../change/planned_tests.ts";
import { SuiteFinder } from "../change/suite_finder.ts";
import type { Order } from "../engine/bench.ts";
import { ownersAmong } from "../engine/cases.ts";
import type { Suite } from "../engine/runner.ts";
import type { Options } from "../model/options.ts";
import type { Results } from "../model/results.ts";

/** Some tests, and the source files whose mutants are to meet them. */
export interface Stage {
  kind: "the changed tests" | "the suite" | "the dependent packages";
  order: Order;
  sources: Set<string>;
  /** The part of some results that is about tests which the change touched, if it touched any. */
  touchedIn?(results: Results): Results;
}

export function changedStages(
  { languages }: Change,
  plan: Plan,
  options: Options,
  sources: string[],
): Stage[] {
  return plan.planned.map(({ suite, files }) => {
    const own = new Set(files.map(({ path }) => languages.of(path)));
    // Only a command or a build of the user's joins one language's tests to another's code.
    const mayCross = options.cmd !== undefined || options.setup !== undefined;
    const tested = sources.filter((path) => mayCross || own.has(languages.ofCodeIn(path)));
    return {
      kind: "the changed tests",
      order: { suite, targets: targetsOf(files) },
      sources: new Set(tested),
      touchedIn: (results) => suite.runner.indivisible ? results : touchedAmong(files, results),
    };
  });
}

function touchedAmong(files: PlannedFile[], { cases, problems, ended }: Results): Results {
  const isTouched = (reason: Reason | undefined): boolean =>
    reason !== undefined && reason.role !== "context" && reason.role !== "affected";
  const touched = files.filter((file) => reasonsIn(file).some(isTouched));
  const owners = ownersAmong(touched);
  return {
    cases: cases.filter((result) => {
      const [file, owner] = [touched.find(({ path }) => path === result.file), owners(result)];
      return isTouched(owner ? file?.tests.get(owner) : file?.rest);
    }),
    problems: problems.filter(({ blocks }) => touched.some(({ path }) => blocks.includes(path))),
    ended: touched.length > 0 ? ended : undefined,
  };
}

export async function unchangedStages(
  kind: Exclude<Stage["kind"], "the changed tests">,
  change: Change,
  plan: Plan,
  options: Options,
  sources: string[],
): Promise<Stage[]> {
  const { forced } = plan.suites;
  if (forced) {
    // Without `{files}`, the command has run all that it ever will.
    const hasRunAll = plan.planned.length > 0 && !options.cmd!.includes("{files}");
    if (hasRunAll || kind !== "the suite") return [];
    const files = change.head.paths.filter((path) =>
      change.roles.mayRun(path) && change.kinds.isNamedAsTests(path)
    );
    return [{ kind, order: orderFor(forced, files), sources: new Set(sources) }];
  }
  const done = plan.planned.flatMap(({ files }) =>
    files.flatMap(({ path, rest }) => rest ? path : [])
  );
  const stages = new Map<string, Stage>();
  const finder = new SuiteFinder(change, plan.suites);
  for (const source of sources) {
    const own = await narrowed(change, source, await finder.around(source), new Set(done));
    const met = new Set([...done, ...own.flatMap(([, files]) => files)]);
    const suites = kind === "the suite"
      ? own
      : await narrowed(change, source, await finder.ofDependents(source), met);
    for (const [suite, files] of suites) {
      const key = [suite.runner.name, ...files].join("\0");
      const stage = stages.get(key) ??
        { kind, order: orderFor(suite, files), sources: new Set<string>() };
      stages.set(key, stage).get(key)!.sources.add(source);
    }
  }
  return [...stages.values()];
}

/** The files that each runner would run for a source file, and that it has not met yet. */
async function narrowed(
  { head }: Change,
  source: string,
  suites: Map<Suite, string[]>,
  met: Set<string>,
): Promise<[Suite, string[]][]> {
  const left: [Suite, string[]][] = [];
  for (const [suite, all] of suites) {
    const around = await suite.runner.suiteAround?.(source, all, head) ?? all;
    const files = around.filter((path) => !met.has(path));
    if (files.length > 0) left.push([suite, files]);
  }
  return left;
}

function orderFor(suite: Suite, files: string[]): Order {
  return { suite, targets: files.map((file) => ({ file })) };
}
