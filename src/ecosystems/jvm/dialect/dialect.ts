// How Java is mutated.
import { enclosing, parentOf } from "../../../mutate/code/ancestry.ts";
import { callTo, oneOperation } from "../../../mutate/code/expressions.ts";
import { isAssignment, isBlock, isFunction } from "../../../mutate/code/kinds.ts";
import { actionOf } from "../../../mutate/code/statements.ts";
import { pairs } from "../../../mutate/operators/operator.ts";
import { mayEndLastPath } from "../../../mutate/operators/statement.ts";
import type { Call, Dialect } from "../../../syntax/dialect.ts";
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { hasModifier } from "../syntax/annotations.ts";
import { defects } from "./defects.ts";
import { nodes } from "./nodes.ts";
import { isCapacity, isOnlyForTools, mustStay } from "./skip.ts";

export const dialect: Dialect = {
  nodes,
  calls: {
    makesText: [/^String\.valueOf$|\.(formatted|substring|trim|strip|repeat|get(Simple)?Name)$/],
    makesError: [],
    wrapsError: [/\b(requireNonNull|check(Argument|State|NotNull))$|^(Assert|Validate)\./],
    exits: [/^System\.exit$/],
    logs: [
      /^System\.err\.print\w*$|\.printStackTrace$/,
      /(\b|_)(log|logger|LOG|LOGGER)\.(fine[rst]*|severe|config|at[A-Z]|is\w+Enabled|isLoggable)/,
    ],
    tidyingFunctions: [/^Math\.(abs|rint)$|^Collections\.unmodifiable|^(List|Set|Map)\.copyOf$/],
    tidyingMethods: [
      /^(trim|strip|to(Lower|Upper)Case|normalize|replace(All|First)?|substring)$/,
      /^(filter|distinct|sorted|limit|skip|reversed|stripTrailingZeros)$/,
    ],
  },
  words: {
    true: "true",
    false: "false",
    and: "&&",
    or: "||",
    nothing: ["null"],
    failure: "(new boolean[0])[0]",
  },
  equalities: pairs("==/!="),
  counterparts: {
    functions: pairs("Math.floor/Math.ceil", "min/max"),
    methods: pairs(
      ...["min/max", "anyMatch/allMatch", "startsWith/endsWith", "indexOf/lastIndexOf"],
      ...["stripLeading/stripTrailing", "isBefore/isAfter", "getFirst/getLast"],
      ...["addFirst/addLast", "removeFirst/removeLast", "pollFirst/pollLast"],
    ),
  },
  idioms: (items, count) => ({
    length: [`${items}.length`, `${items}.length()`, `${items}.size()`],
    hasItems: [`!${items}.isEmpty()`, `${items}.size() > 0`, `${items}.length > 0`],
    head: [`${items}.substring(0, ${count})`, `${items}.subList(0, ${count})`],
    tail: [`${items}.substring(${count})`],
    empty: ['""'],
  }),
  mindsUnusedNames: false,
  operationsOf: oneOperation,
  callOf,
  decisionOf: () => undefined,
  makesLocal: () => false,
  canForce: (condition) => !givesVariable(condition),
  isEffect: () => false,
  isNeeded: (statement) =>
    mayEndLastPath(statement) || givesValueOfSwitch(statement) || givesFirstValue(statement),
  defects,
  notProduction: [/(^|\/)(buildSrc|\.mvn|src\/jmh)\//],
  isCapacity,
  isOnlyForTools,
  mustStay,
  isLog: ({ type }) => type === "assert_statement",
};

function callOf(node: Node): Call | undefined {
  const values = childrenOf(field(node, "arguments"));
  const type = field(node, "type");
  if (type) return callTo(type.type === "generic_type" ? childrenOf(type)[0] : type, values);
  const [receiver, name] = [field(node, "object"), field(node, "name")!];
  const callee = receiver ? `${callTo(receiver, [])!.callee}.${name.text}` : name.text;
  return { callee, name, receiver, arguments: values };
}

/** The code after it may need that variable. */
function givesVariable(condition: Node): boolean {
  return descendants(condition, ["assignment_expression", "instanceof_expression"])
    .some((each) => isAssignment(each) || field(each, "name") || field(each, "pattern"));
}

function givesValueOfSwitch(statement: Node): boolean {
  const rule = parentOf(statement);
  return rule?.type === "switch_rule" && !isBlock(parentOf(parentOf(parentOf(rule))));
}

/** The compiler demands a value for a final field, and for a variable that starts without one. */
function givesFirstValue(statement: Node): boolean {
  const action = actionOf(statement);
  if (!isAssignment(action) || field(action, "operator")!.type !== "=") return false;
  const target = field(action, "left")!.text;
  const declaring = (name: string, places: Node[]): Node | undefined =>
    places.flatMap((place) => place.childrenForFieldName("declarator"))
      .find((declarator) => field(declarator, "name")?.text === name) ?? undefined;
  const scope = enclosing(statement, isFunction);
  const local = scope && declaring(target, descendants(scope, "local_variable_declaration"));
  if (local) return !field(local, "value");
  const body = enclosing(
    statement,
    ({ type }) => /^(class_body|enum_body_declarations)$/.test(type),
  );
  const member = declaring(target.replace(/^this\./, ""), childrenOf(body));
  return !!member && hasModifier(member.parent!, "final");
}
