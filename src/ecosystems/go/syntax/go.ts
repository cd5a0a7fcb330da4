// Go, as redgreen reads it.
import { fileNameOf, folderOf } from "../../../base/paths.ts";
import type { Language, Source } from "../../../syntax/language.ts";
import { ownNames } from "../../../syntax/sources.ts";
import { descendants } from "../../../syntax/tree.ts";
import { dialect } from "../dialect/dialect.ts";
import { isDirective, isSignificantComment } from "./comments.ts";
import { declarations } from "./declarations.ts";
import { importPathOf, namesUsed, strings } from "./names.ts";
import { prune } from "./prune.ts";
import { sourceText } from "./source_text.ts";
import { rowsOf } from "./tables.ts";
import { isTestFile } from "./test_functions.ts";

export const go: Language = {
  name: "go",
  grammars: { ".go": "go" },
  declarations,
  namesUsed,
  strings,
  rowsOf,
  reaches,
  labelsOf: ownNames,
  sourceText,
  namePlaces: { using: /binary|call/, declaring: /import|parameter/ },
  dialect: () => dialect,
  isDirective,
  isSignificantComment,
  prune,
};

/** A folder's files see each other. Other folders can import all but its `_test.go` files. */
function reaches(user: Source, provider: string): boolean {
  const folder = folderOf(provider);
  if (folder === folderOf(user.path)) return true;
  return !isTestFile(provider) &&
    descendants(user.root, "import_spec").some((spec) =>
      fileNameOf(importPathOf(spec)) === fileNameOf(folder)
    );
}
