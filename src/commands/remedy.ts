// The command to try when the tests do not run in a workspace.
import { type RedgreenError, StartFailure } from "../base/errors.ts";
import { commandLine, inDirectory } from "../base/shell.ts";
import { someOf } from "../base/words.ts";
import type { Change } from "../change/change.ts";
import { type Plan, targetsOf } from "../change/plan.ts";
import { requestFor } from "../engine/bench.ts";
import { absentFiles } from "../workspace/ignored_settings.ts";
import { reproducingCommand } from "./reproduce.ts";
import type { Task } from "./task.ts";

/** What to do about `cause`, where no test can run. `otherwise` is for a cause that shows no more. */
export async function remedyFor(
  task: Task,
  change: Change,
  plan: Plan,
  cause: string,
  otherwise: string,
): Promise<string> {
  const { options, repository, ecosystems } = task;
  const [first] = plan.planned;
  const copy = await copyAdvice(task, change, plan, cause);
  if (!first) return copy ?? otherwise;
  const { suite } = first;
  const order = { suite, targets: targetsOf(first.files) };
  const request = await requestFor(options, repository.root, change.head, order);
  for (const dependencies of await ecosystems.dependenciesOf(suite.runner, change.head)) {
    const install = await dependencies.installCommand?.(cause, request);
    if (install) return `If that is a dependency, run \`${install}\`. ${copy ?? otherwise}`;
  }
  const own = inDirectory(suite.project, commandLine(await suite.runner.describe(request)));
  return copy ?? `${otherwise} To see whether the tests run in your checkout, try: ${own}`;
}

/** Undefined where the checkout has no ignored file that the tests could be missing. */
export async function copyAdvice(
  task: Task,
  change: Change,
  plan: Plan,
  failure: string,
): Promise<string | undefined> {
  const projects = plan.planned.map(({ suite }) => suite.project);
  const { named, settings } = await absentFiles({ ...task, change }, projects, failure);
  const wanted = (named.length > 0 ? named : settings).map((path) => path.replace(/\/$/, ""));
  if (wanted.length === 0) return undefined;
  const options = { ...task.options, copy: [...task.options.copy, ...wanted] };
  const command = reproducingCommand({ ...task, options }, change, { isForHere: true });
  return `The tests did not get ${someOf(wanted)}, which git ignores. Try: ${command}`;
}

/** Gives a failure to start the best remedy that the checkout shows. */
export async function withRemedy(
  task: Task,
  change: Change,
  plan: Plan,
  { summary, remedy, said }: StartFailure,
): Promise<RedgreenError> {
  const better = await remedyFor(task, change, plan, `${summary}\n${said}`, remedy);
  return new StartFailure(summary, better, said);
}
