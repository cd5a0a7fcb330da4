// How vitest shows in a project, and which files it takes.
import { type Signs, withExtensions } from "../detection.ts";
import { valuesOf } from "../scripts/arguments.ts";
import { pathFrom } from "../scripts/calls.ts";
import { type Fit, fitOf, isAmong, pathIn } from "../scripts/fit.ts";
import type { Script } from "../scripts/script.ts";

export const SIGNS: Signs = {
  modules: ["vitest"],
  packages: ["vitest"],
  configs: withExtensions("vitest.config", "vitest.workspace"),
  sharedConfigs: withExtensions("vite.config"),
  otherConfigs: /^vitest\..*config.*\.[cm]?[jt]s$/,
  command: /(^|\/)vitest(\.mjs)?$/,
  runsTests: ([verb = ""]) => !/^(bench|typecheck|list|init)$/.test(verb),
  verbs: ["run", "watch", "dev"],
  valued:
    /^(-[crt]|--(config(Loader)?|root|dir|environment|mode|pool|project|workspace|exclude|reporter|outputFile.*|shard|bail|retry|execArgv|(max|min)-?(Workers|workers|Concurrency)|\w+(Timeout|-timeout)|testNamePattern|sequence\.(seed|hooks|setupFiles)|browser\.name|coverage\.(provider|reporter|include|exclude|reportsDirectory)))$/,
  filters: /^(-t|--(project|testNamePattern))$/,
  fit,
};

/** The options that choose tests, report on them, or would clash with ours. */
export const OVERRIDDEN: RegExp =
  /^(-[tuw]|--(no-)?(run|watch|ui|open|api.*|update|bail|coverage.*|reporter|outputFile.*|passWithNoTests|changed|shard|project|testNamePattern|typecheck.*|inspect.*|standalone))$/;

const USUAL_NAME = /\.(test|spec)\.[cm]?[jt]sx?$/;

async function fit(file: string, { options, operands, settings, around }: Script): Promise<Fit> {
  const [place = "."] = [
    ...valuesOf(options, /^(-r|--(root|dir))$/),
    ...settings.values.get("dir") ?? settings.values.get("root") ?? [],
  ];
  const root = pathFrom(around.folder, place);
  const included = await isAmong(settings.values.get("include"), root, file);
  const excluded = [...valuesOf(options, /^--exclude$/), ...settings.values.get("exclude") ?? []];
  const isOut = !await isAmong(["."], root, file) || await isAmong(excluded, root, file) ||
    (included === undefined && settings.isComplete && !USUAL_NAME.test(file));
  if (isOut) return "no";
  const isFiltered = operands.length === 0
    ? undefined
    : operands.some((word) => pathIn(around.folder, file).includes(pathFrom("", word))) ||
      await isAmong(operands, around.folder, file);
  return fitOf([included, isFiltered], {
    ...settings,
    isComplete: settings.isComplete || !!included,
  });
}
