// The names that mean something to Python's test runners.
import { folderOf, inFolder, stemOf } from "../../base/paths.ts";
import type { CodeKind, Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";
import { iniSettings, tomlSettings } from "../../syntax/settings.ts";

/** Fixtures and hooks in a file of this name serve every test below its folder. */
export const SHARED_FIXTURES = "conftest.py";

/** Functions, methods and variables that a runner uses without being asked to. */
const HOOK =
  /^(pytest_.+|pytestmark|collect_ignore(_glob)?|load_tests|__test__|(async)?(setUp|tearDown)(Class|Module|TestData)?|(setup|teardown)(_(module|class|method|function))?)$/i;

export function isHookName(name: string): boolean {
  return HOOK.test(name);
}

const SOURCE: CodeKind = { extensions: ["py"], isCopyOf: (source) => source === SOURCE };

const EXTENSION_MODULE: CodeKind = {
  extensions: ["so", "pyd", "dylib", "dll"],
  isBinary: true,
  shadows: (file) => [inFolder(folderOf(file), `${stemOf(file)}.py`)],
};

export const conventions: Conventions = {
  testFiles: [/^(test_.*|.*_tests?|tests)\.py$/],
  testFilesAtRoot: [/^(test|tests_.*)\.py$/],
  supportFiles: [/^conftest\.py$/, /\.ambr$/],
  manifests: [/^(pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements.*\.txt)$/],
  packageNameIn: (manifest) =>
    /^\[(?:project|tool\.poetry|metadata)\].*?^name\s*=\s*["']?([\w.-]+)/ms.exec(manifest)?.[1],
  lockFiles: [],
  runnerConfigs: [/^(\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|\.coveragerc)$/],
  sharedResources: ["bind((", "Server((", "gettempdir()"],
  installedFolders: [/^(site-packages|__pycache__|__pypackages__|htmlcov|.*\.egg-info)$/],
  environmentMarks: ["pyvenv.cfg", "conda-meta"],
  localSettings: [/^(conftest|sitecustomize)\.py$/],
  sharedSettings: [
    tomlSettings(/^pyproject\.toml$/, {
      tests: /^tool\.(pytest|coverage)/,
      tools:
        /^(dependency-groups|project\.optional-dependencies\.(test|dev|lint|docs?\b)|tool\.(ruff|mypy|pyright|black|isort|tox|poetry\.(group|dev-dependencies)|(uv|pdm)\.dev-dependencies|hatch\.envs))/,
      dependencies: /^(project|tool\.poetry)\.(optional-)?dependencies/,
      metadata:
        /^(project|tool\.poetry)\.(version|description|keywords|authors|maintainers|license|classifiers|urls)\b/,
    }),
    iniSettings(/^setup\.cfg$/, {
      tests: /^(tool:pytest|coverage:)/,
      tools: /^(flake8|mypy|isort|tox:|testenv)/,
    }),
  ],
  setUpKeys: ["DJANGO_SETTINGS_MODULE", "--ds", "--settings", "-p", "pytest_plugins", "env_files"],
  code: [SOURCE, EXTENSION_MODULE],
};

export const kinds: FileKinds = new FileKinds([conventions]);
