// Code that only saves time. Without it the result is the same, so no test can miss it.
import { childrenOf, descendants, field, isComment, type Node } from "../../syntax/tree.ts";
import { enclosing, parentOf } from "../code/ancestry.ts";
import { alone, isSize, operationsOf, withoutParentheses } from "../code/expressions.ts";
import { allOfKind, isBoolean, isFunction, isIf, isKind, isReturn } from "../code/kinds.ts";
import {
  actionOf,
  asStatement,
  decidedBy,
  firstBranchOf,
  onlyBranchOf,
  ownerOf,
  statementsOf,
  wholeCondition,
} from "../code/statements.ts";
import { isParameter, namesIn, writeOf } from "../code/variables.ts";

// Not "shortcut", which is as often a key or a kind of link.
const SAYS_SO = /\bfast[- ]?path\b|(\bas an |^\W*)optimi[sz]ation\b/i;

/** Whether to force this condition false would only make the code slower. */
export function isShortCut(condition: Node): boolean {
  const owner = decidedBy(wholeCondition(condition));
  if (!owner || !isIf(owner)) return false;
  return isCalledOne(owner) || answersForEqualInputs(condition, owner) ||
    answersForEmptyInput(condition, owner);
}

/** To drop it is to force that condition false. */
export function isAllOfShortCut(statement: Node): boolean {
  const branching = ownerOf(statement);
  return onlyBranchOf(branching)?.length === 1 &&
    isShortCut(withoutParentheses(field(branching, "condition")!));
}

function isCalledOne(branching: Node): boolean {
  const [first] = firstBranchOf(branching);
  return [asStatement(branching), first].flatMap(commentsBefore).some(({ text }) =>
    SAYS_SO.test(text)
  );
}

/** Where a statement is the first of its block, some grammars put its comments before that. */
function commentsBefore(statement: Node | undefined): Node[] {
  if (!statement) return [];
  const block = parentOf(statement);
  const start = block?.startIndex === statement.startIndex ? block : statement;
  const comments: Node[] = [];
  for (
    let node = start.previousNamedSibling;
    node && isComment(node);
    node = node.previousNamedSibling
  ) {
    comments.push(node);
  }
  return comments;
}

/** `if a == b { return 0 }`, unless the function goes on to ask which is greater. */
function answersForEqualInputs(condition: Node, branching: Node): boolean {
  const [test] = operationsOf(condition);
  if (!test || !/^(===?|is)$/.test(test.operator.type)) return false;
  const scope = ownerOf(asStatement(branching));
  if (!isFunction(scope) || !isParameter(test.left) || !isParameter(test.right)) return false;
  if (!/^(true|[01](\.0)?)$/i.test(answerOf(branching)?.text ?? "")) return false;
  const inputs = [test.left.text, test.right.text];
  return !allOfKind(scope!, "operation")
    .flatMap(operationsOf)
    .some(({ left, operator, right }) =>
      /^[<>]=?$/.test(operator.type) && inputs.includes(left.text) && inputs.includes(right.text)
    );
}

/** `if len(a) == 0 { return len(b) }`: a loop over nothing would count to the same. */
function answersForEmptyInput(condition: Node, branching: Node): boolean {
  const answer = answerOf(branching);
  return !!answer && isSize(answer) &&
    operationsOf(condition).some(({ left, operator, right }) =>
      isSize(left) && /^===?$/.test(operator.type) && right.text === "0"
    );
}

/** What a branch returns, if it does nothing else. */
function answerOf(branching: Node): Node | undefined {
  const [only, ...rest] = firstBranchOf(branching).map(actionOf);
  const [value] = isReturn(only) && rest.length === 0 ? childrenOf(only) : [];
  return value && alone(value);
}

/** The `break` of a loop that only looks for a reason to set a flag. */
export function onlyEndsSearch(statement: Node): boolean {
  if (!/^break;?$/.test(statement.text)) return false;
  const branching = ownerOf(statement);
  const [setting, ...rest] = onlyBranchOf(branching) ?? [];
  const value = setting && writeOf(setting)?.value;
  if (rest.length !== 1 || !isBoolean(value)) return false;
  const loop = ownerOf(asStatement(branching!));
  // Only a `for` with a header has an end of its own. A loop's `else` asks whether it was reached.
  if (!loop || !isKind(loop, "for") || childrenOf(loop).length < 2) return false;
  return !field(loop, "alternative") && statementsOf(field(loop, "body")).length === 1 &&
    !isReadAfterwards(loop);
}

/** Its variable can tell later code where it stopped. */
function isReadAfterwards(loop: Node): boolean {
  const name = descendants(loop, "identifier")[0]!.text;
  const scope = enclosing(loop, isFunction) ?? loop.tree.rootNode;
  return name !== "_" && namesIn(scope).get(name)!.at(-1)!.startIndex >= loop.endIndex;
}
