// Words for people: an error's message, or help. That an error is raised is not wording.
import type { Call } from "../../syntax/dialect.ts";
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { parentOf } from "../code/ancestry.ts";
import {
  alone,
  callOf,
  callTaking,
  isKnownCall,
  isSequence,
  nameGivenTo,
  operationsOf,
  withoutParentheses,
} from "../code/expressions.ts";
import { isBoolean, isInteger, isKind, isReturn, isString, isThrow } from "../code/kinds.ts";
import { actionOf, onlyBranchOf, statementAfter } from "../code/statements.ts";

const MAKES_ERROR = /(\b([A-Z]\w*)?(Error|Exception|Warning)|\.(expect|context|error|fail))$/;
const WORDING = /(^|_)(msg|message|error|warning|help|hint|description|usage|epilog|doc)$/;

/** An error's code and flags matter. Its words do not. */
export function isWording(node: Node): boolean {
  if (isInteger(node) || isBoolean(node)) return false;
  const call = callTaking(node);
  if (call && (makesError(call) || isThrow(parentOf(parentOf(parentOf(node)))))) {
    return true;
  }
  if (isKnownCall(call, "wrapsError")) return isText(node);
  const value = isKind(node, "statement") ? field(actionOf(node), "right") : node;
  return !!value && WORDING.test(nameGivenTo(value)) && isText(alone(value));
}

function makesError(call: Call): boolean {
  return MAKES_ERROR.test(call.callee) || isKnownCall(call, "makesError");
}

function isText(node: Node): boolean {
  const call = callOf(withoutParentheses(node));
  // A translated or formatted text: `_("text")`, `"text".to_owned()`, `"%s" % name`.
  return isSequence(node) || isString(call?.receiver) || isString(call?.arguments[0]) ||
    isString(operationsOf(node)[0]?.left);
}

/**
 * A guard that raises what the code after it would, only with another message. That code raises in
 * any case, or is a catch-all: a guard whose message says only a part of this one's.
 */
export function onlyChoosesWords(guard: Node): boolean {
  const own = errorOfGuard(guard);
  if (!own) return false;
  for (let next = statementAfter(guard); next; next = statementAfter(next)) {
    const later = errorOfGuard(actionOf(next));
    if (later?.callee !== own.callee) return errorRaisedBy(next)?.callee === own.callee;
    const [general, specific] = [wordsOf(later), wordsOf(own)];
    if (general.size > 1 && general.size < specific.size && general.isSubsetOf(specific)) {
      return true;
    }
  }
  return false;
}

function wordsOf(error: Call): Set<string> {
  return new Set(error.arguments[0]!.text.match(/[\p{L}\d]+/gu));
}

function errorOfGuard(guard: Node): Call | undefined {
  const [only, ...rest] = onlyBranchOf(guard) ?? [];
  return only && rest.length === 0 ? errorRaisedBy(only) : undefined;
}

/** An error that is made from nothing but a message. */
function errorRaisedBy(statement: Node): Call | undefined {
  const action = actionOf(statement);
  const [value] = childrenOf(action);
  const call = callOf(value && alone(value));
  if (!call || call.arguments.length !== 1 || !isText(call.arguments[0]!)) return undefined;
  return isThrow(action) || (isReturn(action) && makesError(call)) ? call : undefined;
}
