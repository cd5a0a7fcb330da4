// Files that nobody writes by hand, that hold no behaviour, or that only serve the build.
import { folderOf } from "../../base/paths.ts";
import type { Source } from "../../syntax/language.ts";
import { isComment } from "../../syntax/tree.ts";

const PATHS = [
  /^(setup|noxfile)\.py$|(^|\/)docs?\/(source\/)?conf\.py$|^build\.rs$/,
  /(^|\/)(babel|eslint|postcss|prettier|rollup|tailwind|tsup|vite|webpack)\.config\.[cm]?[jt]s$/,
  /(^|\/)\.\w+rc\.[cm]?js$|\.(stories|bench)\.[cm]?[jt]sx?$/,
  /(^|\/)(vendor|_vendor|vendored|third[-_]?party|node_modules|site-packages|\.yarn)\//,
  /(^|\/)(dist|generated|__generated__)\//,
  /\.(d\.([cm]?ts|\w+\.ts)|pyi)$/,
  /[._-](min|bundle)\.[cm]?js$/,
  /([._](generated|gen)\.\w+|\.pb(\.gw)?\.(go|rs)|_pb2(_grpc)?\.py|_pb\.[jt]s)$/,
];

const SHOWCASE = /^(_example|_?(examples|bench(es|marks?)?))$/;
const SOURCE_FOLDER = /^(src|lib|internal|pkg)$/;

const GENERATED =
  /@generated\b|\bdo not (edit|modify)\b|\b(auto-?generated|automatically generated)\b|^\W*(code |(this )?file (is |was )?)?generated (by|from|with)\b/im;

/** Minified code has longer lines than this, on average. */
const LONGEST_WRITTEN_LINE = 500;

export function isProductionFile({ path, text, root }: Source): boolean {
  return !PATHS.some((pattern) => pattern.test(path)) && !isShowcase(path) &&
    !GENERATED.test(headerOf(root)) &&
    text.length / (root.endPosition.row + 1) < LONGEST_WRITTEN_LINE;
}

/** An example or a benchmark. Inside a source folder, such a name is the product's own. */
function isShowcase(path: string): boolean {
  const first = folderOf(path).split("/")
    .find((folder) => SHOWCASE.test(folder) || SOURCE_FOLDER.test(folder));
  return SHOWCASE.test(first ?? "");
}

/** The comments, and the docstring, before the first line of code. */
function headerOf(root: Source["root"]): string {
  const header: string[] = [];
  for (let node = root.firstNamedChild; node; node = node.nextNamedSibling) {
    const isProse = isComment(node) || node.type === "hash_bang_line" ||
      (node.type === "expression_statement" && node.firstChild?.type === "string");
    if (!isProse) break;
    header.push(node.text);
  }
  return header.join("\n");
}
