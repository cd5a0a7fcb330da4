// Files that nobody writes by hand, that hold no behaviour, or that only serve the build.
import { folderOf } from "../../base/paths.ts";
import type { Source } from "../../syntax/language.ts";
import { isComment } from "../../syntax/tree.ts";
import { dialectOf, isKind } from "../code/kinds.ts";
import { isDocstring } from "../code/statements.ts";

/** Other people's code and the build's output, which can be in any language. */
const PATHS = [
  /(^|\/)(vendor|_vendor|vendored|third[-_]?party|node_modules|site-packages|\.yarn)\//,
  /(^|\/)(dist|generated|__generated__)\//,
  /[._](generated|gen)\.\w+$/,
];

const SHOWCASE = /^(_example|_?(examples|bench(es|marks?)?))$/;
const SOURCE_FOLDER = /^(src|lib|internal|pkg)$/;

const GENERATED =
  /@generated\b|\bdo not (edit|modify)\b|\b(auto-?generated|automatically generated)\b|^\W*(code |(this )?file (is |was )?)?generated (by|from|with)\b/im;

export function isProductionFile({ path, root }: Source): boolean {
  const paths = [...PATHS, ...dialectOf(root).notProduction];
  return !paths.some((pattern) => pattern.test(path)) && !GENERATED.test(headerOf(root));
}

/** The folder of examples or benchmarks that a file lies in. In a source folder, it is the product's. */
export function examplesAround(path: string): string | undefined {
  const folders = folderOf(path).split("/");
  const first = folders.findIndex((folder) => SHOWCASE.test(folder) || SOURCE_FOLDER.test(folder));
  return SHOWCASE.test(folders[first] ?? "") ? folders.slice(0, first + 1).join("/") : undefined;
}

/** The comments, and the docstring, before the first line of code. */
function headerOf(root: Source["root"]): string {
  const header: string[] = [];
  for (let node = root.firstNamedChild; node; node = node.nextNamedSibling) {
    if (!isComment(node) && !isKind(node, "shebang") && !isDocstring(node)) break;
    header.push(node.text);
  }
  return header.join("\n");
}
