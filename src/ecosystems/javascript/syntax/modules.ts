// Which modules a file loads, and which file a specifier means.
import { join } from "@std/path/posix";
import { onceForEach } from "../../../base/once_for_each.ts";
import { folderOf } from "../../../base/paths.ts";
import type { Files } from "../../../git/tree.ts";
import type { Source } from "../../../syntax/language.ts";
import { descendants, field, type Node } from "../../../syntax/tree.ts";
import { GRAMMARS } from "./grammars.ts";
import { argumentsOf, isString, textOf, unwrap } from "./literals.ts";

const LOADER = /^(require|import|(jest|vi)\.(\w*[mM]ock|(require|import)Actual))$/;

/** The string in `import ... from "x"`, `require("x")`, `import("x")` or `jest.mock("x")`. */
export function specifierOf(expression: Node | undefined): Node | undefined {
  const node = expression && unwrap(expression);
  if (node?.type !== "call_expression") return field(node, "source");
  const [first] = LOADER.test(field(node, "function")!.text) ? argumentsOf(node) : [];
  return isString(first) ? first : undefined;
}

/** The specifiers of every module that some code loads. */
export function specifiersIn(node: Node): Node[] {
  const loaders = [
    "import_statement",
    "import_require_clause",
    "export_statement",
    "call_expression",
  ];
  return descendants(node, loaders).flatMap((loader) => specifierOf(loader) ?? []);
}

/** What a module goes by in any specifier: its file's stem, or its folder for an index. */
export function moduleName(pathOrSpecifier: string): string {
  const parts = pathOrSpecifier.replace(/\.[cm]?[jt]sx?$/, "").split("/");
  return (/^(index|mod)$/.test(parts.at(-1)!) ? parts.at(-2) : undefined) ?? parts.at(-1)!;
}

const namesLoadedBy = onceForEach(({ path, root }: Source): Set<string> =>
  new Set(specifiersIn(root).map((node) => moduleName(absolute(path, textOf(node)))))
);

/** By name, as aliases hide the path. A folder's name stands for the index that re-exports it. */
export function reaches(user: Source, provider: string): boolean {
  const names = namesLoadedBy(user);
  return names.has(moduleName(provider)) || names.has(moduleName(folderOf(provider)));
}

function absolute(importer: string, specifier: string): string {
  return specifier.startsWith(".")
    ? join(folderOf(importer), specifier).replace(/\/$/, "")
    : specifier;
}

/** The file that a relative specifier means. TypeScript writes `.js` for a `.ts` file. */
export function resolveRelative(
  importer: string,
  specifier: string,
  files: Pick<Files, "has">,
): string | undefined {
  if (!specifier.startsWith(".")) return undefined;
  const path = absolute(importer, specifier);
  const stems = [path, path.replace(/\.[cm]?jsx?$/, ""), join(path, "index")];
  const endings = ["", ...Object.keys(GRAMMARS)];
  return stems.flatMap((stem) => endings.map((ending) => stem + ending))
    .find((candidate) => files.has(candidate));
}
