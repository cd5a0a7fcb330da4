// PHP with PHPUnit, as redgreen reads it.
import { stemOf } from "../../../base/paths.ts";
import type { Language } from "../../../syntax/language.ts";
import { ownNames } from "../../../syntax/sources.ts";
import { descendants, field, type Node } from "../../../syntax/tree.ts";
import { kinds } from "../conventions.ts";
import { declarations, rowsOf } from "./declarations.ts";
import { prune } from "./prune.ts";

export const php: Language = {
  name: "php",
  grammars: { ".php": "php" },

  declarations(root, { path, allTestCode }) {
    if (!allTestCode) return [];
    // Pest's tests are calls.
    const hasNoType = descendants(root, ["class_declaration", "trait_declaration"]).length === 0;
    return hasNoType && kinds.isNamedAsTests(path) ? undefined : declarations(root);
  },

  namesUsed,
  strings: (node) => descendants(node, "string_content").map(({ text }) => text),
  rowsOf,
  // A class can come by way of another, and functions come with the autoloader.
  reaches: ({ text }, provider) =>
    text.includes(stemOf(provider)) || !provider.endsWith("Test.php"),
  labelsOf: (test) => [...ownNames(test), field(test.nodes[0], "return_type") ?? []].flat(),
  isSignificantComment: ({ text }) =>
    /@(test|testWith|dataProvider|depends|expected\w+|requires|group)\b/.test(text),
  namePlaces: { using: /binary|call/, declaring: /const_element|variable_name|parameter/ },
  sourceText: {
    lineComment: "//",
    hasBlockComments: true,
    header: "php_tag",
    fileReaders: ["file_get_contents(", "fopen("],
    fileFinders: ["getFileName("],
  },
  prune,
};

/** A variable is local, unless it is a static property. */
function namesUsed(node: Node): string[] {
  const isUse = ({ id, parent }: Node): boolean =>
    parent!.type === "variable_name"
      ? parent!.parent!.type === "scoped_property_access_expression"
      : field(node, "name")?.id !== id;
  return [...new Set(descendants(node, "name").filter(isUse).map(({ text }) => text))];
}
