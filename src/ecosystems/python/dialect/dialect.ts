// How Python is mutated.
import { callTo, oneOperation, operandsOf } from "../../../mutate/code/expressions.ts";
import { pairs } from "../../../mutate/operators/operator.ts";
import type { Dialect } from "../../../syntax/dialect.ts";
import { childrenOf, descendants, field } from "../../../syntax/tree.ts";
import { defects, isNeeded } from "./defects.ts";
import { nodes } from "./nodes.ts";
import { isOnlyForTools, notProduction } from "./skip.ts";

export const dialect: Dialect = {
  nodes,
  calls: {
    makesText: [/^repr$/],
    makesError: [],
    wrapsError: [],
    exits: [/^(sys|os)\.exit$/],
    logs: [/^warnings\.warn\w*$/],
    tidyingFunctions: [/^(abs|round|sorted|reversed|(copy\.)?deepcopy|copy\.copy|re\.escape)$/],
    tidyingMethods: [/^(strip|lower|upper|casefold|replace|removeprefix|removesuffix|copy)$/],
  },
  words: {
    true: "True",
    false: "False",
    and: "and",
    or: "or",
    nothing: ["None"],
    failure: "[][0]",
  },
  equalities: pairs("==/!=", "is/is not", "in/not in"),
  counterparts: {
    functions: pairs("min/max", "any/all", "math.floor/math.ceil"),
    methods: pairs("startswith/endswith", "lstrip/rstrip", "ljust/rjust", "partition/rpartition"),
  },
  idioms: (items, count) => ({
    length: [`len(${items})`],
    hasItems: [`len(${items}) > 0`],
    head: [`${items}[:${count}]`],
    tail: [`${items}[${count}:]`],
    empty: ["[]", '""', "''"],
  }),
  mindsUnusedNames: false,

  operationsOf(node) {
    if (node.type !== "comparison_operator") return oneOperation(node);
    const operands = operandsOf(node);
    return node.childrenForFieldName("operators").flatMap((operator, index) => {
      const [left, right] = operands.slice(index);
      return operator && left && right ? [{ left, operator, right }] : [];
    });
  },

  callOf(node) {
    const list = field(node, "arguments");
    const values = list?.type === "generator_expression" ? [list] : childrenOf(list);
    return callTo(field(node, "function"), values);
  },

  decisionOf(node) {
    if (node.type === "if_clause") return { condition: childrenOf(node)[0] };
    if (node.type !== "conditional_expression") return undefined;
    const [one, condition, other] = childrenOf(node);
    return { condition, values: [one, other] };
  },

  makesLocal: (write, scope) =>
    write.type === "assignment" &&
    descendants(scope, ["global_statement", "nonlocal_statement"]).length === 0,

  /** The body needs the name that `:=` binds. */
  canForce: (node) =>
    node.type !== "line_continuation" && descendants(node, "named_expression").length === 0,

  isEffect: ({ type }) => type === "delete_statement" || type === "yield",
  isNeeded,
  defects,
  notProduction,
  isOnlyForTools,
};
