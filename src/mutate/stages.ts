// Which tests a mutant meets: first the changed ones, then the rest of its package's suite.
import type { Change } from "../change/change.ts";
import { type Plan, targetsOf } from "../change/plan.ts";
import { SuiteFinder } from "../change/suite_finder.ts";
import type { Order } from "../engine/bench.ts";
import type { Suite } from "../engine/runner.ts";
import type { Options } from "../model/options.ts";

/** Some tests, and the source files whose mutants are to meet them. */
export interface Stage {
  order: Order;
  sources: Set<string>;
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
    const tested = sources.filter((path) => mayCross || own.has(languages.of(path)));
    return { order: { suite, targets: targetsOf(files) }, sources: new Set(tested) };
  });
}

export async function suiteStages(
  change: Change,
  plan: Plan,
  options: Options,
  sources: string[],
): Promise<Stage[]> {
  const { forced } = plan.suites;
  if (forced) {
    // Without `{files}`, the command has run all that it ever will.
    if (plan.planned.length > 0 && !options.cmd!.includes("{files}")) return [];
    const files = change.head.paths.filter((path) =>
      change.roles.mayRun(path) && change.kinds.isNamedAsTests(path)
    );
    return [{ order: orderFor(forced, files), sources: new Set(sources) }];
  }
  const done = new Set(
    plan.planned.flatMap(({ files }) => files.flatMap(({ path, rest }) => rest ? path : [])),
  );
  const stages = new Map<string, Stage>();
  const finder = new SuiteFinder(change, plan.suites);
  for (const source of sources) {
    for (const [suite, testFiles] of await finder.around(source)) {
      const around = await suite.runner.suiteAround?.(source, testFiles, change.head) ?? testFiles;
      const files = around.filter((path) => !done.has(path));
      if (files.length === 0) continue;
      const key = [suite.runner.name, ...files].join("\0");
      const stage = stages.get(key) ??
        { order: orderFor(suite, files), sources: new Set<string>() };
      stages.set(key, stage).get(key)!.sources.add(source);
    }
  }
  return [...stages.values()];
}

function orderFor(suite: Suite, files: string[]): Order {
  return { suite, targets: files.map((file) => ({ file })) };
}
