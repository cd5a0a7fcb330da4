// What a path says of a file, by the habits of each ecosystem.
import { fileNameOf, folderOf } from "../base/paths.ts";

const TEST_FILE_NAMES = [
  /^(test_.*|.*_tests?|tests)\.py$/,
  /_test\.(go|exs|dart|c|cc|cpp|zig|rb|lua|sh)$/,
  /(^|[._-])test\.[cm]?[jt]sx?$/,
  /\.(spec|e2e-spec|test-d)\.[cm]?[jt]sx?$/,
  /\.(test|spec)\.(?!(json|ya?ml|md|toml|xml|html|txt|env)$)\w+$/,
  /_spec\.(rb|lua)$/,
  /^test_.*\.(rb|c|cc|cpp|sh)$/,
  /(Tests?|TestCase|[a-z\d]IT)\.(java|kt|scala|groovy|cs|fs|php|swift)$/,
  /Spec\.(scala|groovy)$/,
  /\.(bats|cy\.[jt]sx?)$/,
];

/** Deeper down, a file of such a name is as likely to be the product's own. */
const TEST_FILE_AT_ROOT = /^(tests?\.(py|sh)|tests_[^/]*\.py|(test-[^/]*|[^/]*[-_]spec)\.[cm]?js)$/;

const SUPPORT_FILE_NAME = /^conftest\.py$|\.(snap|ambr|golden)$/;
const TEST_FOLDER = /^(_?tests?|__tests?__|specs?|__mocks__|.+\.(Unit|Integration)?Tests?)$/;
const HELPER_FOLDER =
  /^(test(ing)?[-_]?(utils?|helpers?|support|fixtures)|mocks|e2e|cypress|androidTest)$/i;
const HELPER_FILE_NAME =
  /^test(ing)?[-_]?(utils?|helpers?|support)\.\w+$|^mock_.+\.go$|_mock\.go$/i;
const DATA_FOLDER = /^(test[-_]?data|fixtures|__fixtures__|__snapshots__|__file_snapshots__)$/;

/** Its name alone says that it holds tests. */
export function isNamedAsTests(path: string): boolean {
  return TEST_FILE_AT_ROOT.test(path) ||
    TEST_FILE_NAMES.some((pattern) => pattern.test(fileNameOf(path)));
}

/** Tests, or something that only tests use. */
export function isTestPath(path: string): boolean {
  return isNamedAsTests(path) || SUPPORT_FILE_NAME.test(fileNameOf(path)) ||
    HELPER_FILE_NAME.test(fileNameOf(path)) || isInDataFolder(path) ||
    folderOf(path).split("/").some((folder) =>
      TEST_FOLDER.test(folder) || HELPER_FOLDER.test(folder)
    );
}

/** What lies there is input for tests, even if it looks like a test itself. */
export function isInDataFolder(path: string): boolean {
  return folderOf(path).split("/").some((folder) => DATA_FOLDER.test(folder));
}

const UNPARSED_CODE =
  /\.((ba|z)?sh|ps1|rb|php|pl|t|lua|exs|r|jl|c|cc|cpp|cs|fs|kt|scala|swift|dart|zig|tcl)$/i;

export function isUnparsedCode(path: string): boolean {
  return UNPARSED_CODE.test(path);
}

/** Among the tests, something that they use. */
export function isSupport(path: string): boolean {
  const name = fileNameOf(path);
  return !isNamedAsTests(path) &&
    (SUPPORT_FILE_NAME.test(name) || /helper|util|setup|common/i.test(name));
}

const PROSE = [
  /\.(md|markdown|rst|adoc|asciidoc)$/i,
  /(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(S|LOG)|HISTORY|NEWS)(-\w+)?(\.txt)?$/i,
  /(^|\/)docs?\/.*\.(txt|mdx|png|jpe?g|gif|svg)$/i,
];

export function isProse(path: string): boolean {
  return PROSE.some((pattern) => pattern.test(path));
}
