// How Go is mutated.
import { parentOf } from "../../../mutate/code/ancestry.ts";
import { callTo, oneOperation } from "../../../mutate/code/expressions.ts";
import { isBlock } from "../../../mutate/code/kinds.ts";
import { pairs } from "../../../mutate/operators/operator.ts";
import { mayEndLastPath } from "../../../mutate/operators/statement.ts";
import { loggingBy } from "../../../mutate/skip/logging.ts";
import type { Dialect } from "../../../syntax/dialect.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { defects } from "./defects.ts";
import { nodes } from "./nodes.ts";
import { isCapacity, isLog, isWording, mustStay, notProduction } from "./skip.ts";

export const dialect: Dialect = {
  nodes,
  calls: {
    makesText: [/\.(Sprintf?|Join)$/],
    makesError: [/\b([A-Z]\w*)?Errorf$|^errors\.(New|Wrapf?)$|^panic$|\.failf$/],
    wrapsError: [],
    exits: [/^(panic|os\.Exit)$/],
    logs: [loggingBy(/(\b|_)([sgk]log|logrus)/)],
    tidyingFunctions: [
      /^(strings|bytes)\.(Trim(Space)?|To(Lower|Upper)|Replace(All)?)$|^math\.Abs$/,
    ],
    tidyingMethods: [],
  },
  words: {
    true: "true",
    false: "false",
    and: "&&",
    or: "||",
    nothing: ["nil"],
    failure: "[]bool{}[0]",
  },
  equalities: pairs("==/!="),
  counterparts: {
    functions: pairs(
      ...["min/max", "math.Min/math.Max", "math.Floor/math.Ceil", "slices.Min/slices.Max"],
      ...["strings", "bytes"].flatMap((from) =>
        ["HasPrefix/HasSuffix", "TrimPrefix/TrimSuffix", "TrimLeft/TrimRight", "Index/LastIndex"]
          .map((pair) => `${from}.${pair.replace("/", `/${from}.`)}`)
      ),
    ),
    methods: {},
  },
  idioms: (items, count) => ({
    length: [`len(${items})`],
    hasItems: [`len(${items}) > 0`, `${items} != nil`],
    head: [`${items}[:${count}]`],
    tail: [`${items}[${count}:]`],
    empty: ["nil", '""'],
  }),
  mindsUnusedNames: true,

  operationsOf: oneOperation,
  callOf: (node) => callTo(field(node, "function"), childrenOf(field(node, "arguments"))),
  decisionOf: (node) => ({ condition: conditionOf(node) }),
  makesLocal: () => false,

  canForce: () => true,
  isEffect: ({ type }) => type === "defer_statement" || type === "send_statement",
  /** An assignment to `_` is there to keep a name in use. */
  isNeeded: (statement) =>
    !isBlock(parentOf(statement)) || mayEndLastPath(statement) ||
    field(statement, "left")?.text === "_",

  defects,
  obeyedIn,
  notProduction,
  isCapacity,
  isLog,
  isWording,
  mustStay,
};

/** Of a `case` in a `switch` without a value, or of a `for` with no other header. */
function conditionOf(node: Node): Node | undefined {
  if (node.type === "expression_list") {
    const choice = parentOf(node)?.type === "expression_case" && parentOf(parentOf(node));
    return choice && !field(choice, "value") ? childrenOf(node)[0] : undefined;
  }
  const [header, body] = node.type === "for_statement" ? childrenOf(node) : [];
  return body && !header!.type.endsWith("_clause") ? header : undefined;
}

/** A field's tag, whether a method gets a copy or a pointer, and `init`, which needs no caller. */
function obeyedIn(root: Node): Node[] {
  const declarations = childrenOf(root);
  return [
    ...descendants(root, "field_declaration").map((each) => field(each, "tag")),
    ...declarations.map((each) => field(childrenOf(field(each, "receiver"))[0], "type")),
    ...declarations.map((each) => field(each, "name")).filter((name) => name?.text === "init"),
  ].filter((node) => node !== undefined);
}
