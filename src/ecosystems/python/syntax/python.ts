// Python's test code: functions, classes, fixtures and tables.
import { fileNameOf, folderOf, isUnder } from "../../../base/paths.ts";
import type { Language, Source, TestDeclaration } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { SHARED_FIXTURES } from "../conventions.ts";
import { dialect } from "../dialect/dialect.ts";
import { undecorated } from "./calls.ts";
import { declaredEncoding } from "./coding_line.ts";
import { declarations } from "./declarations.ts";
import { namesUsed, strings } from "./names.ts";
import { prune } from "./prune.ts";
import { snapshots } from "./snapshots.ts";
import { sourceText } from "./source_text.ts";
import { rowsOf } from "./tables.ts";
import { tokens } from "./tokens.ts";

export const python: Language = {
  name: "python",
  grammars: { ".py": "python" },
  declarations,
  namesUsed,
  strings,
  rowsOf,
  reaches,
  labelsOf,
  sourceText,
  namePlaces: {
    using: /binary|comparison|boolean|call|keyword_argument/,
    declaring: /import|parameter/,
    qualified: /attribute|member|dotted_name/,
  },
  declaredEncoding,
  dialect: () => dialect,
  prune,
  snapshots,
  ...tokens,
};

/** Only its own signature: the types of what it defines inside can matter at run time. */
function labelsOf({ nodes }: TestDeclaration): Node[] {
  const definition = undecorated(nodes.at(-1)!);
  const parameters = childrenOf(field(definition, "parameters"));
  const types = [
    field(definition, "return_type"),
    ...parameters.map((each) => field(each, "type")),
  ];
  return [field(definition, "name"), ...types.flatMap((type) => [type, type?.previousSibling])]
    .filter((node) => !!node);
}

function reaches(user: Source, provider: string): boolean {
  const isShared = fileNameOf(provider) === SHARED_FIXTURES;
  if (isShared && isUnder(folderOf(provider), user.path)) return true;
  // A plug-in lends its fixtures to tests that never import it.
  if (!isShared && /(^|[/_])(fixture|plugin)s?[/._]/.test(provider)) return true;
  const isPackage = fileNameOf(provider) === "__init__.py";
  const module = fileNameOf(isPackage ? folderOf(provider) : provider).replace(/\.py$/, "");
  return descendants(user.root, ["import_statement", "import_from_statement"]).some((statement) =>
    descendants(statement, "identifier").some(({ text }) => text === module) ||
    (isPackage && isUnder(folderOf(provider), user.path) &&
      descendants(statement, "relative_import").length > 0)
  );
}
