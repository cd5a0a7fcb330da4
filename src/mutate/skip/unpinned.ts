// Code that no sane test pins: logs, wording, debug assertions, tuning and the platform.
import type { Node } from "../../syntax/tree.ts";
import { enclosing } from "../code/ancestry.ts";
import {
  callOf,
  callTaking,
  isKnownCall,
  isLogical,
  isSequence,
  nameGivenTo,
} from "../code/expressions.ts";
import {
  allOfKind,
  dialectOf,
  isFunction,
  isIf,
  isInteger,
  isLoop,
  isString,
  isThrow,
} from "../code/kinds.ts";
import { actionOf, exits, isTested, statementsOf } from "../code/statements.ts";
import { readsOf, writeOf } from "../code/variables.ts";
import { isWording, onlyChoosesWords } from "./wording.ts";

const LEVEL = "log|trace|debug|info|warn|error|exception|critical|fatal|verbose|getLogger|" +
  "Log|Trace|Debug|Info|Warn|Err|Fatal|Print|With|V\\b";

/** A pattern for the calls of the loggers whose names end like this. */
export function loggingBy(loggers: RegExp): RegExp {
  return new RegExp(`(${loggers.source})(\\(\\))?(\\.|::)(${LEVEL})`);
}

/** What programmers name alike in any language. */
const INCIDENTAL_CALLS = [
  loggingBy(/(\b|_)(log|logger|logging|LOG|LOGGER)|Log|Logger/),
  /^(debug|warn)$/,
  /(\b|_)(metrics|statsd|telemetry)\.(.*\.)?(inc|dec|observe|gauge|timing|record|track)/i,
  /(^|\.|::)assert_?never$/i,
  /(^|\.|::)[sS]leep$|^delay$/,
];

const CANNOT_HAPPEN = /\b(unreachable\W*$|illegal state|internal error|should (not|never) happen)/i;
const TUNING =
  /(^|_)(timeout|delay|interval|backoff|ttl|capacity|stacklevel|priority|(buf|buffer|chunk|batch|cache|pool)_?size)(_|$)/;

/** Whether nothing in this node is to be mutated. */
export function isUnpinned(node: Node, path: string): boolean {
  return isIncidental(node, []) || isTuning(node) || isLabel(node) ||
    dialectOf(node).isUnpinned(node, path);
}

/** Whether this is a condition, or an operand of one, that starts with such a name. */
export function asksFor(node: Node, name: RegExp): boolean {
  return isTested(node) && !isLogical(node) && name.test(node.text.replace(/^\W*(not )?/, ""));
}

/** A log, a message or the like, or code that does nothing but prepare one. */
function isIncidental(node: Node, followed: string[]): boolean {
  return isIncidentalAction(actionOf(node)) || isWording(node) || onlyChoosesWords(node) ||
    onlyServesIncidental(node, followed) || onlyFeedsIncidental(node, followed);
}

export function isIncidentalAction(action: Node): boolean {
  if (dialectOf(action).isIncidental(action)) return true;
  if (isThrow(action) || exits(action)) return CANNOT_HAPPEN.test(action.text);
  const call = callOf(action);
  if (!call) return false;
  // Only its argument tells a bare `log` from a logarithm.
  if (/^_?log$/.test(call.name.text) && isString(call.arguments[0])) return true;
  return INCIDENTAL_CALLS.some((pattern) => pattern.test(call.callee)) ||
    isKnownCall(call, "incidental");
}

/** A branch or a loop that does nothing else is no more worth a test than its body. */
function onlyServesIncidental(node: Node, followed: string[]): boolean {
  if (!isIf(node) && !isLoop(node)) return false;
  const body = ["consequence", "alternative", "body"]
    .flatMap((name) => node.childrenForFieldName(name))
    .flatMap((part) => statementsOf(part ?? undefined));
  return body.length > 0 && body.every((inner) => isIncidental(actionOf(inner), followed));
}

/** How many variables in a row may hand a value on to a message. */
const LONGEST_RELAY = 3;

/** It sets a variable that is only read for a message or the like. `followed` are taken to be such. */
function onlyFeedsIncidental(node: Node, followed: string[]): boolean {
  const write = writeOf(node);
  // Any other call may do more than give a value.
  if (!write || (allOfKind(write.value, "call").length > 0 && !isSequence(write.value))) {
    return false;
  }
  const name = write.target.text;
  if (followed.includes(name)) return true;
  const reads = followed.length < LONGEST_RELAY ? readsOf(write.target) ?? [] : [];
  const isBoundary = (part: Node): boolean =>
    isFunction(part) || isIncidental(part, [...followed, name]);
  return reads.length > 0 && reads.every((read) =>
    // A value that is itself handed to an error may be that error's data.
    (isSequence(write.value) && isWording(read)) ||
    !isFunction(enclosing(read, isBoundary))
  );
}

/** The name of a symbol only stands for itself. */
function isLabel(node: Node): boolean {
  return isString(node) && callTaking(node)?.callee === "Symbol";
}

function isTuning(node: Node): boolean {
  if (/priorit/i.test(callTaking(node)?.callee ?? "")) return isInteger(node);
  if (isString(node)) return /^.utf-?8.$/i.test(node.text);
  return isNamedAsTuning(node) && /^[\d_\s*<]+$/.test(node.text);
}

export function isNamedAsTuning(value: Node): boolean {
  return TUNING.test(nameGivenTo(value));
}
