// Reads a runner's result as evidence. Silence is never a result.
import { firstLine, someOf } from "../base/words.ts";
import type { CaseResult } from "./results.ts";
import type { Observation } from "./verdict.ts";

const NO_RESULT = {
  skipped: "was skipped",
  xfailed: "failed as expected",
  xpassed: "was expected to fail, and passed",
  flaky: "both failed and passed, as the runner retried it",
  started: "started and never finished",
  listed: "was never started",
};

/** `edited` holds the tracked files that the result's run changed. */
export function fromResult(result: CaseResult, edited: string[]): Observation {
  if (edited.length > 0) {
    return unknown(`was in a run that changed its own inputs: ${someOf(edited)}`);
  }
  if (result.foreignCode) return unknown(`loaded ${result.foreignCode}, outside the workspace`);
  if (result.status === "passed") return { status: "passed" };
  const message = firstLine(result.failure?.message ?? "");
  if (result.status !== "failed") {
    const seen = unknown(`${NO_RESULT[result.status]}${message && `: ${message}`}`);
    if (result.status === "skipped" || result.status === "xfailed") {
      return { ...seen, skipped: true };
    }
    return result.status === "flaky" ? { ...seen, flaky: true } : seen;
  }
  return {
    status: "failed",
    kind: result.failure?.kind ?? "exception",
    message: message || "failed",
  };
}

export function unknown(message: string): Observation {
  return { status: "unknown", message };
}
