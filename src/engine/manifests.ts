// The files that describe a project to its tools.
import { fileNameOf, foldersAbove, inFolder } from "../base/paths.ts";
import type { Files } from "../git/tree.ts";

/** The nearest folder above a file that holds one of these manifests. */
export function nearestProject(
  file: string,
  files: Files,
  manifests: string[],
): string | undefined {
  return foldersAbove(file).find((folder) =>
    manifests.some((manifest) => files.has(inFolder(folder, manifest)))
  );
}

const LOCK_FILE =
  /^(.+\.lock|(package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|bun\.lockb|go(\.work)?\.sum|.+\.lockfile)$/;

const MANIFEST =
  /^(package\.json|pnpm-workspace\.yaml|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements.*\.txt|go\.(mod|work)|Cargo\.toml|pom\.xml|(build|settings)\.gradle(\.kts)?|Gemfile|composer\.json|.+\.(gemspec|csproj))$/;

/** Package managers rewrite these in passing. */
export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(fileNameOf(path));
}

/** It says what a project depends on and how it builds. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(fileNameOf(path)) || isLockFile(path);
}

const RUNNER_CONFIG =
  /^(\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|\.coveragerc|(jest|vitest)[.-](.+\.)?(config|setup|workspace|preset)\..+|(playwright|cypress|karma)\.conf(ig)?\..+|setupTests\..+|tsconfig\.(test|spec|jest|vitest)\.json|\.mocharc\..+|nextest\.toml|\.rspec|phpunit\.xml(\.dist)?|redgreen\.json)$/;

/** Reverting a runner's own settings would skip or lose the new tests. */
export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(fileNameOf(path));
}
