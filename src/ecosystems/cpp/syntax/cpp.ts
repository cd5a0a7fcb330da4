// C and C++ with GoogleTest or Catch2, as redgreen reads them.
import { fileNameOf, stemOf } from "../../../base/paths.ts";
import type { Language, Rows } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { kinds } from "../conventions.ts";
import { declarations } from "./declarations.ts";
import { prune } from "./prune.ts";

const EXTENSIONS = [".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"];

export const cpp: Language = {
  name: "c++",
  grammars: Object.fromEntries(EXTENSIONS.map((extension) => [extension, "cpp"])),
  goesByTokens: true,

  declarations(root, { path, allTestCode }) {
    if (!allTestCode) return [];
    const found = declarations(root);
    const mayHideTests = kinds.isNamedAsTests(path) &&
      !/main|util|helper|common/i.test(fileNameOf(path));
    return mayHideTests && !found?.some(({ kind }) => kind === "test") ? undefined : found;
  },

  namesUsed: (node) =>
    descendants(node, ["identifier", "type_identifier", "field_identifier", "namespace_identifier"])
      .map(({ text }) => text),
  strings: (node) =>
    descendants(node, ["string_content", "raw_string_content"]).map(({ text }) => text),

  rowsOf,
  // A header can come by way of another, and declares what a source file beside it defines.
  reaches: ({ text }, provider) =>
    /\.h\w*$/.test(provider) || text.includes(`${stemOf(provider)}.h`),
  labelsOf: ({ nodes }) =>
    nodes.slice(0, nodes.findIndex(({ type }) => type === "{")).filter(({ type }, index) =>
      type === "string_literal" || index === 4
    ),
  // Tokens have no tree around them to keep what a comma means.
  isSignificantMark: (mark, list) =>
    mark.type === ";" || !(mark.nextSibling?.type === "}" || rowsOf(list.parent ?? list)),
  namePlaces: { using: /binary|call/, declaring: /declarator/ },
  sourceText: {
    lineComment: "//",
    hasBlockComments: true,
    spacesMatter: true,
    fileReaders: ["ifstream", "fopen("],
    fileFinders: [],
  },
  prune,
};

function rowsOf(node: Node): Rows | undefined {
  const isList = /(^|::)Values$/.test(field(node, "function")?.text ?? "") && !node.hasError;
  return isList ? { nodes: childrenOf(field(node, "arguments")), ordered: true } : undefined;
}
