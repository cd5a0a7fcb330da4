// Mutants that provably behave like the original, or that can only hang.
import { childrenOf, descendants, field, type Node } from "../../syntax/tree.ts";
import { enclosing, isField, parentOf } from "../code/ancestry.ts";
import {
  alone,
  callOf,
  compares,
  isNothing,
  isPure,
  operationsOf,
  prefixOf,
} from "../code/expressions.ts";
import {
  dialectOf,
  isAssignment,
  isBlock,
  isBoolean,
  isFunction,
  isIf,
  isKind,
  isLoop,
  isReturn,
} from "../code/kinds.ts";
import {
  actionOf,
  asStatement,
  decidedBy,
  firstBranchOf,
  onlyBranchOf,
  ownerOf,
  statementAfter,
  statementsOf,
} from "../code/statements.ts";
import { namesIn, writeOf } from "../code/variables.ts";
import type { Candidate } from "../operators/operator.ts";

const RULES: Record<string, (site: Node, candidate: Candidate) => boolean> = {
  boundary: picksBetweenEquals,
  condition: (site, { replacement }) => /^true$/i.test(replacement) && onlySparesEmptyLoop(site),
  arithmetic: hasNeutralOperand,
  statement: (site) => leavesAtTheEnd(site) || onlyEndsSearch(site),
  optional: (site) => operationsOf(site).some(({ right }) => isNothing(right)),
  // Where only a match's presence counts, the first and the last are as good.
  pair: (site) => /index/i.test(callOf(site)!.name.text) && isComparedWithNotFound(site),
};

export function isEquivalent(candidate: Candidate): boolean {
  return RULES[candidate.operator]?.(candidate.site, candidate) ?? false;
}

/** A loop that counts the wrong way hangs any test that comes to it, which takes long to see. */
export function isEndless({ operator, site }: Candidate): boolean {
  return operator === "assignment" && (isField(site, "increment") || isField(site, "update"));
}

/** A minimum, a maximum, an excess, a cut or an absolute value: at the limit both ways give the same. */
function picksBetweenEquals(comparison: Node): boolean {
  const [operation] = operationsOf(comparison);
  const owner = decidedBy(comparison);
  if (!operation || !owner) return false;
  const sides = [operation.left.text, operation.right.text];
  const [one, other] = alternativesOf(owner);
  if (!one || !other) return false;
  const negates = (a: Node, b: Node): boolean =>
    prefixOf(a)?.sign === "-" && prefixOf(a)!.operand.text === b.text && sides.includes(b.text);
  const isExcess = (a: Node, b: Node): boolean =>
    b.text === "0" &&
    operationsOf(a).some(({ left, operator, right }) =>
      operator.type === "-" && sides.includes(left.text) && sides.includes(right.text)
    );
  return isExcess(one, other) || isExcess(other, one) ||
    isCutAtLimit(one, other, sides) || isCutAtLimit(other, one, sides) ||
    (one.text !== other.text && sides.includes(one.text) && sides.includes(other.text)) ||
    (sides.includes("0") && (negates(one, other) || negates(other, one)));
}

/** Where `a` has just `n` items, `a[:n]` is `a`, and `a[n:]` is empty. */
function isCutAtLimit(cut: Node, otherwise: Node, [size, limit]: string[]): boolean {
  const items = (callOf(cut)?.receiver ?? cut.firstNamedChild)?.text ?? "";
  const { length, head, tail, empty } = dialectOf(cut).idioms(items, limit!);
  if (!length.includes(size!)) return false;
  return otherwise.text === items
    ? head.includes(cut.text)
    : empty.includes(otherwise.text) && tail.includes(cut.text);
}

/** The two values between which a conditional chooses, if it does nothing else. */
function alternativesOf(owner: Node): (Node | undefined)[] {
  const values = dialectOf(owner).decisionOf(owner)?.values;
  if (values) return values;
  const [first, ...rest] = firstBranchOf(owner).map(actionOf);
  if (!first || rest.length > 0) return [];
  if (onlyBranchOf(owner) && isAssignment(first)) {
    const isPlain = (field(first, "operator")?.type ?? "=") === "=";
    return isPlain ? [field(first, "left"), field(first, "right")].map(single) : [];
  }
  const second = statementsOf(field(owner, "alternative"))[0] ?? statementAfter(owner);
  const [one, other] = [first, second && actionOf(second)]
    .map((branch) => partsOf(isReturn(branch) ? childrenOf(branch)[0] : branch));
  const differing = one!.flatMap((part, index) =>
    part.text === other![index]?.text ? [] : [part, other![index]]
  );
  return one!.length === other!.length && differing.length === 2 ? differing : [];
}

/** Several results at once, or just the one. */
function partsOf(value: Node | undefined): Node[] {
  if (!value) return [];
  return isKind(value, "tuple") ? childrenOf(value) : [value];
}

function single(node: Node | undefined): Node | undefined {
  return node && alone(node);
}

/** A loop over nothing does nothing, with or without an `if` around it. */
function onlySparesEmptyLoop(condition: Node): boolean {
  const [loop, ...rest] = (onlyBranchOf(decidedBy(condition)) ?? []).map(actionOf);
  if (!isLoop(loop) || rest.length > 0) return false;
  const items =
    (field(loop, "right") ?? field(loop, "value") ?? field(childrenOf(loop)[0], "right"))?.text;
  return !!items && dialectOf(condition).idioms(items, "").hasItems.includes(condition.text);
}

const NEUTRAL: Record<string, string> = {
  "+": "0",
  "-": "0",
  "<<": "0",
  ">>": "0",
  "*": "1",
  "/": "1",
};

function hasNeutralOperand(site: Node): boolean {
  return operationsOf(site)
    .some(({ operator, right }) => NEUTRAL[operator.type] === right.text.replace(/\.0$/, ""));
}

/** The `break` of a loop that only looks for a reason to set a flag. */
function onlyEndsSearch(statement: Node): boolean {
  if (!/^break;?$/.test(statement.text)) return false;
  const branching = ownerOf(statement);
  const [setting, ...rest] = onlyBranchOf(branching) ?? [];
  const value = setting && writeOf(setting)?.value;
  if (rest.length !== 1 || !isBoolean(value)) return false;
  const loop = ownerOf(asStatement(branching!));
  // Only a `for` with a header has an end of its own. A loop's `else` asks whether it was reached.
  if (!loop || !isKind(loop, "for") || childrenOf(loop).length < 2) return false;
  return !field(loop, "alternative") && statementsOf(field(loop, "body")).length === 1 &&
    isPure(field(branching, "condition")!) && !isReadAfterwards(loop);
}

/** Its variable can tell later code where it stopped. */
function isReadAfterwards(loop: Node): boolean {
  const name = descendants(loop, "identifier")[0]!.text;
  const scope = enclosing(loop, isFunction) ?? loop.tree.rootNode;
  return name !== "_" && namesIn(scope).get(name)!.at(-1)!.startIndex >= loop.endIndex;
}

/** A `continue` that ends its loop's body, or a bare `return` that ends its function. */
function leavesAtTheEnd(statement: Node): boolean {
  const action = actionOf(statement);
  if (childrenOf(action).length > 0) return false;
  const ends = isReturn(action) ? "function" : isKind(action, "continue") && "loop";
  if (!ends) return false;
  let inner: Node | undefined = statement;
  while (inner && !isKind(inner, ends)) {
    if (inner !== statement && !isIf(actionOf(inner)) && !isKind(inner, "else")) return false;
    if (isBlock(parentOf(inner)) && childrenOf(parentOf(inner)).at(-1)?.id !== inner.id) {
      return false;
    }
    inner = ownerOf(inner);
  }
  return inner !== undefined;
}

function isComparedWithNotFound(call: Node): boolean {
  const [operation] = compares(parentOf(call)) ? operationsOf(parentOf(call)) : [];
  return !!operation && /^(.*-1|<0|>=0)$/.test(operation.operator.type + operation.right.text);
}
