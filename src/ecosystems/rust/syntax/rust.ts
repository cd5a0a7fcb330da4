// Rust, whose tests can stand in the same file as the code.
import { fileNameOf, isUnder } from "../../../base/paths.ts";
import type { Language } from "../../../syntax/language.ts";
import { ownNames } from "../../../syntax/sources.ts";
import { descendants } from "../../../syntax/tree.ts";
import { dialect } from "../dialect/dialect.ts";
import { onlyInTests } from "./conditions.ts";
import { declarations } from "./declarations.ts";
import { isSignificantComment } from "./examples.ts";
import { attributesBefore, caseAttributes } from "./items.ts";
import { moduleOf } from "./modules.ts";
import { namesUsed, strings } from "./names.ts";
import { prune } from "./prune.ts";
import { sourceText } from "./source_text.ts";
import { carriedExamples, transplant, withoutTests } from "./transplant.ts";

export const rust: Language = {
  name: "rust",
  grammars: { ".rs": "rust" },
  declarations,
  namesUsed,
  strings,
  labelsOf: ownNames,
  sourceText,
  namePlaces: {
    using: /binary|boolean|call|invocation/,
    declaring: /parameter/,
    qualified: /attribute/,
  },
  dialect: () => dialect,
  isSignificantComment,
  prune,

  /** `[0; 3]` is not `[0, 3]`, and `(a,)` is a tuple of one. */
  isSignificantMark: (mark, list) =>
    mark.type === ";"
      ? /^(array_expression|token_tree)$/.test(list.type)
      : /^tuple_(pattern|type)$/.test(list.type) && list.namedChildCount === 1,

  /** A function's `#[case]` or `#[test_case]` attributes. */
  rowsOf(node) {
    const nodes = node.type === "function_item" ? caseAttributes(attributesBefore(node)) : [];
    return nodes.length > 0 ? { nodes, ordered: true } : undefined;
  },

  /** A path to another file's helper goes through that file's module, or through `super`. */
  reaches({ path, root }, provider) {
    const stem = provider.replace(/(\/(mod|lib|main))?\.rs$/, "");
    return isUnder(stem, path) ||
      descendants(root, "identifier").some(({ text }) => text === fileNameOf(stem));
  },

  inlineTests: {
    async isTestFile(path, files) {
      const module = await moduleOf(path, files);
      return module !== undefined &&
        (module.crate.kind === "test" || onlyInTests(module.conditions));
    },
    withoutTests,
    transplant,
    appendix: carriedExamples,
  },
};
