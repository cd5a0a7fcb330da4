// pytest, unittest and Django. They differ only in how they start: the plug-ins do the rest.
import { basename, dirname, join } from "@std/path";
import { relative } from "@std/path/posix";
import { ifMissing } from "../../base/errors.ts";
import { fileNameOf, inFolder, pathWithin } from "../../base/paths.ts";
import type {
  Inference,
  Job,
  QueryLauncher,
  Request,
  Runner,
  Target,
  WarmJob,
  WarmPath,
} from "../../engine/runner.ts";
import { chooseInterpreter } from "./chosen_interpreter.ts";
import { detectDjango, detectPytest, detectUnittest, MANAGE } from "./detection.ts";
import { findInterpreter } from "./interpreter.ts";
import { type Framework, runWith, starter } from "./launch.ts";
import { configFor } from "./pytest_config.ts";
import { pytestSuite } from "./pytest_suite.ts";

const PYTEST: Framework = {
  name: "pytest",
  oldest: 7,
  start: () => ["-m", "pytest"],
  // With node ids in place of files, one file that cannot be imported would stop all the others.
  argumentsFor: async (job) => [
    ...["-p", "redgreen_pytest", "-q", "--tb=short"],
    ...await settingsOfHead(job),
    ...job.mode === "discover" ? [] : job.targets.map(({ file }) => join(job.workspace.root, file)),
    ...job.options.runnerArgs,
  ],
  remedy: (install) =>
    `Install it (${install}), choose another interpreter with --python, or use --runner unittest.`,
};

/**
 * Reverting a manifest also reverts pytest's settings in it, and a test could then fail for want
 * of a warning filter. So pytest reads a copy of the head's, put where its relative paths hold.
 */
async function settingsOfHead(
  { targets, head, prefix, workspace: { root, isHead } }: Job,
): Promise<string[]> {
  const config = isHead || prefix?.includes("-c")
    ? undefined
    : await configFor(targets[0]!.file, head);
  if (!config) return [];
  const path = join(root, config.path);
  if (await Deno.readTextFile(path).catch(() => "") === config.text) return [];
  const copy = join(dirname(path), `.redgreen-${basename(path)}`);
  await Deno.remove(copy).catch(ifMissing);
  await Deno.writeTextFile(copy, config.text, { createNew: true });
  return ["-c", copy];
}

const UNITTEST: Framework = {
  name: "unittest",
  start: (request) => isDjango(request) ? DJANGO.start(request) : ["-m", "unittest"],
  argumentsFor: ({ options, mode }) => [
    "redgreen_unittest",
    ...mode === "fail-fast" ? ["--failfast"] : [],
    ...options.runnerArgs,
  ],
  remedy: () => "Choose a complete installation with --python.",
};

const DJANGO: Framework = {
  ...UNITTEST,
  name: "django",
  start: () => [MANAGE, "test", "--noinput"],
  remedy: (install) => `Install it (${install}), or choose another interpreter with --python.`,
};

function isDjango({ head, project }: Request): boolean {
  return head.has(inFolder(project, MANAGE));
}

export const pytest: Runner = {
  name: "pytest",
  discovers: true,
  detect: detectPytest,
  inferences,
  suiteAround: pytestSuite,
  run: (job) => runWith(PYTEST, job),
  warm: (job) => openWarmPath(PYTEST, job),
  describe: (request) =>
    describe(PYTEST, request, (file, test) => test ? `${file}::${test}` : file),
};

export const unittest: Runner = {
  name: "unittest",
  discovers: true,
  detect: detectUnittest,
  inferences,
  run: (job) => runWith(UNITTEST, job.mode === "discover" ? withDiscoveredFiles(job) : job),
  // Django makes its databases once the tests are loaded, and drops them on its way out.
  warm: (job) => isDjango(job) ? Promise.resolve(undefined) : openWarmPath(UNITTEST, job),
  describe: (request) => describe(UNITTEST, request, dottedName),
};

export const django: Runner = {
  name: "django",
  detect: detectDjango,
  discovers: true,
  inferences,
  run: (job) => runWith(DJANGO, job.mode === "discover" ? withDiscoveredFiles(job) : job),
  describe: (request) => describe(DJANGO, request, dottedName),
};

async function openWarmPath(framework: Framework, job: WarmJob): Promise<WarmPath | undefined> {
  return (await import("./warm.ts")).openWarmPath(framework, job);
}

function dottedName(file: string, test?: string): string {
  return [file.replace(/\.py$/, ""), test ?? []].flat().join(".").replace(/\/|::/g, ".");
}

async function inferences(request: Request, launcher: QueryLauncher): Promise<Inference[]> {
  const found = request.options.python ? undefined : await chooseInterpreter(request, launcher);
  return found ? [{ what: "interpreter", value: found.path, from: found.from }] : [];
}

/** unittest has no settings, only a pattern for the names of files. */
function withDiscoveredFiles(job: Job): Job {
  return {
    ...job,
    targets: job.targets.filter(({ file }) => /^test\w*\.py$/.test(fileNameOf(file))),
  };
}

function describe(
  framework: Framework,
  request: Request,
  spell: (file: string, test?: string) => string,
): Promise<string[]> {
  const { checkout, project, targets, options } = request;
  const python = (): string => {
    const found = findInterpreter(request, Deno.env.toObject());
    return options.python ?? (found?.venv && pathWithin(join(checkout, project), found.path)) ??
      "python";
  };
  const names = ({ file, tests }: Target): string[] =>
    (tests?.map(({ name }) => name.replace(/::\*$/, "")) ?? [undefined])
      .map((test) => spell(relative(`/${project}`, `/${file}`), test));
  return Promise.resolve([
    ...starter(framework, request, python),
    ...targets.flatMap(names),
    ...options.runnerArgs,
  ]);
}
