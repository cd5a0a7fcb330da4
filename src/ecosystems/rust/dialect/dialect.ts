// How Rust is mutated.
import { enclosing, parentOf } from "../../../mutate/code/ancestry.ts";
import { callTo, oneOperation } from "../../../mutate/code/expressions.ts";
import { isAssignment, isBlock, isFunction, isReturn } from "../../../mutate/code/kinds.ts";
import { actionOf } from "../../../mutate/code/statements.ts";
import { pairs } from "../../../mutate/operators/operator.ts";
import { mayEndLastPath } from "../../../mutate/operators/statement.ts";
import { loggingBy } from "../../../mutate/skip/logging.ts";
import type { Dialect } from "../../../syntax/dialect.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { defects } from "./defects.ts";
import { nodes } from "./nodes.ts";
import { isCapacity, isOnlyForTools, isWording, mustStay, notProduction } from "./skip.ts";

export const dialect: Dialect = {
  nodes,
  calls: {
    makesText: [/^format!$/],
    makesError: [/Error::new$|\.(expect_err|with_context)$/],
    wrapsError: [/^Err$/],
    exits: [/^(panic!|bail!|process::exit)$/],
    logs: [
      loggingBy(/(\b|_)(tracing|slog)/),
      /^(trace|debug|info|warn|error|dbg|eprintln|debug_assert\w*|unreachable)!$/,
    ],
    tidyingFunctions: [],
    tidyingMethods: [/^(trim|trim_matches|abs|round|rev|filter|skip|take_while|skip_while)$/],
  },
  words: {
    true: "true",
    false: "false",
    and: "&&",
    or: "||",
    nothing: ["None"],
    failure: "None::<bool>.unwrap()",
  },
  equalities: pairs("==/!="),
  counterparts: {
    functions: pairs("cmp::min/cmp::max", "std::cmp::min/std::cmp::max"),
    methods: pairs(
      ...["min/max", "any/all", "floor/ceil", "is_some/is_none", "is_ok/is_err"],
      ...["starts_with/ends_with", "strip_prefix/strip_suffix", "trim_start/trim_end"],
      ...["checked", "saturating", "wrapping"].map((kind) => `${kind}_add/${kind}_sub`),
    ),
  },
  idioms: (items) => ({
    length: [`${items}.len()`],
    hasItems: [`!${items}.is_empty()`],
    head: [],
    tail: [],
    empty: [],
  }),
  // A crate may deny warnings.
  mindsUnusedNames: true,

  operationsOf: oneOperation,

  callOf(node) {
    // A macro's arguments are only tokens.
    const macro = callTo(field(node, "macro"), []);
    if (macro) return { ...macro, callee: `${macro.callee}!` };
    const target = field(node, "function");
    const plain = target?.type === "generic_function" ? field(target, "function") : target;
    return callTo(plain, childrenOf(field(node, "arguments")));
  },

  decisionOf: () => undefined,
  makesLocal: () => false,

  /** The body needs the names that these bind. */
  canForce: ({ type }) => !["let_condition", "let_chain", "assignment_expression"].includes(type),
  isEffect: (action) => isReturn(action) || action.type === "yield_expression",
  isNeeded: (statement) =>
    !isBlock(parentOf(statement)) || mayEndLastPath(statement) || initializes(actionOf(statement)),

  defects,
  obeyedIn: (root) =>
    descendants(root, "enum_variant").flatMap((each) => field(each, "value") ?? []),
  notProduction,
  isOnlyForTools,
  isCapacity,
  isWording,
  mustStay,
};

/** An assignment to a variable whose `let` gives it no value. */
function initializes(action: Node): boolean {
  const scope = isAssignment(action) && enclosing(action, isFunction);
  const name = field(action, "left")?.text;
  return !!scope && descendants(scope, "let_declaration")
    .some((other) => !field(other, "value") && field(other, "pattern")?.text === name);
}
