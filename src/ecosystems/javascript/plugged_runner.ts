// What most runners have in common: one command with our plug-in, which may also stay alive.
import { pathWithin } from "../../base/paths.ts";
import type { Command, Exit } from "../../base/process.ts";
import type { Job, Request, Runner } from "../../engine/runner.ts";
import type { Results } from "../../model/results.ts";
import { declaredBy, scriptOf } from "./declared.ts";
import type { Signs } from "./detection.ts";
import { discover } from "./discovery.ts";
import { type Event, readEvents } from "./events.ts";
import { resultsOf } from "./results.ts";
import type { Option } from "./scripts/arguments.ts";
import type { Script } from "./scripts/script.ts";
import type { Layout } from "./warm/worker.ts";

export interface Adapter {
  name: string;
  signs: Signs;
  /** Without it, the runner has no warm path. */
  layout?: Layout;
  /** The option that adds the runner's usual report, for people to read. */
  defaultReporter?: string;
  /** The arguments that a person would give. `scripted` are the options of the project's script. */
  argumentsFor(request: Request, scripted: Option[]): string[];
  /** Installs the plug-ins, and gives the command that adds them and the files to `args`. */
  commandFor(job: Job, args: string[], script: Script | undefined): Promise<Command>;
  /** In place of `resultsOf`, where the plug-in cannot know all that happened. */
  read?(job: Job, events: Event[], exit: Exit): Promise<Results>;
}

export function pluggedRunner(adapter: Adapter): Runner {
  const { name, signs, layout, defaultReporter, read = resultsOf } = adapter;

  async function startOf(request: Request): Promise<{ args: string[]; script?: Script }> {
    const { prefix, options } = request;
    const script = await scriptOf(signs, request);
    const isOverridden = prefix || options.runnerArgs.some((word) => /^(-c|--config)\b/.test(word));
    return {
      script,
      args: adapter.argumentsFor(request, isOverridden ? [] : script?.options ?? []),
    };
  }

  async function run(job: Job, command: Command): Promise<Results> {
    const exit = await job.launcher.exec(command);
    return read(job, await readEvents(job), exit);
  }

  async function commandFor(job: Job, reporter?: string): Promise<Command> {
    const { args, script } = await startOf(job);
    return adapter.commandFor(job, reporter ? [...args, reporter] : args, script);
  }

  return {
    name,
    ...declaredBy(signs),

    // Tests of types are only compiled.
    suiteAround: (_source, testFiles) =>
      Promise.resolve(testFiles.filter((file) => !/\.test-d\.\w+$/.test(file))),

    async describe(request) {
      const { project, targets, prefix = [name] } = request;
      const files = targets.map(({ file }) => pathWithin(`/${project}`, `/${file}`)!);
      return [...prefix, ...(await startOf(request)).args, ...files];
    },

    async run(job) {
      if (job.mode !== "discover") return run(job, await commandFor(job, defaultReporter));
      return discover(job, signs, async (script, chosen) => {
        const args = [...adapter.argumentsFor(job, script?.options ?? []), ...chosen];
        return run(job, await adapter.commandFor(job, args, script));
      });
    },

    warmTakesAnyEdit: true,
    warm: layout && (async (job) => {
      const { openWarmPath } = await import("./warm/warm_path.ts");
      return openWarmPath(job, await commandFor(job), layout);
    }),
  };
}
