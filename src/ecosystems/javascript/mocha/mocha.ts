// mocha.
import { join } from "@std/path";
import { extname } from "@std/path/posix";
import { isUnder, pathWithin } from "../../../base/paths.ts";
import type { Job, Request, Runner } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import type { Results } from "../../../model/results.ts";
import { LARGEST_PARSED_FILE, parse } from "../../../syntax/tree.ts";
import { kinds } from "../conventions.ts";
import { declaredBy, scriptOf } from "../declared.ts";
import { isScript, type Signs } from "../detection.ts";
import { discover } from "../discovery.ts";
import { installPlugins, pluginFolder, readEvents } from "../events.ts";
import { launch } from "../launch.ts";
import { resultsOf } from "../results.ts";
import { valuesOf } from "../scripts/arguments.ts";
import { fitOf, isAmong } from "../scripts/fit.ts";
import type { Script } from "../scripts/script.ts";
import { Vocabulary } from "../syntax/calls.ts";
import { GRAMMARS } from "../syntax/grammars.ts";
import hooks from "./hooks.cjs" with { type: "text" };

const SIGNS: Signs = {
  modules: ["mocha"],
  packages: ["mocha"],
  configs: ["js", "cjs", "mjs", "json", "jsonc", "yaml", "yml"].map((end) => `.mocharc.${end}`),
  key: "mocha",
  command: /(^|\/)_?mocha(\.js)?$/,
  valued:
    /^(-[fgjnOrRstu]|--(config|package|opts|require|import|loader|file|ignore|exclude|extension|compilers|reporter(-options?)?|timeouts?|slow|retries|ui|f?grep|jobs|globals?|node-option|watch-\w+))$/,
  async fit(file, { operands, options, settings, around: { folder } }) {
    const spec = [
      ...operands,
      ...valuesOf(options, /^--spec$/),
      ...settings.values.get("spec") ?? [],
    ];
    const ignored = await isAmong(valuesOf(options, /^--(ignore|exclude)$/), folder, file);
    return ignored ? "no" : fitOf([await isAmong(spec, folder, file)], settings);
  },
};

export const mocha: Runner = {
  name: "mocha",
  ...declaredBy(SIGNS),

  async describe(request) {
    return [
      ...request.prefix ?? ["mocha"],
      ...argumentsFor(request, await scriptOf(SIGNS, request)),
    ];
  },

  async run(job) {
    return job.mode === "discover"
      ? discover(job, SIGNS, (script) => start(job, script))
      : start(job, await scriptOf(SIGNS, job));
  },
};

async function start(job: Job, script: Script | undefined): Promise<Results> {
  const others = JSON.stringify(await otherTestFiles(job));
  await installPlugins(job, { "hooks.cjs": hooks, "other_test_files.json": others });
  const args = [
    ...argumentsFor(job.mode === "discover" ? { ...job, targets: [] } : job, script),
    "--require",
    join(pluginFolder(job), "hooks.cjs"),
    // The hooks must be in the tests' process.
    "--no-parallel",
    // Mocha takes --no-watch for an option of Node's, and starts a second process for it.
    "--watch=false",
    "--exit",
    // Otherwise mocha shortens the paths in a stack.
    "--full-trace",
    job.mode === "fail-fast" ? "--bail" : "--no-bail",
  ];
  const exit = await job.launcher.exec(await launch(job, "mocha", args, script));
  return resultsOf(job, await readEvents(job), exit);
}

const OVERRIDDEN = /^(-[bpw]|--(bail|parallel|watch|inspect(-brk)?))$/;

/** Given with `--file`, our files leave the script's own spec in force, and its set-up files. */
function argumentsFor({ project, targets, prefix, options }: Request, script?: Script): string[] {
  const files = targets.map(({ file }) => `./${pathWithin(`/${project}`, `/${file}`)}`);
  if (prefix || !script) return [...files, ...options.runnerArgs];
  return [
    ...script.args.filter((word) => !OVERRIDDEN.test(word)),
    ...files.flatMap((file) => ["--file", file]),
    ...options.runnerArgs,
  ];
}

/** The project's files with tests in them, which a run need not load unless they are its own. */
async function otherTestFiles(
  { head, project, targets, workspace: { root } }: Job,
): Promise<string[]> {
  const own = new Set(targets.map(({ file }) => file));
  const found: string[] = [];
  for (const path of head.paths) {
    if (own.has(path) || !isUnder(project, path) || !isScript(path) || !kinds.isTestPath(path)) {
      continue;
    }
    if (kinds.isNamedAsTests(path) || await holdsTests(head, path)) found.push(join(root, path));
  }
  return found;
}

const knownToHoldTests = new WeakMap<Files, Map<string, boolean>>();

async function holdsTests(files: Files, path: string): Promise<boolean> {
  const known = knownToHoldTests.get(files) ?? new Map<string, boolean>();
  knownToHoldTests.set(files, known);
  if (!known.has(path)) known.set(path, await registersTests(path, await files.text(path) ?? ""));
  return known.get(path)!;
}

async function registersTests(path: string, text: string): Promise<boolean> {
  if (text.length > LARGEST_PARSED_FILE) return false;
  const root = await parse(GRAMMARS[extname(path)]!, text);
  const found = new Vocabulary(root).registersTests(root);
  return found;
}
