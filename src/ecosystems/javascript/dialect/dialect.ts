// How JavaScript and TypeScript are mutated.
import { callTo, oneOperation } from "../../../mutate/code/expressions.ts";
import { isAssignment } from "../../../mutate/code/kinds.ts";
import { actionOf } from "../../../mutate/code/statements.ts";
import { pairs } from "../../../mutate/operators/operator.ts";
import type { Dialect } from "../../../syntax/dialect.ts";
import { childrenOf, descendants, field } from "../../../syntax/tree.ts";
import { defectsFor } from "./defects.ts";
import { nodes } from "./nodes.ts";
import { isOnlyForTools, isWording, notProduction } from "./skip.ts";

const javascript: Dialect = {
  nodes,
  calls: {
    makesText: [],
    makesError: [],
    wrapsError: [],
    exits: [/^process\.exit$/],
    logs: [
      /^console\.(log|debug|trace|info|warn|error|time\w*|group\w*|dir|count|assert)$/,
      /^(debuglog|process\.emitWarning)$/,
    ],
    tidyingFunctions: [/^(Math\.(abs|round|trunc)|(en|de)codeURI(Component)?|structuredClone)$/],
    tidyingMethods: [
      /^(trim|to(Locale)?(Lower|Upper)Case|normalize|replace(All)?|substring)$/,
      /^(filter|slice|sort|reverse|toSorted|toReversed)$/,
    ],
  },
  // `nil` is no keyword, but a name that libraries give to their own empty value.
  words: {
    true: "true",
    false: "false",
    and: "&&",
    or: "||",
    nothing: ["undefined", "null", "nil"],
    failure: 'JSON.parse("")',
  },
  equalities: pairs("==/!=", "===/!=="),
  counterparts: {
    functions: pairs("Math.min/Math.max", "Math.floor/Math.ceil"),
    methods: pairs(
      ...["some/every", "startsWith/endsWith", "trimStart/trimEnd", "padStart/padEnd"],
      ...["indexOf/lastIndexOf", "pop/shift"],
    ),
  },
  idioms: (items, count) => ({
    length: [`${items}.length`],
    hasItems: [`${items}.length > 0`],
    head: [`${items}.slice(0, ${count})`],
    tail: [`${items}.slice(${count})`],
    empty: ["[]", '""', "''"],
  }),
  mindsUnusedNames: false,

  operationsOf: oneOperation,
  callOf: (node) =>
    callTo(
      field(node, "function") ?? field(node, "constructor"),
      childrenOf(field(node, "arguments")),
    ),
  decisionOf: () => undefined,
  makesLocal: () => false,

  canForce: ({ type }) => type !== "assignment_expression" && type !== "empty_statement",
  isEffect: (action) => action.type === "yield_expression" || action.firstChild?.type === "delete",

  isNeeded(statement) {
    const action = actionOf(statement);
    return isAssignment(action) && /^(_$|(module\.)?exports\b)/.test(field(action, "left")!.text);
  },

  defects: defectsFor({ typed: false }),
  notProduction,
  isOnlyForTools,
  isWording,
};

const typescript: Dialect = {
  ...javascript,
  defects: defectsFor({ typed: true }),
  obeyedIn: (root) => descendants(root, "enum_assignment"),
};

export function dialectFor(path: string): Dialect {
  return /\.[cm]?tsx?$/.test(path) ? typescript : javascript;
}
