// Java with JUnit or TestNG, as redgreen reads it.
import { fileNameOf } from "../../../base/paths.ts";
import type { Language } from "../../../syntax/language.ts";
import { ownNames } from "../../../syntax/sources.ts";
import { descendants, field, type Node } from "../../../syntax/tree.ts";
import { dialect } from "../dialect/dialect.ts";
import { strings } from "./annotations.ts";
import { declarations } from "./declarations.ts";
import { prune } from "./prune.ts";
import { sourceText } from "./source_text.ts";
import { rowsOf } from "./tables.ts";

export const java: Language = {
  name: "java",
  grammars: { ".java": "java" },
  declarations: (root, place) => place.allTestCode ? declarations(root, place.path) : [],
  namesUsed,
  strings,
  rowsOf,
  labelsOf: (test) => [
    ...ownNames(test),
    ...descendants(test.nodes[0]!, "annotation").filter((each) =>
      field(each, "name")?.text === "DisplayName"
    ),
  ],
  reaches: ({ root }, provider) => {
    const type = fileNameOf(provider).replace(/\.java$/, "");
    return descendants(root, NAMES).some(({ text }) => text === type);
  },
  sourceText,
  namePlaces: { using: /binary|invocation/, declaring: /import|export|parameter/ },
  dialect: () => dialect,
  prune,
};

const NAMES = ["identifier", "type_identifier"];
const VARIABLES = [
  "variable_declarator",
  "formal_parameter",
  "catch_formal_parameter",
  "enhanced_for_statement",
  "resource",
];

function namesUsed(node: Node): string[] {
  const own = new Set(descendants(node, VARIABLES).map((each) => field(each, "name")?.text));
  const isMember = ({ id, parent }: Node): boolean =>
    field(parent, parent?.type === "method_invocation" ? "name" : "field")?.id === id;
  const uses = descendants(node, NAMES).filter((use) =>
    isMember(use) || !(own.has(use.text) || field(node, "name")?.id === use.id)
  );
  return [...new Set(uses.map(({ text }) => text))];
}
