// Picks the steps of a script that may make something which the tests need.
import { stripAnsiCode } from "@std/fmt/colors";
import { join } from "@std/path";
import { fileNameOf } from "../../../base/paths.ts";
import { inShell } from "../../../base/shell.ts";
import type { Build } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import { pathFor, variablesFor } from "../launch.ts";
import { objectIn, readJson } from "../package_json.ts";
import { argumentsIn, valuesOf } from "./arguments.ts";
import { pathFrom } from "./calls.ts";
import type { Line, Step } from "./steps.ts";
import { startedIn } from "./surroundings.ts";

/** They would fail on code that is only mutated or cut, and so hide what the tests make of it. */
const CHECKERS =
  /^(eslint|oxlint|tslint|jshint|jscs|stylelint|markdownlint.*|standard|semistandard|xo|biome|prettier|dprint|flow|tsd|attw|publint|knip|cspell|svelte-check|lint|fmt|check|audit)$/;
const CHECKING_SCRIPT = /^(?!.*build).*(lint|format|prettier|check|types|audit)/;
const TESTERS =
  /^(jest|vitest|_?mocha|ava|jasmine|tape?|uvu|karma|wtr|web-test-runner|wdio|playwright|cypress|nyc|c8|test)$/;
const INERT = /^(echo|printf|true|false|exit|clear|sleep|:)$/;
/** What they would change lies outside the workspace. */
const INSTALLERS = /^(install|i|ci|rebuild|patch-package|docker(-compose)?|podman)$/;

/** `runner` is the step that starts the tests, where one follows. */
export async function buildsAmong(steps: Step[], files: Files, runner?: Step): Promise<Build[]> {
  const builds = new Map<Line, Build>();
  for (const step of steps) {
    const line = step.whole === runner?.whole ? step.own : step.whole;
    if (await mayBuild(step, line, files)) builds.set(line, buildOf(line, step));
  }
  return [...builds.values()];
}

async function mayBuild(step: Step, { writesFile }: Line, files: Files): Promise<boolean> {
  const [first = "true", second = "install"] = step.words;
  const program = fileNameOf(/^(npm|pnpm|yarn|bun|deno)$/.test(first) ? second : first);
  if (INERT.test(program)) return !!writesFile;
  if (CHECKING_SCRIPT.test(step.script) || step.words.includes("--test")) return false;
  if (/^(vue-)?tsc$/.test(program)) return await emits(step, files);
  return ![CHECKERS, TESTERS, INSTALLERS].some((programs) => programs.test(program));
}

async function emits({ words, around: { folder } }: Step, files: Files): Promise<boolean> {
  const project = /^(-p|--project)$/;
  const [given = "."] = valuesOf(argumentsIn(words, project).options, project);
  const path = pathFrom(folder, given.endsWith(".json") ? given : `${given}/tsconfig.json`);
  const flag = words.indexOf("--noEmit");
  if (flag !== -1) return words[flag + 1] === "false";
  return objectIn((await readJson(files, path)).compilerOptions).noEmit !== true;
}

const TYPE_ERROR = /^(.+?)(?::(\d+):(\d+) - |\((\d+),(\d+)\): )(error TS\d+.*)/gm;

function buildOf({ text, around }: Line, { script, file }: Step): Build {
  return {
    line: text,
    from: `the script "${script}" in ${file}`,
    isOnDemand: false,
    command(job) {
      const { argv, folder } = startedIn(around, inShell(text));
      const env = {
        ...pathFor(job, around.folder),
        // Otherwise pnpm may take the lent packages for outdated, and install over them.
        pnpm_config_verify_deps_before_run: "false",
        ...variablesFor(job, around),
      };
      return { argv, cwd: join(job.workspace.root, folder), env };
    },
    errorsIn: (output) =>
      [...stripAnsiCode(output).matchAll(TYPE_ERROR)].map(([, path, ...parts]) => {
        const [line, column, message] = parts.filter(Boolean);
        const at = { file: pathFrom(around.folder, path!), line: +line!, column: +column! };
        return { message: message!, at };
      }),
  };
}
