// Starts pytest or unittest with our plug-in, and turns what it logged into results.
import { basename, join } from "@std/path";
import { RedgreenError, StartFailure } from "../../base/errors.ts";
import { isFile } from "../../base/folders.ts";
import type { Command, Exit } from "../../base/process.ts";
import { commandLine } from "../../base/shell.ts";
import { lastLines } from "../../base/words.ts";
import { isFinished } from "../../engine/cases.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import { type Job, onlyLists, type Request, type Target } from "../../engine/runner.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import { parseDefinitions } from "../../syntax/sources.ts";
import { chooseInterpreter } from "./chosen_interpreter.ts";
import { managedInstallOf } from "./install_command.ts";
import { nearestVenv, pythonIn } from "./interpreter.ts";
import { Log } from "./log.ts";
import { python } from "./syntax/python.ts";

export interface Framework {
  name: string;
  /** The first major version that the plug-in works with. */
  oldest?: number;
  /** What follows the interpreter to start it. */
  start(request: Request): string[];
  /** What follows that, to run the job's targets through our plug-in. */
  argumentsFor(job: Job): Promise<string[]> | string[];
  /** What to do if it is not installed, given the command that would install it. */
  remedy(install: string): string;
}

/** The words that start a framework. `--exec` may name just an interpreter. */
export function starter(framework: Framework, request: Request, python: () => string): string[] {
  const { prefix = [python()] } = request;
  const isInterpreter = !request.prefix ||
    /^(python|pypy)[\d.]*(\.exe)?$/.test(basename(prefix.at(-1)!));
  return isInterpreter ? [...prefix, ...framework.start(request)] : prefix;
}

function pythonFor({ project, options, workspace: { root }, launcher: { env } }: Job): string {
  const madeBySetup = options.setup && !options.python && nearestVenv(root, project);
  const environment = madeBySetup ? join(root, madeBySetup) : env.VIRTUAL_ENV;
  if (environment) return pythonIn(environment);
  throw new RedgreenError(
    "Cannot find Python: the checkout has no .venv or venv, and none is on PATH. " +
      "Install it, or name an interpreter with --python.",
  );
}

export interface Launch {
  command: Command;
  log: string;
}

/** Writes the request that the plug-in reads. `extra` is added to it. */
export async function launchOf(
  framework: Framework,
  job: Job,
  extra: object = {},
): Promise<Launch> {
  const folder = await Deno.makeTempDir({ dir: job.workspace.scratch, prefix: "python-" });
  const [request, log] = [join(folder, "request.json"), join(folder, "results.jsonl")];
  const [listOnly, failFast] = [onlyLists(job.mode), job.mode === "fail-fast"];
  const targets = job.targets.map((target) => ({
    file: target.file,
    path: join(job.workspace.root, target.file),
    ...selectionOf(target),
  }));
  const discovers = job.mode === "discover";
  await Deno.writeTextFile(
    request,
    JSON.stringify({ log, targets, listOnly, discovers, failFast, ...extra }),
  );
  const argv = [
    ...starter(framework, job, () => pythonFor(job)),
    ...await framework.argumentsFor(job),
  ];
  const cwd = join(job.workspace.root, job.project);
  return { log, command: { argv, cwd, env: { REDGREEN_REQUEST: request } } };
}

function selectionOf({ tests, cases }: Target): object {
  if (cases) return { handles: [...new Set(cases.map(({ handle, name }) => handle ?? name))] };
  return tests === undefined ? {} : {
    tests: tests.map(({ name }) => name),
    patterns: tests.flatMap(({ pattern }) => pattern ?? []),
  };
}

export async function runWith(framework: Framework, whole: Job): Promise<Results> {
  const targets = whole.targets.filter(({ file }) => isFile(join(whole.workspace.root, file)));
  if (targets.length === 0) return { cases: [], problems: [] };
  const job = { ...whole, targets };
  const { command, log: path } = await launchOf(framework, job);
  const exit = await job.launcher.exec(command);
  const log = await new Log(job.workspace).readFile(path);
  const { problems, tools } = log;
  if (log.isCollected || exit.timedOut || exit.signal) {
    const results = resultsOf(log, exit, job.mode);
    return { ...results, cases: [...results.cases, ...await skippedWithTheirFile(log, job)] };
  }
  if (problems.length === 0) return notStarted(framework, job, log, exit);
  if (job.mode === "discover") return resultsOf(log, exit, job.mode);

  // One conftest.py that cannot be imported stops pytest, also for the tests that do not use it.
  const others = targets.filter(({ file }) =>
    !problems.some(({ blocks }) => blocks.includes(file))
  );
  const rest = await runWith(framework, { ...job, targets: others });
  return { tools, ...rest, problems: [...problems, ...rest.problems] };
}

/** The runner never saw these tests, so only their source can name them. */
async function skippedWithTheirFile({ skippedFiles }: Log, { head }: Job): Promise<CaseResult[]> {
  const cases: CaseResult[] = [];
  for (const [file, message] of skippedFiles) {
    const definitions = await parseDefinitions(python, await head.text(file) ?? "", file, head);
    const failure = { kind: "exception", message } as const;
    for (const { name, line } of definitions ?? []) {
      cases.push({ file, name, test: name, line, status: "skipped", failure });
    }
  }
  return cases;
}

export function resultsOf(log: Log, exit: Exit, mode: Job["mode"]): Results {
  const { cases, problems, tools } = log;
  const stoppedEarly = mode === "fail-fast" &&
    (problems.length > 0 || cases.some(({ status }) => status === "failed"));
  const isComplete = log.isCollected &&
    (stoppedEarly ||
      cases.every((result) =>
        isFinished(result) || (onlyLists(mode) && result.status === "listed")
      ));
  return { cases, problems, tools, ended: isComplete ? undefined : abnormalEnd(exit) };
}

const USAGE_ERRORS = [2, 4];

/** The framework ended before it had found its tests, and blamed no file. */
async function notStarted(framework: Framework, job: Job, log: Log, exit: Exit): Promise<Results> {
  const output = exit.stderr.trim() || exit.stdout;
  // After a usage error, pytest goes on to say where it looked for its settings.
  const lines = lastLines(output, 6).split("\n");
  const said = (lines.findLast((line) => /error: /i.test(line)) ?? lines.at(-1)!)
    .replace(/^\S+: error: /, "").trim();
  const isRefusal = !log.tools || USAGE_ERRORS.includes(exit.code) || output.includes("Traceback");
  if (!isRefusal) return resultsOf(log, exit, job.mode);
  if (!job.workspace.isHead) {
    const blocks = job.targets.map(({ file }) => file);
    return { cases: [], problems: [{ message: said, blocks }], tools: log.tools };
  }
  const python = (await chooseInterpreter(job, job.launcher))?.path ?? "python";
  const version = log.tools?.[framework.name];
  if (version && parseInt(version) < (framework.oldest ?? 0)) {
    throw new RedgreenError(
      `Cannot run ${framework.name} ${version}: redgreen needs ${framework.name} ${framework.oldest} ` +
        "or later. Upgrade it, or run this one with --cmd and --junit.",
    );
  }
  if (!job.prefix && new RegExp(`No module named '?${framework.name}'?$`, "m").test(output)) {
    const install = await managedInstallOf(job) ??
      commandLine([python, "-m", "pip", "install", framework.name]);
    throw new RedgreenError(
      `Cannot run ${framework.name}: it is not installed for ${python}. ${
        framework.remedy(install)
      }`,
    );
  }
  const what = job.prefix ? `\`${commandLine(job.prefix)}\`` : framework.name;
  if (said.startsWith("unrecognized arguments")) {
    // It lists the files that come after an unknown option too.
    throw new RedgreenError(
      `Cannot run ${what}: ${said.split(` ${job.workspace.root}`)[0]}. ` +
        `Install the plug-ins that have these options for ${python}, or take the options out.`,
    );
  }
  const remedy = job.prefix
    ? `--exec must start ${framework.name} and pass its arguments on; --runner chooses another runner.`
    : `Check that it starts with ${python}, or choose another interpreter with --python.`;
  const cause = said || `it exited with status ${exit.code} and ran no test`;
  throw new StartFailure(`Cannot run ${what}: ${cause}`, remedy);
}
