// Ruby with RSpec, as redgreen reads it.
import type { Language } from "../../../syntax/language.ts";
import { descendants, field } from "../../../syntax/tree.ts";
import { declarations } from "./declarations.ts";
import { argumentsOf, namesUsed, rowsOf, strings } from "./nodes.ts";
import { prune } from "./prune.ts";

export const ruby: Language = {
  name: "ruby",
  grammars: { ".rb": "ruby" },

  declarations(root, { path, allTestCode }) {
    if (!allTestCode) return [];
    const isMinitest = /(_test|(^|\/)test_[^/]*)\.rb$/.test(path) ||
      descendants(root, "method").some((each) =>
        field(each, "name")!.text.startsWith("test_") && each.parent?.parent?.type === "class"
      );
    return isMinitest && !path.endsWith("_spec.rb") ? undefined : declarations(root);
  },

  namesUsed,
  strings,
  rowsOf,
  // Specs share one process, and a helper is mostly required by another helper.
  reaches: (_, provider) => !provider.endsWith("_spec.rb"),
  labelsOf: ({ nodes: [call], definition }) =>
    definition.generates
      ? []
      : argumentsOf(call!).slice(0, 1).filter(({ type }) => type === "string"),
  focuses: (root) =>
    descendants(root, ["identifier", "simple_symbol", "hash_key_symbol"])
      .some(({ text }) => /^(fit|fdescribe|fcontext|:?focus)$/.test(text)),
  // `attr_reader :name` and `Struct.new(:name)` declare by their arguments.
  namePlaces: { using: /binary|call/, declaring: /argument_list|alias|setter|parameter|symbol/ },
  sourceText: {
    lineComment: "#",
    hasBlockComments: false,
    spacesMatter: true,
    fileReaders: ["File.read", "File.open", "IO.read"],
    fileFinders: ["source_location"],
  },
  isDirective: ({ text }) => /^# *frozen_string_literal:/.test(text),
  prune,
};
