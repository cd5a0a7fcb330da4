// Reads what a side's runs show of one case. Silence is never a result.
import { firstLine, lastLines, someOf } from "../base/words.ts";
import { addsName } from "../change/added_names.ts";
import type { Change } from "../change/change.ts";
import type { Outcomes } from "../engine/recovery.ts";
import type { CaseResult } from "../engine/runner.ts";
import type { Observation } from "../model/verdict.ts";
import type { RedOutcomes } from "./red.ts";
import type { TestToJudge } from "./tests_to_judge.ts";

const NO_RESULT = {
  skipped: "was skipped",
  xfailed: "failed as expected",
  xpassed: "was expected to fail, and passed",
  flaky: "both failed and passed, as the runner retried it",
  started: "started and never finished",
  listed: "was never started",
};

/** `id` is undefined for a test that the first green run made no case of. */
export function observe(side: Outcomes, test: TestToJudge, id: string | undefined): Observation {
  const outcome = id === undefined ? undefined : side.cases.get(id);
  if (!outcome || outcome.result.status === "listed") {
    return { ...fromSilence(side, test), source: { run: side.runs.at(-1)! } };
  }
  const { result, run } = outcome;
  return { ...fromResult(result, run.edited), source: { run, id } };
}

function fromSilence(side: Outcomes, test: TestToJudge): Observation {
  const problem = side.problems.find(({ blocks }) => blocks.includes(test.file));
  if (problem) return { status: "failed", kind: "build", message: firstLine(problem.message) };
  const ended = side.runs.findLast(({ results }) => results.ended)?.results.ended;
  if (ended) return unknown(`was not reported: ${firstLine(ended.message)}`);
  const { results, commands } = side.runs.at(-1)!;
  const exit = commands.at(-1)?.exit;
  const said = results.cases.length === 0 && exit?.code && lastLines(exit.stderr || exit.stdout, 1);
  return unknown(`was not reported by the runner${said ? `: ${said.trim()}` : ""}`);
}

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
    return result.status === "flaky" ? { ...seen, flaky: true } : seen;
  }
  return {
    status: "failed",
    kind: result.failure?.kind ?? "exception",
    message: message || "failed",
  };
}

/** Like `observe`, knowing the ways in which a test can need the fix in order to run at all. */
export async function observeRed(
  change: Change,
  side: RedOutcomes,
  test: TestToJudge,
  id: string | undefined,
): Promise<Observation> {
  const error = test.definition && side.dropped.get(test.definition);
  if (error) return { status: "failed", kind: "build", message: firstLine(error) };
  const result = id === undefined ? undefined : side.cases.get(id)?.result;
  const seen = observe(side, test, id);
  if (!result && seen.status === "unknown" && isInNewCode(change, test.file)) {
    return {
      status: "failed",
      kind: "build",
      message: "the change adds the source file that holds it",
    };
  }
  const name = result?.failure?.missingName;
  const isNew = seen.status === "failed" && name !== undefined && await addsName(change, name);
  return isNew ? { ...seen, kind: "build" } : seen;
}

function isInNewCode({ files }: Change, file: string): boolean {
  return files.some(({ path, role, base }) => path === file && role === "mixed" && !base);
}

export function unknown(message: string): Observation {
  return { status: "unknown", message };
}
