// redgreen as a library.
import type { Controls } from "./engine/context.ts";
import type { Question, Settings } from "./model/options.ts";
import type { Report } from "./model/report.ts";

/**
 * Do a change's tests fail without the fix and pass with it? Takes the command's options in
 * camel case, and throws a `RedgreenError` where the command exits with status 2.
 */
export function check(
  settings: Settings = {},
  controls: Controls = {},
): Promise<Report> {
  return ask("check", settings, controls);
}

/** Would the tests notice a small defect in the changed lines? Otherwise like {@link check}. */
export function mutate(
  settings: Settings = {},
  controls: Controls = {},
): Promise<Report> {
  return ask("mutate", settings, controls);
}

/** The command line imports this module too, and `plan` or `--help` should not wait for the engine. */
async function ask(
  question: Question,
  settings: Settings,
  controls: Controls,
): Promise<Report> {
  const [{ runTask }, { resolveTask }, { ECOSYSTEMS }] = await Promise.all([
    import("./commands/run.ts"),
    import("./commands/task.ts"),
    import("./ecosystems/all.ts"),
  ]);
  return runTask(await resolveTask(ECOSYSTEMS, question, settings), controls);
}
