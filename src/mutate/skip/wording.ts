// Words for people: an error's message, or help. That an error is raised is not wording.
import type { Call } from "../../syntax/dialect.ts";
import { field, type Node } from "../../syntax/tree.ts";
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
import { dialectOf, isBoolean, isInteger, isKind, isString, isThrow } from "../code/kinds.ts";
import { actionOf } from "../code/statements.ts";

const MAKES_ERROR = /(\b([A-Z]\w*)?(Error|Exception|Warning)|\.(expect|context|error|fail))$/;
const WORDING = /(^|_)(msg|message|error|warning|help|hint|description|usage|epilog|doc)$/;

/** An error's code and flags matter. Its words do not. */
export function isWording(node: Node): boolean {
  if (isInteger(node) || isBoolean(node)) return false;
  if (dialectOf(node).isWording?.(node)) return true;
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
