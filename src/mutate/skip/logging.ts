// Logs and messages, and the code that does nothing but prepare them.
import type { Node } from "../../syntax/tree.ts";
import { enclosing } from "../code/ancestry.ts";
import { callOf, isKnownCall, isSequence } from "../code/expressions.ts";
import { allOfKind, dialectOf, isFunction, isIf, isLoop, isString } from "../code/kinds.ts";
import { actionOf, statementsOf } from "../code/statements.ts";
import { readsOf, writeOf } from "../code/variables.ts";
import { isWording } from "./wording.ts";

const LEVEL = "log|trace|debug|info|warn|error|exception|critical|fatal|verbose|getLogger|" +
  "Log|Trace|Debug|Info|Warn|Err|Print|With|V\\b";

/** A pattern for the calls of the loggers whose names end like this. */
export function loggingBy(loggers: RegExp): RegExp {
  return new RegExp(`(${loggers.source})(\\(\\))?(\\.|::)(${LEVEL})`);
}

/** What programmers name alike in any language. */
const LOGS = [loggingBy(/(\b|_)(log|logger|logging|LOG|LOGGER)|Log|Logger/), /^(debug|warn)$/];

type Words = "logging" | "wording";

/** Which of the two this node is, or only serves. `followed` are variables taken to serve them. */
export function wordsIn(node: Node, followed: string[] = []): Words | undefined {
  if (isLog(actionOf(node))) return "logging";
  if (isWording(node)) return "wording";
  return wordsInBody(node, followed) ?? wordsFedBy(node, followed);
}

export function isLog(action: Node): boolean {
  if (dialectOf(action).isLog?.(action)) return true;
  const call = callOf(action);
  if (!call) return false;
  // Only its argument tells a bare `log` from a logarithm.
  if (/^_?log$/.test(call.name.text) && isString(call.arguments[0])) return true;
  return LOGS.some((pattern) => pattern.test(call.callee)) || isKnownCall(call, "logs");
}

/** A branch or a loop that does nothing else is no more worth a test than its body. */
function wordsInBody(node: Node, followed: string[]): Words | undefined {
  if (!isIf(node) && !isLoop(node)) return undefined;
  const body = ["consequence", "alternative", "body"]
    .flatMap((name) => node.childrenForFieldName(name))
    .flatMap((part) => statementsOf(part ?? undefined));
  return wordsInAll(body, (inner) => wordsIn(actionOf(inner), followed));
}

/** How many variables in a row may hand a value on to a message. */
const LONGEST_RELAY = 3;

/** It sets a variable that is only read for a log or a message. */
function wordsFedBy(node: Node, followed: string[]): Words | undefined {
  const write = writeOf(node);
  // Any other call may do more than give a value.
  if (!write || (allOfKind(write.value, "call").length > 0 && !isSequence(write.value))) {
    return undefined;
  }
  const name = write.target.text;
  if (followed.includes(name)) return "wording";
  const reads = followed.length < LONGEST_RELAY ? readsOf(write.target) ?? [] : [];
  return wordsInAll(reads, (read) => {
    // A value that is itself handed to an error may be that error's data.
    if (isSequence(write.value) && isWording(read)) return "wording";
    let words: Words | undefined;
    enclosing(read, (part) => isFunction(part) || !!(words = wordsIn(part, [...followed, name])));
    return words;
  });
}

function wordsInAll(nodes: Node[], find: (node: Node) => Words | undefined): Words | undefined {
  let words: Words | undefined;
  for (const node of nodes) if (!(words = find(node))) break;
  return words;
}
