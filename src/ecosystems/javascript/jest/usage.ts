// How jest shows in a project, and which files it takes.
import { globMatcher } from "../../../base/globs.ts";
import { folderOf } from "../../../base/paths.ts";
import { type Signs, withExtensions } from "../detection.ts";
import { valuesOf } from "../scripts/arguments.ts";
import { pathFrom } from "../scripts/calls.ts";
import { type Fit, fitOf, isAmong, isFoundBy } from "../scripts/fit.ts";
import type { Script } from "../scripts/script.ts";

export const SIGNS: Signs = {
  modules: ["@jest/globals"],
  packages: ["jest", "react-scripts"],
  configs: withExtensions("jest.config"),
  otherConfigs: /^jest[.-].*(config.*\.[cm]?[jt]s|\.json)$/,
  key: "jest",
  command: /(^|\/)jest(\.js)?$|^react-scripts$/,
  runsTests: (args) => !args.some((word) => /^(build|start|--clearCache|--showConfig)$/.test(word)),
  verbs: ["test"],
  valued:
    /^(-[ctw]|--(config|env|rootDir|preset|globals|global(Setup|Teardown)|moduleNameMapper|resolver|runner|transform|seed|shard|filter|changedSince|outputFile|cacheDirectory|max(Workers|Concurrency|-workers)|workerIdleMemoryLimit|coverage(Directory|Provider|Threshold)|collectCoverageFrom|test(Environment(Options)?|Timeout|Runner|Sequencer|NamePattern|ResultsProcessor)))$/,
  listed:
    /^--(roots|projects|(select|ignore)Projects|reporters|setupFiles(AfterEnv)?|snapshotSerializers|module(Directories|FileExtensions|Paths)|coverageReporters|test(Match|Regex|PathPatterns?)|\w+IgnorePatterns)$/,
  filters: /^(-t|--(filter|(select|ignore)Projects|test(Name|Path)Patterns?))$/,
  fit,
};

/** The options that choose tests, report on them, or would clash with ours. */
export const OVERRIDDEN: RegExp =
  /^(-[bfiotuw]|--(no-)?(ci|bail|watch\w*|(collectC|c)overage\w*|reporters|json|outputFile|testResultsProcessor|max-?[wW]orkers|runInBand|forceExit|passWithNoTests|cache\w*|updateSnapshot|only\w+|changed\w+|lastCommit|findRelatedTests|runTestsByPath|shard|filter|notify|(select|ignore)Projects|test(Name|Path)Patterns?))$/;

const USUAL_NAME = /(^|\/)__tests__\/|(^|[/.])(test|spec)\.[cm]?[jt]sx?$/;

async function fit(file: string, script: Script): Promise<Fit> {
  const { options, operands, settings, config = "", around: { folder } } = script;
  const given = (name: string): string[] => valuesOf(options, new RegExp(`^--${name}$`));
  const [ownRoot] = given("rootDir");
  const root = ownRoot === undefined
    ? pathFrom(folderOf(config), settings.values.get("rootDir")?.[0] ?? ".")
    : pathFrom(folder, ownRoot);
  const setting = (name: string): string[] =>
    given(name).length > 0 ? given(name) : settings.values.get(name) ?? [];
  const rooted = (name: string): string[] =>
    setting(name).map((pattern) => pattern.replace(/<rootDir>\/?/, root ? `/${root}/` : "/"));
  const globs = rooted("testMatch").filter((glob) => !glob.startsWith("!"));
  const byName = globs.length > 0
    ? (await globMatcher(globs))(file)
    : isFoundBy(setting("testRegex"), file);
  const roots = setting("roots").map((path) => path.replace("<rootDir>", "."));
  const isOut = !await isAmong(roots.length > 0 ? roots : ["."], root, file) ||
    isFoundBy(rooted("testPathIgnorePatterns"), file) ||
    (byName === undefined && settings.isComplete && !USUAL_NAME.test(file));
  const byPath = isFoundBy([...operands, ...given("testPathPatterns?")], file);
  if (isOut) return "no";
  return fitOf([byName, byPath], { ...settings, isComplete: settings.isComplete || !!byName });
}
