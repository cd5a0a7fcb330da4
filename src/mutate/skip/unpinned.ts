// Code that no sane test pins: logs, wording, debug assertions, tuning and the platform.
import { childrenOf, field, type Node } from "../../syntax/tree.ts";
import { enclosing, parentOf } from "../code/ancestry.ts";
import {
  callOf,
  callTaking,
  holdsCall,
  isFunction,
  isInteger,
  isLogical,
  isNothing,
  isSequence,
  isString,
  nameGivenTo,
} from "../code/expressions.ts";
import {
  actionOf,
  isIf,
  isLoop,
  isReturn,
  isTested,
  isThrow,
  panics,
  statementsOf,
} from "../code/statements.ts";
import { readsOf, writeOf } from "../code/variables.ts";
import { describesForPeople, isWording, onlyChoosesWords } from "./wording.ts";

const LOGGER = "(\\b|_)([sgk]?log|logger|logging|logrus|tracing|LOG|LOGGER)|Log|Logger";
const LEVEL = "log|trace|debug|info|warn|error|exception|critical|fatal|verbose|getLogger|" +
  "Log|Trace|Debug|Info|Warn|Err|Fatal|Print|With|V\\b";

const CALLS = {
  logging: [
    /^console\.(log|debug|trace|info|warn|error|time\w*|group\w*|dir|count)$/,
    new RegExp(`(${LOGGER})(\\(\\))?(\\.|::)(${LEVEL})`),
    /^(debug|debuglog|warn|(warnings\.)warn\w*|process\.emitWarning)$/,
    /^(trace|debug|info|warn|error|dbg|eprintln)!$/,
  ],
  metrics: [
    /(\b|_)(metrics|statsd|telemetry)\.(.*\.)?(inc|dec|observe|gauge|timing|record|track)/i,
  ],
  debugAssertion: [/^(debug_assert\w*!|console\.assert)$/],
  unreachable: [
    /^(unreachable|todo|unimplemented)!$/,
    /(^|\.|::)(assert_?never|unreachable_unchecked)$/i,
  ],
  capacity: [/(\.|::)(with_capacity|reserve_exact|shrink_to_fit|Grow)$/, /\blru_cache$/],
  waiting: [/(^|\.|::)([sS]leep|Gosched|yield_now)$|^delay$/],
};
const UNPINNED_CALLS = Object.values(CALLS).flat();

const CANNOT_HAPPEN =
  /^raise (NotImplementedError|AssertionError)\b|\b(unreachable\W*$|illegal state|internal error|should (not|never) happen)/i;
const TUNING =
  /(^|_)(timeout|delay|interval|backoff|ttl|capacity|stacklevel|priority|(buf|buffer|chunk|batch|cache|pool)_?size)(_|$)/;
const PLATFORM =
  /^\W*(not )?(sys\.(version_info|platform)|os\.name|process\.platform|Deno\.build\.os|runtime\.GO(OS|ARCH)|cfg!)(\W|$)/;

/** Whether nothing in this node is to be mutated. */
export function isUnpinned(node: Node, path: string): boolean {
  return isIncidental(node, []) || isTuning(node) || isBesideError(node) ||
    describesForPeople(node, path) || isLabel(node) ||
    (isTested(node) && !isLogical(node) && PLATFORM.test(node.text));
}

/** A log, a message or the like, or code that does nothing but prepare one. */
function isIncidental(node: Node, followed: string[]): boolean {
  return isUnpinnedAction(node) || isWording(node) || onlyChoosesWords(node) ||
    onlyServesIncidental(node, followed) || onlyFeedsIncidental(node, followed);
}

function isUnpinnedAction(node: Node): boolean {
  const action = node.type === "defer_statement" ? childrenOf(node)[0]! : actionOf(node);
  if (action.type === "assert_statement") return true;
  if (isThrow(action) || panics(action)) return CANNOT_HAPPEN.test(action.text);
  const call = callOf(action);
  if (!call) return false;
  // Only its argument tells a bare `log` from a logarithm.
  if (/^_?log$/.test(call.name.text) && isString(call.arguments[0])) return true;
  // Outside Rust, what is reserved is more likely a seat than memory.
  if (call.name.text === "reserve") return parentOf(call.name)?.type === "field_expression";
  return UNPINNED_CALLS.some((pattern) => pattern.test(call.callee));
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
  if (!write || (holdsCall(write.value) && !isSequence(write.value))) return false;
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

/** Text that only stands for itself: a symbol's description, or a Go constant of a named type. */
function isLabel(node: Node): boolean {
  if (!isString(node)) return false;
  const owner = parentOf(parentOf(node));
  const type = owner?.type === "const_spec" ? field(owner, "type")?.text : undefined;
  return callTaking(node)?.callee === "Symbol" || (type ?? "string") !== "string";
}

/** Beside an error, the other results of a Go function mean nothing. */
function isBesideError(node: Node): boolean {
  const results = parentOf(node);
  if (results?.type !== "expression_list" || !isReturn(parentOf(results))) return false;
  const last = childrenOf(results).at(-1)!;
  const signature = field(enclosing(node, isFunction), "result")?.text ?? "";
  return last.id !== node.id && !isNothing(last) && /\berror\)$/.test(signature);
}

function isTuning(node: Node): boolean {
  const call = callTaking(node);
  const position = call?.arguments.findIndex(({ id }) => id === node.id);
  if (call?.callee === "make") {
    return position === (call.arguments[0]!.type === "slice_type" ? 2 : 1);
  }
  if (/^set(Timeout|Interval)$/.test(call?.callee ?? "")) return position === 1;
  if (/priorit/i.test(call?.callee ?? "")) return isInteger(node);
  if (isString(node)) return /^.utf-?8.$/i.test(node.text);
  return TUNING.test(nameGivenTo(node)) && /^[\d_\s*<]+(\*\s*time\.\w+)?$/.test(node.text);
}
