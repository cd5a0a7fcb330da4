// Sorts files by their paths: by the habits that all projects share, and those of some ecosystems.
import { extname } from "@std/path";
import { fileNameOf, folderOf } from "../base/paths.ts";
import { CONFIG_FILE } from "../model/config_file.ts";
import type { CodeKind, CommentSyntax, Conventions } from "./conventions.ts";
import type { SharedSettings } from "./settings.ts";

type Patterns = {
  [Key in keyof Conventions]-?: Conventions[Key] extends RegExp[] | undefined ? Key : never;
}[keyof Conventions];

const TEST_FILE = /\.(test|spec)\.(?!(json|ya?ml|md|toml|xml|html|txt|env)$)\w+$/;
const SUPPORT_FILE = /\.(snap|golden)$/;
const HELPER_FILE = /^test(ing)?[-_]?(utils?|helpers?|support)\.\w+$/i;
const TEST_FOLDER = /^(_?tests?|__tests?__|specs?|__mocks__)$/;
const HELPER_FOLDER = /^(test(ing)?[-_]?(utils?|helpers?|support|fixtures)|mocks|e2e)$/i;
const DATA_FOLDER = /^(test[-_]?data|fixtures|__fixtures__|__snapshots__|__file_snapshots__)$/;

export class FileKinds {
  readonly code: CodeKind[];

  constructor(readonly conventions: Conventions[]) {
    this.code = conventions.flatMap(({ code }) => code);
  }

  /** Its name alone says that it holds tests. */
  isNamedAsTests(path: string): boolean {
    return TEST_FILE.test(fileNameOf(path)) || this.#is("testFiles", path) ||
      (folderOf(path) === "" && this.#is("testFilesAtRoot", path));
  }

  /** Tests, or something that only tests use. */
  isTestPath(path: string): boolean {
    const isTestFolder = (name: string): boolean =>
      TEST_FOLDER.test(name) || HELPER_FOLDER.test(name) || this.#is("testFolders", name);
    return this.isNamedAsTests(path) || this.#isNamedAsSupport(path) ||
      HELPER_FILE.test(fileNameOf(path)) || this.#is("mockFiles", path) || isInDataFolder(path) ||
      folderOf(path).split("/").some(isTestFolder);
  }

  /** Among the tests, something that they use. */
  isSupport(path: string): boolean {
    return !this.isNamedAsTests(path) &&
      (this.#isNamedAsSupport(path) || /helper|util|setup|common/i.test(fileNameOf(path)));
  }

  isUnparsedCode(path: string): boolean {
    return this.#is("unparsedCode", path);
  }

  /** Package managers rewrite these in passing. */
  isLockFile(path: string): boolean {
    return /.\.lock$/.test(fileNameOf(path)) || this.#is("lockFiles", path);
  }

  isManifest(path: string): boolean {
    return this.#is("manifests", path) || this.isLockFile(path);
  }

  /** Reverting a runner's own settings would skip or lose the new tests. */
  isRunnerConfig(path: string): boolean {
    return fileNameOf(path) === CONFIG_FILE || this.#is("runnerConfigs", path);
  }

  isInstalledFolder(path: string): boolean {
    return /^(\..*|vendor|coverage)$/.test(fileNameOf(path)) || this.#is("installedFolders", path);
  }

  isLocalSetting(path: string): boolean {
    return this.#is("localSettings", path);
  }

  commentSyntaxOf(path: string): CommentSyntax | undefined {
    return this.conventions.flatMap(({ comments = [] }) => comments)
      .find(({ extension }) => extension.test(extname(path)));
  }

  sharedSettingsOf(path: string): SharedSettings | undefined {
    return this.conventions.flatMap(({ sharedSettings = [] }) => sharedSettings)
      .find(({ file }) => file.test(fileNameOf(path)));
  }

  isCode(path: string): boolean {
    return this.codeKindOf(path) !== undefined || this.isUnparsedCode(path);
  }

  codeKindOf(path: string): CodeKind | undefined {
    const extension = path.slice(path.lastIndexOf(".") + 1);
    return this.code.find(({ extensions }) => extensions.includes(extension));
  }

  #isNamedAsSupport(path: string): boolean {
    return SUPPORT_FILE.test(path) || this.#is("supportFiles", path);
  }

  #is(kind: Patterns, path: string): boolean {
    const name = fileNameOf(path);
    return this.conventions.some((each) => each[kind]?.some((pattern) => pattern.test(name)));
  }
}

/** What lies there is input for tests, even if it looks like a test itself. */
export function isInDataFolder(path: string): boolean {
  return folderOf(path).split("/").some((folder) => DATA_FOLDER.test(folder));
}

const PROSE = [
  /\.(md|markdown|rst|adoc|asciidoc)$/i,
  /(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(S|LOG)|HISTORY|NEWS)(-\w+)?(\.txt)?$/i,
  /(^|\/)docs?\/.*\.(txt|mdx|png|jpe?g|gif|svg)$/i,
];

export function isProse(path: string): boolean {
  return PROSE.some((pattern) => pattern.test(path));
}

const REPOSITORY_SETTINGS =
  /(^|\/)\.(git(hub|lab|ea|ignore|attributes|keep)|circleci|travis|editorconfig|vscode|idea|pre-commit|mailmap)\b/;

/** What git, a CI service or an editor reads, and no program of the project. */
export function isRepositorySetting(path: string): boolean {
  return REPOSITORY_SETTINGS.test(path);
}
