// JavaScript and TypeScript, as all their runners write tests.
import type { Language } from "../../../syntax/language.ts";
import { descendants } from "../../../syntax/tree.ts";
import { dialectFor } from "../dialect/dialect.ts";
import { components } from "./components.ts";
import { declarations } from "./declarations.ts";
import { GRAMMARS } from "./grammars.ts";
import { argumentsOf, isString, stringsIn } from "./literals.ts";
import { reaches } from "./modules.ts";
import { namesUsed } from "./names.ts";
import { prune } from "./prune.ts";
import { snapshots } from "./snapshots.ts";
import { sourceText } from "./source_text.ts";
import { rowsOf } from "./tables.ts";

export const javascript: Language = {
  name: "javascript",
  grammars: GRAMMARS,
  declarations,
  namesUsed,
  strings: stringsIn,
  rowsOf,
  reaches,
  focuses: (root) =>
    descendants(root, ["property_identifier", "identifier"]).some(({ text }) =>
      /^(only|fit|fdescribe)$/.test(text)
    ),
  labelsOf({ nodes: [call] }) {
    const [title] = argumentsOf(call!);
    return [
      ...isString(title) ? [title!] : [],
      ...descendants(call!, ["type_annotation", "type_arguments"]),
    ];
  },
  sourceText,
  namePlaces: {
    using: /binary|call/,
    declaring: /import|export|parameter|field_definition|^object$/,
    qualified: /attribute|member/,
  },
  dialect: dialectFor,
  embedded: components,
  isDirective: ({ text }) => /@jsx\w* /.test(text),
  prune,
  snapshots,

  isSignificantMark(mark, list) {
    // A hole, as in `[, b]`.
    if (/^array(_pattern)?$/.test(list.type)) return /^[[,]$/.test(mark.previousSibling!.type);
    return list.type === "tuple_type" && list.namedChildCount === 1;
  },
};
